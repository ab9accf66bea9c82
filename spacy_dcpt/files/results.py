"""The command's output formats, and a file or standard output in one of them."""

import codecs
import gzip
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from .. import export
from ..corpora import frames_to_json
from ..errors import DcptError
from .docbin import writing_docbin
from .inputs import suffix
from .output import replacing

DOCBIN = "docbin"
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _json_line(labelled: export.Labelled) -> str:
    frames = frames_to_json(labelled.text, labelled.frames)
    return _encode({**labelled.extra, "text": labelled.text, "frames": frames}) + "\n"


TEXT_FORMATS = {"jsonl": export.Format(".jsonl", _json_line), **export.FORMATS}
SUFFIXES = {name: form.suffix for name, form in TEXT_FORMATS.items()} | {DOCBIN: ".spacy"}


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    ending = suffix(path)
    if ending in ("", ".json", ".ndjson"):
        return "jsonl"
    for name, known in SUFFIXES.items():
        if ending == known:
            return name
    raise DcptError(
        f"No format has the suffix {ending}. Use {', '.join(dict.fromkeys(SUFFIXES.values()))}, "
        "or give --format."
    )


@contextmanager
def _opened(path: Path | None) -> Iterator[IO[bytes]]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with replacing(path) as temporary, temporary.open("wb") as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 4, file, mtime=0) as zipped:
                yield zipped  # type: ignore[misc]
        else:
            yield file
        if temporary.is_file():
            # Or a power cut could leave an empty file under the final name.
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def writing(path: Path | None, name: str, fields: Sequence[str]) -> Iterator[Callable[[Any], None]]:
    """A function that adds rendered records to a file, or to standard output if there is none."""
    with ExitStack() as stack:
        stream = stack.enter_context(_opened(path))
        if name == DOCBIN:
            beside = path.parent if path and os.access(path.parent, os.W_OK) else None
            yield stack.enter_context(writing_docbin(stream, beside))
            return
        form = TEXT_FORMATS[name]
        encoder = codecs.getincrementalencoder(form.encoding)("backslashreplace")

        def write(text: str) -> None:
            stream.write(encoder.encode(text))
            if path is None:
                stream.flush()

        write(form.head(fields))
        yield write
        write(form.tail)
