"""CoNLL-2009: dependency trees, with roles on head words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import DcptError
from ..records import FrameRecord
from . import ud
from .columns import EMPTY, Table, cell, format_rows
from .reading import Options
from .record import Record
from .roles import short_role
from .sentence import Sentence, from_record, kind_of, to_record

_FORM, _LEMMA, _POS, _FEAT, _HEAD, _DEPREL, _PRED = 1, 2, 4, 6, 8, 10, 13


def _sentence(table: Table, predicted: bool, options: Options) -> Sentence:
    # Each predicted column follows its gold one.
    if table.columns[_HEAD + predicted][0] in EMPTY:
        advice = "leave out" if predicted else "pass"
        raise table.fault(0, f"the {'P' * predicted}HEAD column is empty: {advice} --predicted")
    tree = table.tree(_HEAD + predicted, _DEPREL + predicted, options)
    return Sentence(table.columns[_FORM], table.columns[_POS + predicted], *tree)


def read(path: Path, options: Options) -> Iterator[Record]:
    for _, table in ud.tables(path, options, _PRED + 1):
        words, lemmas, features = (table.columns[column] for column in (_FORM, _LEMMA, _FEAT))
        options.losses["sentences whose lemmas or features were left out"] += bool(
            {*lemmas, *features} - {*words, *EMPTY}
        )
        # Kinds and spans are gold labels, so they come from the gold columns if those are filled.
        unparsed = options.predicted and table.columns[_HEAD][0] in EMPTY
        sentence = _sentence(table, unparsed, options)
        frames = table.head_frames(_PRED, sentence.tags, options)
        record = to_record(sentence, frames, options.losses, widen=True)
        if options.predicted and not unparsed:
            automatic = to_record(_sentence(table, True, options), (), options.losses)
            record = replace(record, syntax=automatic.syntax)
        yield record


def _columns(
    sentence: Sentence, frames: list[FrameRecord], losses: Counter[str]
) -> list[list[str]]:
    words = [cell(word) for word in sentence.words]
    blank = ["_"] * len(words)
    tags = [cell(tag) for tag in sentence.tags] or blank
    heads = [str(0 if head == row else head + 1) for row, head in enumerate(sentence.heads)]
    relations = [cell(relation) for relation in sentence.relations]
    marks, senses, columns = list(blank), list(blank), []
    losses["words whose blanks became _"] += sum(map(str.__ne__, words, sentence.words))
    for kind, start, end, arguments, _, sense in frames:
        losses["predicates of several tokens, put on their first"] += end - start > 1
        losses["kinds that the tags do not show"] += kind != kind_of(tags[start], arguments)
        losses["predicates without a sense, given .01"] += sense is None
        marks[start] = "Y"
        senses[start] = cell(sense if sense and "." in sense else f"{words[start]}.{sense or '01'}")
        column = list(blank)
        for role, left, right, _, head in arguments:
            row, label = head[0] if head else left, cell(short_role(role))
            column[row] = label if column[row] == "_" else f"{column[row]}|{label}"
            losses["spans of several tokens, reduced to their heads"] += right - left > 1
        columns.append(column)
    numbers = [str(row + 1) for row in range(len(words))]
    twice = [layer for layer in (words, tags, blank, heads, relations) for _ in range(2)]
    return [numbers, words, *twice, marks, senses, *columns]


def write(records: Iterable[Record], path: Path, losses: Counter[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for record in records:
            for sentence, frames in from_record(record, losses):
                if not sentence.heads:
                    raise DcptError(
                        f"CoNLL-2009 puts roles on heads, and {record.text[:30]!r} has no "
                        "dependency parse. Write props or JSON Lines, or supply --brackets."
                    )
                stream.write(format_rows(_columns(sentence, frames, losses)))
