"""Universal Propositions 2.0: heads and spans, apart from the UD treebank that has the words."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from conllu.parser import parse_dict_value

from ..errors import InputError
from ..records import ArgumentRecord
from . import ud
from .reading import Options, located
from .record import Record
from .roles import PREDICATE, normal_role
from .sentence import frame_of, to_record

_PLACE = re.compile(r"([^:]+):(\d+)(?:-(\d+))?")


def _places(cell: str, size: int) -> Iterator[ArgumentRecord]:
    for item in () if cell == "_" else cell.split("|"):
        match = _PLACE.fullmatch(item)
        if match is None or not 1 <= int(match[2]) <= int(match[3] or match[2]) <= size:
            raise ValueError(f"{item!r} is not of the form A0:2 or A0:1-2, within {size} words")
        yield ArgumentRecord(normal_role(match[1]), int(match[2]) - 1, int(match[3] or match[2]))


def _arguments(heads: str, spans: str, size: int) -> list[ArgumentRecord]:
    words, phrases = list(_places(heads, size)), list(_places(spans, size))
    if [word.role for word in words] != [phrase.role for phrase in phrases]:
        raise ValueError(f"the heads {heads} and the spans {spans} name different roles")
    return [p._replace(head=(w.start, w.end)) for w, p in zip(words, phrases, strict=True)]


def _spaces(notes: Sequence[str]) -> list[bool]:
    return [(parse_dict_value(note) or {}).get("SpaceAfter") != "No" for note in notes]


def read(path: Path, options: Options) -> Iterator[Record]:
    if options.words is None:
        raise InputError(path, None, "this format has no words: name the UD file with --words")
    # Both files keep the treebank's order, so one pass over each joins them.
    treebank = ud.tables(options.words, options, 10)
    for name, table in ud.tables(path, options, 4):
        for other, words in treebank:  # noqa: B007
            if other == name:
                break
            options.losses["UD sentences that the propositions do not list, left out"] += 1
        else:
            raise table.fault(0, f"sent_id {name} is not in {options.words}, or is out of order")
        size = len(words.lines)
        if len(table.lines) != size:
            raise table.fault(0, f"{name} has {len(table.lines)} words, and {size} in {words.path}")
        frames = []
        for row, (sense, heads, spans) in enumerate(zip(*table.columns[1:4], strict=True)):
            if (sense, heads, spans) != ("_", "_", "_"):
                with located(path, table.lines[row]):
                    found = [
                        ArgumentRecord(PREDICATE, row, row + 1),
                        *_arguments(heads, spans, size),
                    ]
                frames.append(
                    frame_of(found, words.columns[3], None if sense == "_" else sense, options)
                )
        sentence = ud.to_sentence(words, options, _spaces(words.columns[9]))
        yield to_record(sentence, frames, options.losses, id=name)
