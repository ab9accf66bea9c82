"""The measures: what each takes an argument to be, and when it finds two of them the same."""

from collections.abc import Callable
from functools import cached_property
from operator import eq
from typing import NamedTuple

from ..corpora.arcs import Arcs, is_filler
from ..corpora.record import Range, Record
from ..corpora.roles import join_pieces
from ..errors import DcptError
from ..records import SUPPORT, ArgumentRecord, FrameRecord

Place = tuple[Range, ...]
Unit = tuple[str, Place]


def trimmed(text: str, start: int, end: int) -> Range:
    """A span without the punctuation and spaces at its edges; its last character stays."""
    while start + 1 < end and is_filler(text[start]):
        start += 1
    while start + 1 < end and is_filler(text[end - 1]):
        end -= 1
    return start, end


class Side:
    """One labelling of a document. `gold` is None on the gold side itself."""

    def __init__(self, record: Record, gold: "Side | None" = None) -> None:
        self.record, self.text, self.gold = record, record.text, gold
        self.frames = {trimmed(self.text, frame.start, frame.end): frame for frame in record.frames}

    @cached_property
    def arcs(self) -> Arcs | None:
        syntax = self.record.syntax
        return Arcs(self.text, syntax) if syntax and syntax.heads else None

    def head(self, argument: ArgumentRecord) -> Range:
        """The head word. A gold argument that has none stands for any word in it."""
        if argument.head:
            return argument.head
        if arcs := self.arcs or (self.gold and self.gold.arcs):
            return arcs.head_of(argument)
        if self.gold:
            raise DcptError(
                f"The predicted {argument.role} in {self.text[:30]!r} has no head, and neither "
                "file has a parse to find one in. Score by exact span."
            )
        return argument.start, argument.end


def _place(text: str, pieces: list[Range]) -> Place:
    return tuple(trimmed(text, start, end) for start, end in pieces)


def _spans(side: Side, frame: FrameRecord) -> list[Unit]:
    return [
        (pieces[0].role, _place(side.text, [(piece.start, piece.end) for piece in pieces]))
        for pieces in join_pieces(frame.arguments)
    ]


def _heads(side: Side, frame: FrameRecord) -> list[Unit]:
    return [(first.role, (side.head(first),)) for first, *_ in join_pieces(frame.arguments)]


def _dependencies(side: Side, frame: FrameRecord) -> list[Unit]:
    return [(argument.role, (side.head(argument),)) for argument in frame.arguments]


def _widened(side: Side, frame: FrameRecord, piece: ArgumentRecord) -> list[Range]:
    if piece.head is None or piece.role == SUPPORT:
        return [(piece.start, piece.end)]
    if (arcs := side.arcs) is None:
        raise DcptError(
            f"Segments come from the system's own parse, and {side.text[:30]!r} has none. "
            "Save the predictions as a DocBin."
        )
    runs = arcs.segments(arcs.head(*piece.head), arcs.head(frame.start, frame.end))
    return [arcs.characters(run) for run in runs]


def _segments(side: Side, frame: FrameRecord) -> list[Unit]:
    if side.gold is None:
        return _spans(side, frame)
    units = []
    for pieces in join_pieces(frame.arguments):
        segments = {segment for piece in pieces for segment in _widened(side, frame, piece)}
        units.append((pieces[0].role, _place(side.text, sorted(segments))))
    return units


def _holds(gold: Place, found: Place) -> bool:
    return gold[0][0] <= found[0][0] and found[0][1] <= gold[0][1]


class Measure(NamedTuple):
    units: Callable[[Side, FrameRecord], list[Unit]]
    same: Callable[[Place, Place], bool]
    # As in CoNLL-2009: a predicate's sense and its support verb count like any other role.
    every_dependency: bool = False


MEASURES = {
    "exact": Measure(_spans, eq),
    "head": Measure(_heads, _holds),
    "segments": Measure(_segments, eq),
    "conll09": Measure(_dependencies, _holds, every_dependency=True),
}
