"""Formats with a word a line and a column for each predicate."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..records import ArgumentRecord, FrameRecord
from .arcs import depths
from .reading import Options, blocks, located
from .roles import PREDICATE, normal_role
from .sentence import ROOT, frame_of

EMPTY = ("_", "-")
_BRACKETS = re.compile(r"((?:\([^()*]+)*)\*(\)*)")


@dataclass(frozen=True, slots=True)
class Table:
    """A sentence's cells by column, and the line of each row."""

    path: Path
    lines: Sequence[int]
    columns: Sequence[Sequence[str]]

    @classmethod
    def of(cls, path: Path, rows: Sequence[tuple[int, Sequence[str]]], least: int) -> "Table":
        width = max(len(rows[0][1]), least)
        for number, cells in rows:
            if len(cells) != width:
                wanted = (
                    f"at least {least}"
                    if len(cells) < least
                    else f"{width} as in line {rows[0][0]}"
                )
                raise InputError(path, number, f"found {len(cells)} columns, expected {wanted}")
        columns = list(zip(*(cells for _, cells in rows), strict=True))
        return cls(path, [number for number, _ in rows], columns)

    def fault(self, row: int, cause: str) -> InputError:
        return InputError(self.path, self.lines[row], cause)

    def check_numbers(self, column: int, first: int) -> None:
        for row, cell in enumerate(self.columns[column]):
            if cell != str(row + first):
                cause = f"expected word number {row + first}, found {cell!r}"
                raise self.fault(row, f"{cause}; a blank line must end each sentence")

    def tree(self, head: int, relation: int, options: Options) -> tuple[list[int], list[str]]:
        """Heads from 0 and their relations, with one root, as a Doc's sentence has."""
        heads, relations, root = [], list(self.columns[relation]), None
        for row, cell in enumerate(self.columns[head]):
            if not cell.isdecimal() or int(cell) > len(self.lines) or int(cell) == row + 1:
                raise self.fault(row, f"the head {cell!r} is no other word's number, nor 0")
            if int(cell):
                heads.append(int(cell) - 1)
            elif root is None:
                root, relations[row] = row, ROOT
                heads.append(row)
            else:
                options.losses["further roots, hung on their sentence's first"] += 1
                relations[row] = "dep"
                heads.append(root)
        with located(self.path, self.lines[0]):
            depths(heads)
        return heads, relations

    def head_frames(self, senses: int, tags: Sequence[str], options: Options) -> list[FrameRecord]:
        """Frames from the columns FILLPRED, PRED (at `senses`) and APRED, with roles on heads."""
        marks, names, *columns = self.columns[senses - 1 :]
        rows = [row for row, name in enumerate(names) if name not in EMPTY or marks[row] == "Y"]
        # Files for a system to fill in have no role columns, and some pad with an empty one.
        if 0 < len(columns) < len(rows) or any(
            cell not in EMPTY for column in columns[len(rows) :] for cell in column
        ):
            raise self.fault(0, f"{len(rows)} predicates have {len(columns)} columns of roles")
        frames = []
        for index, own in enumerate(rows):
            spans = [ArgumentRecord(PREDICATE, own, own + 1)]
            spans += [
                ArgumentRecord(role, row, row + 1, None, (row, row + 1))
                for row, cell in enumerate(columns[index] if columns else ())
                if cell not in EMPTY
                for role in map(normal_role, dict.fromkeys(filter(None, cell.split("|"))))
                if (role, row) != (PREDICATE, own)
            ]
            sense = None if names[own] in EMPTY else names[own]
            frames.append(frame_of(spans, tags, sense, options))
        return frames

    def role_columns(self, first: int) -> Sequence[Sequence[str]]:
        """The columns from `first` on: one for each predicate named in the column before them."""
        named, columns = (
            sum(name not in EMPTY for name in self.columns[first - 1]),
            self.columns[first:],
        )
        if named > len(columns):
            raise self.fault(0, f"{named} predicates have {len(columns)} columns of roles")
        return columns

    def bracketed_spans(self, column: Sequence[str]) -> list[ArgumentRecord]:
        """The spans of a column such as `(A0*`, `*)`, `(V*)`."""
        spans: list[ArgumentRecord] = []
        opened: list[tuple[str, int]] = []
        for row, cell in enumerate(column):
            if cell == "*":
                continue
            match = _BRACKETS.fullmatch(cell)
            if match is None:
                raise self.fault(row, f"{cell!r} is not of the form *, (A0*, *) or (A0*)")
            opened += [(normal_role(label), row) for label in match[1].split("(")[1:]]
            if len(match[2]) > len(opened):
                raise self.fault(row, f"{cell!r} closes a span that is not open")
            spans += [ArgumentRecord(*opened.pop(), row + 1) for _ in match[2]]
        if opened:
            raise self.fault(opened[0][1], f"the span of {opened[0][0]} is never closed")
        return spans


def tables(path: Path, options: Options, least: int, comments: bool = False) -> Iterator[Table]:
    """The sentences of a file whose cells are set apart by tabs or spaces."""
    for block in blocks(path, options.encoding):
        kept = [line for line in block if not (comments and line[1][0] == "#")]
        if kept:
            yield Table.of(path, [(number, line.split()) for number, line in kept], least)


def cell(value: str) -> str:
    """A value as one cell: scorers split their lines at any blank."""
    return "_".join(value.split()) or "_"


def format_rows(columns: Sequence[Sequence[str]]) -> str:
    return "".join("\t".join(row) + "\n" for row in zip(*columns, strict=True)) + "\n"
