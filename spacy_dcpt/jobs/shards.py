"""A folder of numbered output files, which a later run of the same job completes.

Shard k holds records k * size to (k + 1) * size, and appears whole or not at all. So the files
that exist are the whole record of progress.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from spacy.util import get_package_path

from ..base import locate
from ..errors import DcptError
from ..files.inputs import Inputs
from ..files.output import replacing
from ..files.results import SUFFIXES
from .chunk import Job

_MANIFEST, _LOCK = ".job.json", ".lock"
_TEMPORARY = re.compile(r"\.[0-9a-f]{8}\.(part-\d+\..*|\.job\.json)")


def _digest(paths: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


def _model_files(model: str) -> list[Path]:
    from ..model_file import BUNDLED

    found = locate(model)
    folder = found if isinstance(found, Path) else get_package_path(found)
    own = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return [BUNDLED, *sorted(own)]


@dataclass(frozen=True, slots=True)
class Shards:
    folder: Path
    size: int
    suffix: str

    def path(self, index: int) -> Path:
        return self.folder / f"part-{index:06d}{self.suffix}"

    def log(self, index: int) -> Path:
        """Where the shard's bad records are listed, a line each, if it has any."""
        return self.folder / f"part-{index:06d}.log"

    def finished(self) -> set[int]:
        pattern = re.compile(rf"part-(\d+){re.escape(self.suffix)}")
        names = (pattern.fullmatch(path.name) for path in self.folder.iterdir())
        return {int(name[1]) for name in names if name}


def _claim(folder: Path, settings: dict[str, Any]) -> None:
    manifest = folder / _MANIFEST
    if not manifest.exists():
        with replacing(manifest) as temporary:
            temporary.write_text(json.dumps(settings, indent=1))
        return
    try:
        earlier = json.loads(manifest.read_bytes())
    except ValueError:
        raise DcptError(f"{manifest} is damaged. Choose another --output.") from None
    if changed := [key for key, value in settings.items() if earlier.get(key) != value]:
        raise DcptError(
            f"{folder} holds another job, which differs in: {', '.join(changed)}. To resume it, "
            "put those back. To start afresh, choose another --output."
        )


@contextmanager
def open_shards(
    folder: Path, size: int, zipped: bool, job: Job, inputs: Inputs
) -> Iterator[Shards]:
    """The folder, locked, if it is new or was begun with the same input and settings."""
    if inputs.piped or not inputs.paths:
        raise DcptError("--shard-size needs input files, which a later run can read again.")
    folder.mkdir(parents=True, exist_ok=True)
    shards = Shards(folder, size, SUFFIXES[job.format] + ".gz" * zipped)
    if not (folder / _MANIFEST).exists() and any(p.name[0] != "." for p in folder.iterdir()):
        raise DcptError(f"{folder} holds other files. Give --output a new or empty folder.")
    settings = asdict(job) | asdict(inputs)
    settings |= {
        "model": _digest(_model_files(job.model)),
        # The names are part of the output only if there are several.
        "paths": [*map(str, inputs.paths)] if len(inputs.paths) > 1 else [],
        "input": _digest(inputs.paths),
        "shard size": size,
        "gzip": zipped,
        "version": version("spacy-dcpt"),
    }
    lock = FileLock(folder / _LOCK, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise DcptError(f"Another run is writing to {folder}.") from None
    try:
        if not shards.finished():
            (folder / _MANIFEST).unlink(missing_ok=True)
        _claim(folder, json.loads(json.dumps(settings)))
        for path in folder.iterdir():
            if _TEMPORARY.fullmatch(path.name):
                path.unlink()
        yield shards
    finally:
        lock.release()
