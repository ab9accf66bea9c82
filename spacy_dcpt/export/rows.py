"""A flat row for each argument, and CSV that a spreadsheet takes as it is."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.tokens import Doc

from ..annotation import SPANS_KEY
from .labelled import LONGEST_PASSAGE, Format, Labelled, each_labelled, field_text

COLUMNS = (
    "document", "sentence",
    "predicate", "kind", "sense", "predicate_start", "predicate_end", "predicate_score",
    "role", "argument", "start", "end", "score",
)  # fmt: skip
_NO_FRAME, _NO_ARGUMENT = (None,) * 6, (None,) * 5

# What a spreadsheet would not keep as text. An apostrophe is guarded too, so that removing one
# leading apostrophe always gives the original.
_NOT_TEXT = re.compile(
    r"""
    \s*[-=+@－＝＋＠] | ['\t\r\n]                  # a formula
    | (?!(?:0|[1-9][0-9]{0,10})\Z)                 # but for a whole number that it shows as it is,
      [\s$¥￥(.]*\d[-+\d\s.,:/%)eE]*\Z             # a number, a date or a time
    | (?:\d+年)?\d+月(?:\d+日)?\Z | (?i:true|false)\Z
    """,
    re.VERBOSE,
)


def _rounded(score: float | None) -> float | None:
    return score and round(score, 2)


def _rows(labelled: Labelled) -> Iterator[tuple[Any, ...]]:
    text = labelled.text
    if not labelled.frames:
        yield (labelled.number, text[:LONGEST_PASSAGE], *_NO_FRAME, *_NO_ARGUMENT)
    for first, last, frames in labelled.passages():
        place = (labelled.number, text[first:last])
        for kind, start, end, arguments, score, sense in frames:
            lead = (*place, text[start:end], kind, sense, start, end, _rounded(score))
            if not arguments:
                yield (*lead, *_NO_ARGUMENT)
            for role, start, end, score, _ in arguments:
                yield (*lead, role, text[start:end], start, end, _rounded(score))


def to_rows(docs: Doc | Iterable[Doc], key: str = SPANS_KEY) -> list[dict[str, Any]]:
    """A dict for each argument, and for each frame or Doc that has none. Text is left as it is."""
    rows = (row for labelled in each_labelled(docs, key) for row in _rows(labelled))
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def _csv(rows: Iterable[Iterable[Any]]) -> str:
    out, risky = io.StringIO(), _NOT_TEXT.match
    csv.writer(out).writerows(
        ["'" + cell if type(cell) is str and risky(cell) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def _head(fields: Sequence[str]) -> str:
    names = list(COLUMNS)
    for name in fields:
        while name in names:
            name = f"input_{name}"
        names.append(name)
    return _csv([names])


def _cell(value: Any) -> Any:
    """A field's value. A long number goes as text, since a spreadsheet would round it."""
    short_number = type(value) in (int, float) and abs(value) < 1e11
    return value if value is None or short_number else field_text(value)


def _render(labelled: Labelled) -> str:
    extra = tuple(map(_cell, labelled.extra.values()))
    return _csv(row + extra for row in _rows(labelled))


# Without the byte order mark, Excel reads the file in the system's legacy encoding.
CSV = Format(".csv", _render, _head, encoding="utf-8-sig")
