"""Counts of right, predicted and gold items, for each document and each row of the report."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from ..corpora.record import Record
from ..errors import DcptError
from ..records import KINDS, SUPPORT, FrameRecord
from .measures import MEASURES, Measure, Side, Unit

Labelled = Record | tuple[str, Sequence[FrameRecord]]
RIGHT, FOUND, GOLD = range(3)
ROWS = (
    "all",
    *KINDS,
    "core",
    SUPPORT,
    *(
        f"{kind} {stage}".strip()
        for stage in ("predicates", "identification", "classification")
        for kind in ("", *KINDS)
    ),
    "senses",
)
_CORE = re.compile(r"ARG\d")


def f1(counts: np.ndarray) -> np.ndarray:
    """F1 of counts whose last axis is (right, found, gold); 0 where there is nothing."""
    return 2 * counts[..., RIGHT] / np.maximum(counts[..., FOUND] + counts[..., GOLD], 1)


@dataclass(frozen=True, slots=True)
class Tally:
    """`rows` are `ROWS`, then the roles. `counts` is (documents, rows, 3): right, found, gold."""

    rows: tuple[str, ...]
    counts: np.ndarray

    def __getitem__(self, row: str) -> np.ndarray:
        """A row's counts, (documents, 3)."""
        if row not in self.rows:
            raise DcptError(f"There is no row {row!r}. The rows are: {', '.join(self.rows)}.")
        return self.counts[:, self.rows.index(row)]

    def scores(self) -> dict[str, dict[str, float]]:
        """For each row: `p`, `r` and `f` from 0 to 1, and `right`, `found` and `gold`."""
        totals, table = self.counts.sum(axis=0), {}
        for row, (right, found, gold), f in zip(
            self.rows, totals.tolist(), f1(totals), strict=True
        ):
            p, r = right / max(found, 1), right / max(gold, 1)
            table[row] = {
                "p": p,
                "r": r,
                "f": float(f),
                "right": right,
                "found": found,
                "gold": gold,
            }
        return table


def _pair(measure: Measure, gold: list[Unit], found: list[Unit]) -> Iterator[tuple[str, bool]]:
    """Match units one to one, like roles first. Gives the gold role and whether the roles agree."""
    gold = list(gold)
    for labelled in (True, False):
        left = []
        for role, place in found:
            for index, (wanted, target) in enumerate(gold):
                if (role == wanted) == labelled and measure.same(target, place):
                    if SUPPORT in (role, wanted) and not (labelled or measure.every_dependency):
                        continue
                    yield gold.pop(index)[0], labelled
                    break
            else:
                left.append((role, place))
        found = left


def _sense(frame: FrameRecord) -> str:
    """The sense's number: the official scorer reads neither its lemma nor leading zeros."""
    return (frame.sense or "01").rpartition(".")[2].lstrip("0")


def _events(measure: Measure, gold: Side, found: Side) -> Iterator[tuple[Sequence[str], int]]:
    """Each thing to count in a document, as its rows and its column."""
    for place in gold.frames.keys() | found.frames.keys():
        wanted, given = gold.frames.get(place), found.frames.get(place)
        kind = (wanted or found.frames[place]).kind
        predicates, identified, classified = (
            (stage, f"{kind} {stage}")
            for stage in ("predicates", "identification", "classification")
        )
        senses = ("senses", "all", kind) if measure.every_dependency else ()
        units: dict[int, list[Unit]] = {GOLD: [], FOUND: []}
        for column, side, frame in ((GOLD, gold, wanted), (FOUND, found, given)):
            if frame:
                units[column] = measure.units(side, frame)
                yield (*predicates, *senses), column
        if wanted and given:
            yield (*predicates, *(senses if _sense(wanted) == _sense(given) else ())), RIGHT
        outcomes = [(role, column, True) for column in units for role, _ in units[column]]
        outcomes += [(r, RIGHT, same) for r, same in _pair(measure, units[GOLD], units[FOUND])]
        for role, column, labelled in outcomes:
            if labelled:
                yield (role, "core") if _CORE.match(role) else (role,), column
            if role == SUPPORT and not measure.every_dependency:
                continue
            yield identified, column
            if labelled:
                yield ("all", kind), column
            if column == RIGHT:
                for share in (RIGHT, FOUND, GOLD) if labelled else (FOUND, GOLD):
                    yield classified, share


def _record(item: Labelled) -> Record:
    return item if isinstance(item, Record) else Record(item[0], tuple(item[1]))


def tally(gold: Iterable[Labelled], predicted: Iterable[Labelled], measure: str = "exact") -> Tally:
    """Score the same texts, in the same order, as Records or as (text, frames)."""
    if measure not in MEASURES:
        raise DcptError(f"{measure!r} is no measure. Choose from: {', '.join(MEASURES)}.")
    rows = {row: index for index, row in enumerate(ROWS)}
    cells, sizes = array("i"), []
    pairs = zip_longest(map(_record, gold), map(_record, predicted))
    for number, (wanted, given) in enumerate(pairs, 1):
        if wanted is None or given is None:
            raise DcptError(
                f"The {'predicted' if wanted else 'gold'} documents end after {number - 1}, and "
                "the others go on. Both must hold the same texts."
            )
        if wanted.text != given.text:
            raise DcptError(
                f"Document {number} is {wanted.text[:60]!r} in the gold data and "
                f"{given.text[:60]!r} in the predictions. Both must hold the same texts in order."
            )
        side, before = Side(wanted), len(cells)
        for names, column in _events(MEASURES[measure], side, Side(given, side)):
            for name in names:
                cells.append(3 * rows.setdefault(name, len(rows)) + column)
        sizes.append(len(cells) - before)
    counts = np.zeros((len(sizes), 3 * len(rows)), np.int32)
    np.add.at(counts, (np.arange(len(sizes), dtype=np.int32).repeat(sizes), np.asarray(cells)), 1)
    order = (*ROWS, *sorted(rows.keys() - set(ROWS)))
    return Tally(order, counts.reshape(len(sizes), len(rows), 3)[:, [rows[row] for row in order]])
