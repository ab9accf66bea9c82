"""The records of CSV and TSV files."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from ..errors import InputError
from .items import Item, item_from_fields
from .text import MAX_RECORD, Lines

_Numbered = Iterator[tuple[int, str]]
# Spreadsheets put titles and notes above the header.
_ABOVE_HEADER = 20


class _Dialect(NamedTuple):
    delimiter: str
    spaced: bool  # a space follows each delimiter, as people type it

    def reader(self, lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=self.spaced, strict=strict
        )


def _header(
    source: str, lines: _Numbered, column: str, delimiters: str
) -> tuple[list[str], _Dialect]:
    """The names in the first line that has the column, and the dialect that reveals it."""
    first, wanted = "", column.casefold()
    for number, line in islice(lines, _ABOVE_HEADER):
        first = first or line.strip()
        for delimiter in delimiters:
            dialect = _Dialect(delimiter, f"{delimiter} " in line)
            cells = next(dialect.reader([line[:MAX_RECORD]], strict=False))
            names = [cell.strip() for cell in cells]
            if column not in names:
                names = [column if name.casefold() == wanted else name for name in names]
            if names.count(column) > 1:
                raise InputError(source, number, f"two columns are named {column!r}. Rename one")
            if column in names:
                for place, name in enumerate(names):
                    if not name or name in names[:place]:
                        names[place] = f"{name or 'column'}_{place + 1}"
                return names, dialect
    if first:
        cause = f"no column is named {column!r} in {first[:100]!r}. Name the text's with --column"
        raise InputError(source, None, cause)
    return [], _Dialect(delimiters[0], False)


def _rows(lines: _Numbered, dialect: _Dialect) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's first line number, its source text, and its cells unless its quoting is broken."""
    taken: list[tuple[int, str]] = []
    returned: deque[tuple[int, str]] = deque()

    def feed() -> Iterator[str]:
        while numbered := returned.popleft() if returned else next(lines, None):
            taken.append(numbered)
            yield numbered[1]

    while True:
        try:
            for cells in dialect.reader(feed(), strict=True):
                yield taken[0][0], "".join(line for _, line in taken), cells
                taken.clear()
            return
        except csv.Error:
            # A stray quotation mark must not take the following rows with it.
            yield *taken[0], None
            returned.extendleft(reversed(taken[1:]))
            taken.clear()


def read_table(source: str, lines: Lines, column: str, delimiters: str) -> Iterator[Item]:
    csv.field_size_limit(MAX_RECORD)
    numbered = enumerate(lines, 1)
    names, dialect = _header(source, numbered, column, delimiters)
    delimiter = dialect.delimiter
    for number, raw, cells in _rows(numbered, dialect):
        try:
            lines.check(raw)
            if cells is None and delimiter != "\t":
                raise ValueError('a quoted cell does not end properly. Within one, write " as ""')
            # Most programs write TSV without quoting.
            cells = raw.rstrip("\r\n").split("\t") if cells is None else cells
            if not any(map(str.strip, cells)):
                continue
            if any(map(str.strip, cells[len(names) :])) or len(cells) <= names.index(column):
                raise ValueError(
                    f"this row has {len(cells)} cells and the header has {len(names)}. "
                    f"Quote any cell that holds {delimiter!r} or a line break"
                )
        except ValueError as error:
            yield Item(source, number, "", {}).failed(error)
        else:
            fields = dict(zip_longest(names, cells[: len(names)], fillvalue=""))
            yield item_from_fields(source, number, fields, column)
