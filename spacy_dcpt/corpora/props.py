"""CoNLL-2005 props: the predicates, then a column of bracketed spans for each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from ..errors import InputError
from ..records import ArgumentRecord, FrameRecord
from .columns import Table, cell, format_rows, tables
from .reading import Options, located
from .record import Record
from .roles import PREDICATE, short_role
from .sentence import Sentence, frame_of, from_record, kind_of, to_record


def _with_words(path: Path, options: Options) -> Iterator[tuple[Table, Sentence, int]]:
    """Each sentence's table, its words, and the column where its roles begin."""
    if options.words is None:
        for table in tables(path, options, 1):
            if len(table.columns) < 2 or all("*" in value for value in table.columns[1]):
                raise table.fault(0, "there is no column of words: name their file with --words")
            yield table, Sentence(table.columns[0]), 2
        return
    for props, words in zip_longest(tables(path, options, 1), tables(options.words, options, 1)):
        if props is None:
            raise words.fault(0, f"this sentence comes after the last of {path}")
        if words is None or len(words.lines) != len(props.lines):
            there = len(words.lines) if words else "none"
            cause = f"this sentence has {len(props.lines)} rows, and {there} in {options.words}"
            raise InputError(path, props.lines[0], cause)
        yield props, Sentence(*words.columns[:2]), 1


def read(path: Path, options: Options) -> Iterator[Record]:
    for table, sentence, first in _with_words(path, options):
        columns = table.role_columns(first)
        with located(path, table.lines[0]):
            frames = [
                frame_of(table.bracketed_spans(c), sentence.tags, None, options) for c in columns
            ]
        yield to_record(sentence, frames, options.losses)


def _column(frame: FrameRecord, size: int, losses: Counter[str]) -> list[str]:
    column, taken = ["*"] * size, [False] * size
    for role, start, end, *_ in (
        ArgumentRecord(PREDICATE, frame.start, frame.end),
        *frame.arguments,
    ):
        if any(taken[start:end]):
            losses["arguments that overlap the predicate or another, left out"] += 1
            continue
        taken[start:end] = [True] * (end - start)
        column[start] = f"({cell(short_role(role))}*"
        column[end - 1] += ")"
    return column


def write(records: Iterable[Record], path: Path, losses: Counter[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for record in records:
            for sentence, frames in from_record(record, losses):
                losses["sentences whose words and syntax were left out"] += 1
                targets = ["-"] * len(sentence.words)
                for kind, start, end, arguments, _, sense in frames:
                    target = cell("".join(sentence.words[start:end]))
                    targets[start] = "--" if target == "-" else target
                    losses["senses, left out"] += sense is not None
                    losses["nominal kinds, left out"] += kind != kind_of("", arguments)
                columns = [_column(frame, len(targets), losses) for frame in frames]
                stream.write(format_rows([targets, *columns]))
