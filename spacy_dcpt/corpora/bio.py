"""BIO columns: the word, the predicate or `-`, then a column of tags for each predicate."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..records import ArgumentRecord
from .columns import Table, tables
from .reading import Options, located
from .record import Record
from .roles import PREDICATE, normal_role
from .sentence import Sentence, frame_of, to_record


def _spans(table: Table, column: Sequence[str]) -> list[ArgumentRecord]:
    spans: list[ArgumentRecord] = []
    for row, tag in enumerate(column):
        if tag == "O":
            continue
        mark, role = tag[:2], normal_role(tag[2:])
        if normal_role(tag) == PREDICATE:
            mark, role = "B-", PREDICATE
        if mark not in ("B-", "I-", "E-", "S-") or not role:
            raise table.fault(row, f"{tag!r} is not of the form B-A0, I-A0 or O")
        if mark in ("B-", "S-"):
            spans.append(ArgumentRecord(role, row, row + 1))
        elif spans and (spans[-1].role, spans[-1].end) == (role, row):
            spans[-1] = spans[-1]._replace(end=row + 1)
        else:
            raise table.fault(row, f"{tag} continues no span: start one with B-{tag[2:]}")
    return spans


def read(path: Path, options: Options) -> Iterator[Record]:
    for table in tables(path, options, 2):
        with located(path, table.lines[0]):
            spans = (_spans(table, column) for column in table.role_columns(2))
            frames = [frame_of(found, (), None, options) for found in spans if found]
        yield to_record(Sentence(table.columns[0]), frames, options.losses)
