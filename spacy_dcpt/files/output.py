"""Output that appears whole or not at all, and never in place of an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import DcptError


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a path that is an input, under any name, or that lies in an input folder."""
    for source in filter(Path.exists, inputs):
        if path.exists() and path.samefile(source):
            raise DcptError(f"The output {path} is also an input. Choose another path.")
        if source.resolve() in path.resolve().parents:
            raise DcptError(f"The output {path} is in the input folder {source}. Put it elsewhere.")


@contextmanager
def replacing(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """A temporary path to write to, which becomes `path` if the block ends without an error."""
    check_output(path, inputs)
    if path.is_dir():
        raise DcptError(f"The output {path} is a folder. Name a file.")
    if path.exists() and not path.is_file():
        yield path  # A pipe or a device: renaming over it would destroy it.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(4).hex()}.{path.name}")
    try:
        temporary.touch(exist_ok=False)
        if path.exists():
            shutil.copymode(path, temporary)
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
