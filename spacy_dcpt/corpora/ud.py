"""Sentences laid out as in CoNLL-U, which Universal Propositions and CoNLL-2009 share."""

from collections.abc import Iterator
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value

from ..errors import InputError
from .columns import Table
from .reading import Options, blocks
from .sentence import Sentence


def tables(path: Path, options: Options, least: int) -> Iterator[tuple[str | None, Table]]:
    """Each sentence's `sent_id` and its words' rows."""
    for block in blocks(path, options.encoding):
        name, rows = None, []
        for number, line in block:
            if line[0] == "#":
                name = dict(parse_comment_line(line)).get("sent_id", name)
                continue
            cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
            try:
                word = isinstance(parse_id_value(cells[0]), int | None)
            except ParseException:
                raise InputError(path, number, f"{cells[0]!r} is no word number") from None
            if not all(cells):
                raise InputError(path, number, "a cell is empty: write _ for no value")
            if word:
                rows.append((number, cells))
            else:
                options.losses["rows of multiword tokens and empty nodes, left out"] += 1
        if rows:
            table = Table.of(path, rows, least)
            table.check_numbers(0, 1)
            yield name, table


def to_sentence(table: Table, options: Options, spaces: list[bool]) -> Sentence:
    _, words, _, universal, specific, *_ = table.columns
    options.losses["sentences whose lemmas, universal tags and features were left out"] += 1
    tags = [
        coarse if fine == "_" else fine for coarse, fine in zip(universal, specific, strict=True)
    ]
    return Sentence(words, tags, *table.tree(6, 7, options), spaces=spaces)
