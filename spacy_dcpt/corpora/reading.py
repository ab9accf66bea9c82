"""What all readers share: their options, files, lines and blocks, and where a fault lies."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from ..errors import DcptError, InputError

Line = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Options:
    """How to read a corpus. Readers count in `losses` what a Record cannot represent."""

    encoding: str = "utf-8"
    pointers: tuple[Path, ...] = ()
    split: str | None = None
    words: Path | None = None
    predicted: bool = False
    kind: str | None = None
    skip_bad_pointers: bool = False
    losses: Counter[str] = field(default_factory=Counter)


def files(path: Path, pattern: str = "*") -> list[Path]:
    """A file, or the files under a folder in sorted order, without hidden ones."""
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.rglob(pattern))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    ]
    if not found:
        raise InputError(path, None, f"this folder has no file that matches {pattern}")
    return found


def lines(path: Path, encoding: str) -> Iterator[Line]:
    """Numbered lines, without byte order marks and outer blanks."""
    number = 0
    try:
        with path.open(encoding=encoding) as stream:
            for number, line in enumerate(stream, 1):
                if "\0" in line:
                    raise UnicodeDecodeError(encoding, b"", 0, 0, "NUL")
                yield number, line.lstrip("\ufeff").strip()
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            number += error.object[: error.start].count(b"\n") + bool(error.object)
        cause = f"this is not {encoding} text. Name its encoding, as in --encoding gb18030"
        raise InputError(path, number or 1, cause) from None
    except LookupError:
        raise DcptError(f"{encoding!r} is no known encoding. Try utf-8 or gb18030.") from None


def blocks(path: Path, encoding: str) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    for filled, block in groupby(lines(path, encoding), lambda line: bool(line[1])):
        if filled:
            yield list(block)


@contextmanager
def located(path: Path, line: int | None) -> Iterator[None]:
    """Give a ValueError the file and line that caused it, unless it has them."""
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(path, line, str(error)) from None
