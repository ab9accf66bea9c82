"""Files, folders and standard input, as one stream of records."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..corpora.reading import files
from ..errors import DcptError, InputError
from .docbin import read_docbin
from .items import Item, item_from_fields
from .tables import read_table
from .text import BLOCK, Lines

STDIN = Path("-")
_LAYOUTS = {
    ".txt": "text", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv",
    ".tsv": "tsv", ".spacy": "docbin",
}  # fmt: skip
_BINARY = {
    ".xls",
    ".xlsx",
    ".doc",
    ".docx",
    ".pdf",
    ".parquet",
    ".zip",
    ".tar",
    ".bz2",
    ".xz",
    ".zst",
}


def suffix(path: Path) -> str:
    """The suffix before any `.gz`, in lower case."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _quiet(_: Any) -> None:
    pass


def expand(paths: Iterable[Path], layout: str | None, note: Callable[[str], None]) -> list[Path]:
    """The files that some paths name. A folder gives those that can be read, in sorted order."""
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        everything = files(path)
        known = [file for file in everything if layout or suffix(file) in _LAYOUTS]
        if not known:
            cause = f"no file here ends in {', '.join(_LAYOUTS)}. Say what they hold with --from"
            raise InputError(path, None, cause)
        if others := sorted(set(everything).difference(known)):
            note(f"{path}: passed over {len(others)} of its files by suffix, such as {others[0]}")
        found += known
    return found


def _read_text(source: str, lines: Lines) -> Iterator[Item]:
    for number, line in enumerate(lines, 1):
        try:
            lines.check(line)
        except ValueError as error:
            yield Item(source, number, "", {}).failed(error)
        else:
            yield Item(source, number, line.rstrip("\r\n"), {})


def _read_jsonl(source: str, lines: Lines, column: str, given: bool) -> Iterator[Item]:
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            lines.check(line)
            fields = json.loads(line.strip(), strict=False)
            if not isinstance(fields, dict):
                raise ValueError(f'a record is an object with a "{column}" string')
            yield item_from_fields(source, number, fields, column, given)
        except (ValueError, RecursionError) as error:
            cause = str(error)
            if isinstance(error, json.JSONDecodeError):
                cause = f"not JSON at column {error.colno} ({error.msg}): a line holds one record"
            yield Item(source, number, "", {}).failed(cause)


class _Metered(io.FileIO):
    """A file that reports how many bytes are read from it."""

    advance: Callable[[int], Any]

    def readinto(self, buffer: Any) -> int:
        self.advance(size := super().readinto(buffer) or 0)
        return size


@dataclass(frozen=True, slots=True)
class Inputs:
    """Some files, and how to read them."""

    paths: Sequence[Path]
    layout: str | None = None
    column: str = "text"
    encoding: str | None = None
    given_predicates: bool = False

    @property
    def piped(self) -> bool:
        """Whether some input can be read only once, and may keep us waiting."""
        return any(path == STDIN or (path.exists() and not path.is_file()) for path in self.paths)

    def read(
        self, note: Callable[[str], None] = _quiet, advance: Callable[[int], Any] = _quiet
    ) -> Iterator[Item]:
        """Every record, bad ones too. `advance` is told of the bytes read."""
        for path in self.paths:
            yield from self._read(path, note, advance)

    def check(self) -> None:
        """Raise now what would otherwise stop the run at a later file."""
        for path in self.paths[1:]:
            if path != STDIN and (path.is_file() or not path.exists()):
                next(self._read(path, _quiet, _quiet), None)

    def _read(
        self, path: Path, note: Callable[[str], None], advance: Callable[[int], Any]
    ) -> Iterator[Item]:
        source, item = "<stdin>" if path == STDIN else str(path), None
        if self.layout is None and suffix(path) in _BINARY:
            raise InputError(source, None, f"save or unpack it as one of {', '.join(_LAYOUTS)}")
        raw = _Metered(sys.stdin.fileno(), closefd=False) if path == STDIN else _Metered(source)
        raw.advance = advance
        try:
            with ExitStack() as stack:
                stream: Any = stack.enter_context(io.BufferedReader(raw, BLOCK))
                if stream.peek(2).startswith(b"\x1f\x8b"):
                    stream = stack.enter_context(gzip.open(stream))
                for item in self._records(source, stream, _LAYOUTS.get(suffix(path)), note):
                    if len(self.paths) > 1:
                        item.extra.setdefault("source", f"{source}:{item.line}")
                    yield item
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            cause = f"the gzip data is damaged, and nothing can be read from here on ({error})"
            yield Item(source, item.line + 1 if item else 1, "", {}).failed(cause)
        except UnicodeError as error:
            raise InputError(source, None, f"this is not {self.encoding} text ({error})") from None

    def _records(
        self, source: str, stream: Any, by_suffix: str | None, note: Callable[[str], None]
    ) -> Iterator[Item]:
        def detected(encoding: str) -> None:
            if not encoding.startswith("utf"):
                note(f"{source}: reading it as {encoding}. --encoding overrides this")

        layout = self.layout or by_suffix
        if layout is None:
            opening = stream.peek(64)[:64].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
            layout = "jsonl" if opening.replace(b" ", b"").startswith(b'{"') else "text"
        lines = Lines(stream, self.encoding, detected)
        if layout == "docbin":
            return read_docbin(source, stream.read(), self.given_predicates)
        if layout == "jsonl":
            return _read_jsonl(source, lines, self.column, self.given_predicates)
        if self.given_predicates:
            raise DcptError(f"--given-predicates needs JSON Lines or DocBin: {source} is {layout}.")
        if layout != "text":
            return read_table(source, lines, self.column, ",;\t" if layout == "csv" else "\t,;")
        if self.column != "text":
            raise DcptError(f"{source} is read as text, which has no --column. Add --from csv.")
        return _read_text(source, lines)
