"""Frames as one span group.

Only a span's label and `kb_id` survive every way of saving, copying and joining Docs, so each
span says all there is to know about it in its `kb_id`, relative to its own place:

    srl1;<left trim>,<right trim>;<predicate>;<head>;<score>;<kind>;<sense>

`predicate` and `head` are `<offset from the span's start_char>,<length>`, the score is in
hundredths and the kind is `v` or `n`. The head, the score and the sense may be empty.
"""

import re
import struct
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import srsly
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import AnnotationError
from ..records import KINDS, ArgumentRecord, FrameRecord

SPANS_KEY = "dcpt_srl"
PREDICATE = "V"
VERSION = 1
# How spaCy saves a span: its id, kb_id, label, tokens and characters.
PACKED_SPAN = struct.Struct(">QQQllll")

_VERSIONED = re.compile(r"srl(\d+);")
_KB_ID = re.compile(r"srl1;(\d+),(\d+);(-?\d+),(\d+);(?:(-?\d+),(\d+))?;(\d*);([vn]);(.*)", re.S)
_KIND = {kind[0]: kind for kind in KINDS}


class Entry(NamedTuple):
    """What one stored span says, in offsets into the Doc's text."""

    argument: ArgumentRecord
    predicate: tuple[int, int]
    kind: str
    sense: str | None


class _Stored(NamedTuple):
    """A span as its group holds it. No Span can be made of one whose token indices are stale."""

    kb_id_: str
    label_: str
    start: int
    end: int
    start_char: int
    end_char: int


def decode(span: Span | _Stored) -> Entry | None:
    """The content of a stored span, or None for any other span."""
    kb_id = span.kb_id_
    match = _KB_ID.fullmatch(kb_id)
    if match is None:
        versioned = _VERSIONED.match(kb_id)
        if versioned and int(versioned[1]) > VERSION:
            raise AnnotationError(
                f"This Doc's frames are in format {versioned[1]}, and this release reads up to "
                f"{VERSION}. Upgrade spacy-dcpt."
            )
        return None
    left, right, offset, length, head, head_length, score, kind, sense = match.groups()
    origin = span.start_char
    argument = ArgumentRecord(
        span.label_,
        origin + int(left),
        span.end_char - int(right),
        int(score) / 100 if score else None,
        (origin + int(head), origin + int(head) + int(head_length)) if head else None,
    )
    start = origin + int(offset)
    return Entry(argument, (start, start + int(length)), _KIND[kind], sense or None)


def encode(doc: Doc, frames: Iterable[FrameRecord]) -> list[Span]:
    """A span for each frame's predicate and then for each of its arguments."""
    places = doc.to_array([IDX, LENGTH])
    starts, ends = places[:, 0].tolist(), (places[:, 0] + places[:, 1]).tolist()
    spans = []
    for kind, predicate, predicate_end, arguments, predicate_score, sense in frames:
        own = (PREDICATE, predicate, predicate_end, predicate_score, None)
        length, tail = predicate_end - predicate, f"{kind[0]};{sense or ''}"
        for role, start, end, score, head in (own, *arguments):
            first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
            if not (0 <= start < end and first <= last and end <= ends[-1] + 1):
                raise AnnotationError(f"{role} at {start}-{end} covers no word of the Doc.")
            origin = starts[first]
            kb_id = (
                f"srl1;{start - origin if start > origin else 0},"
                f"{ends[last] - end if ends[last] > end else 0};{predicate - origin},{length};"
                f"{f'{head[0] - origin},{head[1] - head[0]}' if head else ''};"
                f"{'' if score is None else int(score * 100 + 0.5)};{tail}"
            )
            spans.append(Span(doc, first, last + 1, role, None, None, kb_id))
    return spans


class Index(NamedTuple):
    """A group's frames, each with the places in the group of its predicate and arguments."""

    frames: list[FrameRecord]
    places: list[list[int]]
    by_tokens: dict[tuple[int, int], list[int]]


def _index(name: str, spans: Iterable[Span | _Stored]) -> Index:
    members: dict[tuple[int, int], list[tuple[int, Entry]]] = defaultdict(list)
    by_tokens = defaultdict(list)
    for place, span in enumerate(spans):
        entry = decode(span)
        if entry is None:
            raise AnnotationError(
                f"doc.spans[{name!r}] holds a span at characters {span.start_char}-"
                f"{span.end_char} that is no part of a frame. Keep other spans under another key."
            )
        members[entry.predicate].append((place, entry))
        by_tokens[span.start, span.end].append(place)
    frames, places = [], []
    for (start, end), found in sorted(members.items()):
        found.sort(key=lambda item: (item[1].argument.role != PREDICATE, item[1].argument.start))
        own = found[0][1]
        if own.argument.role != PREDICATE:
            raise AnnotationError(
                f"doc.spans[{name!r}] has lost the {PREDICATE} span of the predicate at "
                f"characters {start}-{end}. Run the component again."
            )
        arguments = tuple(entry.argument for _, entry in found[1:])
        frames.append(FrameRecord(own.kind, start, end, arguments, own.argument.score, own.sense))
        places.append([place for place, _ in found])
    return Index(frames, places, dict(by_tokens))


def _aligned(doc: Doc, span: Span | _Stored) -> bool:
    return (
        span.end <= len(doc)
        and doc[span.start].idx == span.start_char
        and doc[span.end - 1].idx + len(doc[span.end - 1]) == span.end_char
    )


class RoleGroup(SpanGroup):
    """A span group that follows its Doc through retokenising.

    spaCy leaves a stored span's token indices as they were when tokens are merged or split. Its
    character offsets stay right, so the spans are rebuilt from those before they are next read.
    """

    _tokens = -1
    _cached: Index | None = None
    _cached_size = 0

    def _stored(self) -> Sequence[Span | _Stored]:
        try:
            return [SpanGroup.__getitem__(self, place) for place in range(len(self))]
        except IndexError:
            strings, packed = self.doc.vocab.strings, srsly.msgpack_loads(super().to_bytes())
            raw = (PACKED_SPAN.unpack(span) for span in packed["spans"])
            return [_Stored(strings[kb], strings[label], *place) for _, kb, label, *place in raw]

    def _realign(self) -> None:
        doc = self.doc
        if self._tokens == len(doc):
            return
        if not all(_aligned(doc, span) for span in self._stored()):
            for place, span in enumerate(encode(doc, _index(self.name, self._stored()).frames)):
                self[place] = span
        self._tokens, self._cached = len(doc), None

    def index(self) -> Index:
        self._realign()
        if self._cached is None or self._cached_size != len(self):
            self._cached, self._cached_size = _index(self.name, self._stored()), len(self)
        return self._cached

    def __getitem__(self, place: int) -> Span:
        self._realign()
        span = super().__getitem__(place)
        # Merges and splits together can leave the number of tokens as it was.
        if not _aligned(self.doc, span):
            self._tokens = -1
            self._realign()
            span = super().__getitem__(place)
        return span

    def __iter__(self) -> Iterator[Span]:
        return (self[place] for place in range(len(self)))

    def __setitem__(self, place: int, span: Span) -> None:
        self._cached = None
        super().__setitem__(place, span)  # type: ignore[misc]

    def __delitem__(self, place: int) -> None:
        self._cached = None
        super().__delitem__(place)  # type: ignore[misc]

    def to_bytes(self, *args: Any, **kwargs: Any) -> bytes:
        self._tokens = -1
        self._realign()
        return super().to_bytes(*args, **kwargs)


def role_group(doc: Doc, key: str) -> RoleGroup | None:
    """The Doc's group of frames. One that was loaded as a plain SpanGroup is replaced."""
    group = doc.spans.get(key)
    if group is not None and not isinstance(group, RoleGroup):
        loaded, group = group, RoleGroup(doc, name=key, attrs=group.attrs)
        group.extend(loaded)
        doc.spans[key] = group
    return group


def write_frames(doc: Doc, frames: Iterable[FrameRecord], key: str = SPANS_KEY) -> None:
    """Store `frames` on the Doc, in place of any under that key."""
    group = RoleGroup(doc, name=key, spans=encode(doc, frames))
    group._tokens = len(doc)
    doc.spans[key] = group


def read_frames(doc: Doc, key: str = SPANS_KEY) -> list[FrameRecord]:
    """The Doc's frames in text order; none if it was never labelled."""
    group = role_group(doc, key)
    return [] if group is None else list(group.index().frames)
