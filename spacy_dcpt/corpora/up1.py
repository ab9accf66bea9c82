"""Universal Propositions 1.0: CoNLL-U's first eight columns, then roles on head words."""

from collections.abc import Iterator
from pathlib import Path

from . import ud
from .reading import Options
from .record import Record
from .sentence import to_record


def read(path: Path, options: Options) -> Iterator[Record]:
    for name, table in ud.tables(path, options, 10):
        for row, mark in enumerate(table.columns[8]):
            if mark not in ("Y", "_"):
                raise table.fault(row, f"column 9 marks predicates with Y or _, not {mark!r}")
        frames = table.head_frames(9, table.columns[3], options)
        extra = {"id": name} if name else {}
        yield to_record(ud.to_sentence(table, options, []), frames, options.losses, True, **extra)
