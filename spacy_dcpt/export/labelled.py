"""What every format is given, and what it is."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy.attrs import IDX, IS_SPACE, LENGTH, SENT_START
from spacy.tokens import Doc

from ..annotation import SPANS_KEY, read_frames
from ..characters import LINE_BREAKS, character_class
from ..records import FrameRecord

Sentences = list[list[tuple[int, int]]]

# Text is repeated for each frame or argument, so an endless sentence is shown in pieces this long.
LONGEST_PASSAGE = 300
_BREAK = character_class(LINE_BREAKS)[1:-1]
_PASSAGE = re.compile(rf"\S[^。！？!?{_BREAK}]{{0,{LONGEST_PASSAGE}}}[。！？!?…”’」』）)]{{0,8}}")


def word_offsets(doc: Doc) -> Sentences:
    """The start and end of each word, by sentence. White space is no word."""
    sentences: Sentences = [[]]
    for start, length, first, space in doc.to_array([IDX, LENGTH, SENT_START, IS_SPACE]).tolist():
        if first == 1:
            sentences.append([])
        if not space:
            sentences[-1].append((start, start + length))
    return [words for words in sentences if words]


@dataclass(frozen=True, slots=True)
class Labelled:
    """One document's result."""

    text: str
    frames: list[FrameRecord]
    # The fields that pass through. For CSV: those that `head` was given, all and in that order.
    extra: Mapping[str, Any] = field(default_factory=dict)
    number: int = 1
    # From `word_offsets`, for a format that `needs_words`.
    sentences: Sentences | None = None

    @classmethod
    def from_doc(
        cls,
        doc: Doc,
        extra: Mapping[str, Any] | None = None,
        number: int = 1,
        *,
        words: bool = False,
        key: str = SPANS_KEY,
    ) -> "Labelled":
        sentences = word_offsets(doc) if words else None
        return cls(doc.text, read_frames(doc, key), extra or {}, number, sentences)

    def passages(self) -> Iterator[tuple[int, int, list[FrameRecord]]]:
        """Each sentence's offsets, as punctuation shows them, and the frames of its predicates."""
        frames, first = self.frames, 0
        for match in _PASSAGE.finditer(self.text):
            start, end = match.span()
            last = first
            while last < len(frames) and frames[last].start < end:
                last += 1
            yield start, end, frames[first:last]
            first = last


def each_labelled(docs: Doc | Iterable[Doc], key: str) -> Iterator[Labelled]:
    for number, doc in enumerate([docs] if isinstance(docs, Doc) else docs, 1):
        if not isinstance(doc, Doc):
            raise TypeError(f"Expected a Doc, or several, not {type(doc).__name__}. Use nlp(text).")
        yield Labelled.from_doc(doc, number=number, key=key)


def frame_name(text: str, frame: FrameRecord) -> str:
    return text[frame.start : frame.end] + (f" {frame.sense}" if frame.sense else "")


def field_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _no_head(fields: Sequence[str]) -> str:
    return ""


@dataclass(frozen=True)
class Format:
    """A file is `head(fields)`, `render` of each document, then `tail`, written with `encoding`."""

    suffix: str
    render: Callable[[Labelled], str]
    head: Callable[[Sequence[str]], str] = _no_head
    tail: str = ""
    encoding: str = "utf-8"
    needs_words: bool = False
