"""`spacy-dcpt convert`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from ..errors import DcptError, InputError
from .scores import Encoding

if TYPE_CHECKING:
    from ..corpora import Record

_FROM = "ctb, conll09, conll12, props, bio, up1, up2, notation, jsonl or docbin"
_BY_SUFFIX = "By default the suffix tells."


def _counted(records: Iterable["Record"], source: Path, totals: Counter[str]) -> Iterator["Record"]:
    for record in records:
        arguments = sum(len(frame.arguments) for frame in record.frames)
        totals.update(documents=1, predicates=len(record.frames), arguments=arguments)
        yield record
    if not totals:
        raise InputError(source, None, "there are no sentences here to convert")


def convert(
    source: Annotated[Path, Argument(metavar="INPUT", help="A file, or a folder of them.")],
    output: Annotated[Path, Option("--output", "-o", help="The file to write.")],
    reader: Annotated[str | None, Option("--from", help=f"{_FROM}. {_BY_SUFFIX}")] = None,
    writer: Annotated[
        str | None, Option("--to", help=f"docbin, jsonl, conll09 or props. {_BY_SUFFIX}")
    ] = None,
    encoding: Encoding = "utf-8",
    pointers: Annotated[
        list[Path] | None,
        Option(metavar="<path>", help="ctb: a PropBank or NomBank pointer file. Repeatable."),
    ] = None,
    split: Annotated[
        Literal["train", "dev", "test"] | None,
        Option(help="ctb: only this part of the papers' split."),
    ] = None,
    skip_bad_pointers: Annotated[
        bool, Option("--skip-bad-pointers", help="ctb: count propositions that miss, and go on.")
    ] = False,
    words: Annotated[
        Path | None, Option(help="props: the file of words. up2: the UD file.")
    ] = None,
    predicted: Annotated[
        bool, Option("--predicted", help="conll09, conll12: the automatic tags and parses.")
    ] = False,
    kind: Annotated[
        Literal["verbal", "nominal"] | None,
        Option(help="Every predicate's kind, where the format states none."),
    ] = None,
    brackets: Annotated[
        Path | None, Option(help="A parser's trees, to replace the corpus's syntax.")
    ] = None,
    syntax: Annotated[bool, Option(help="Keep the corpus's tokens and trees.")] = True,
) -> None:
    """Convert a labelled corpus to another format, and report what does not carry over."""
    from ..corpora import Options, read_records, write_records

    for flag, value, formats in (
        ("--pointers", pointers, ["ctb"]),
        ("--split", split, ["ctb"]),
        ("--words", words, ["props", "up2"]),
        ("--predicted", predicted, ["conll09", "conll12"]),
        ("--kind", kind, ["ctb", "conll09", "conll12", "props", "bio", "up1", "up2"]),
    ):
        if value and reader not in formats:
            raise DcptError(f"{flag} needs --from {' or '.join(formats)}.")
    options = Options(
        encoding, tuple(pointers or ()), split, words, predicted, kind, skip_bad_pointers
    )
    records = read_records(source, reader, options)
    if brackets:
        from ..corpora.brackets import replace_brackets

        records = replace_brackets(records, brackets, encoding)
    if not syntax:
        records = (replace(record, syntax=None) for record in records)
    totals: Counter[str] = Counter()
    inputs = filter(None, (source, words, brackets, *options.pointers))
    losses = write_records(_counted(records, source, totals), output, writer, inputs)
    print(f"Wrote {output}:", ", ".join(f"{count} {name}" for name, count in totals.items()))
    for loss, count in (options.losses + losses).items():
        print(f"Note: {loss}: {count}", file=sys.stderr)
