"""Every corpus format by name. A format's module is imported when it is first used."""

from collections import Counter
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import DcptError
from ..files.output import replacing
from .reading import Options, files
from .record import Record

READABLE = (
    "ctb",
    "conll09",
    "conll12",
    "props",
    "bio",
    "up1",
    "up2",
    "notation",
    "jsonl",
    "docbin",
)
WRITABLE = ("docbin", "jsonl", "conll09", "props")
_SUFFIXES = {
    ".spacy": "docbin",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".txt": "notation",
    ".conll09": "conll09",
    ".props": "props",
}


def _module(path: Path, name: str | None, known: tuple[str, ...], flag: str) -> Any:
    chosen = name or _SUFFIXES.get(path.suffix.lower())
    if chosen not in known:
        fault = f"{name!r} is no format" if name else f"The name {path} does not tell its format"
        raise DcptError(f"{fault}. `convert {flag}` takes one of: {', '.join(known)}.")
    return import_module(f".{chosen}", __package__)


def _sources(path: Path, format: str | None, options: Options) -> list[Path]:
    if format == "ctb" or not path.is_dir():
        return [path]  # A treebank's files are read together: one pointer file serves them all.
    if format == "conll12":
        # OntoNotes keeps each document up to four times, side by side.
        others = ("_skel", "gold_conll" if options.predicted else "auto_conll")
        return [file for file in files(path, "*conll*") if not file.name.endswith(others)]
    return files(path, "*.conllup" if format == "up2" else "*")


def read_records(
    path: str | Path, format: str | None = None, options: Options | None = None
) -> Iterator[Record]:
    """The records of a file, or of a folder's files in sorted order.

    Without `format`, a file's suffix tells it: .jsonl, .spacy, or .txt for our notation.
    """
    path, options = Path(path), options or Options()
    path.stat()
    for file in _sources(path, format, options):
        yield from _module(file, format, READABLE, "--from").read(file, options)


def write_records(
    records: Iterable[Record],
    path: str | Path,
    format: str | None = None,
    inputs: Iterable[Path] = (),
) -> Counter[str]:
    """Write the whole file or none of it, and count what the format could not hold."""
    losses: Counter[str] = Counter()
    module = _module(Path(path), format, WRITABLE, "--to")
    with replacing(Path(path), inputs) as temporary:
        module.write(records, temporary, losses)
    return losses
