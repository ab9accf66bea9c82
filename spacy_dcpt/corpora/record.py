"""A corpus's document: its text, its frames, and whatever syntax came with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..records import FrameRecord

Range = tuple[int, int]


class Phrase(NamedTuple):
    """A constituent above the POS level, over tokens `start` to `end` (exclusive)."""

    label: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Syntax:
    """Tokens and their analysis. A layer that the corpus lacks is empty.

    `tokens` are character ranges that cover the text, but for one optional space after each, as
    in a Doc. All other numbers count tokens from 0. A root is its own head. `phrases` are in
    pre-order.
    """

    tokens: tuple[Range, ...]
    sentence_starts: tuple[int, ...] = (0,)
    tags: tuple[str, ...] = ()
    heads: tuple[int, ...] = ()
    relations: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()

    @property
    def sentences(self) -> list[Range]:
        starts = self.sentence_starts
        return list(zip(starts, (*starts[1:], len(self.tokens)), strict=True))


@dataclass(frozen=True, slots=True)
class Record:
    """One document. `extra` holds the other keys of its JSON, such as an id."""

    text: str
    frames: tuple[FrameRecord, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    syntax: Syntax | None = None
