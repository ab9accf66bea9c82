"""What `evaluate` and `compare` share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..errors import DcptError, InputError

if TYPE_CHECKING:
    from ..scoring import Tally

Gold = Annotated[Path, typer.Argument(help="Gold frames: .jsonl, .spacy, notation or a folder.")]
Predicted = Annotated[Path, typer.Argument(help="A system's frames for the same texts, in order.")]
Measure = Annotated[
    Literal["exact", "head", "segments", "conll09"], typer.Option(help="When an argument is right.")
]
Encoding = Annotated[str, typer.Option(help="The encoding of the text files that are read.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with scores from 0 to 1.")]


def tally_files(gold: Path, predicted: Path, measure: str, encoding: str) -> "Tally":
    from ..corpora import Options, read_records
    from ..scoring import tally

    wanted, given = (read_records(path, options=Options(encoding)) for path in (gold, predicted))
    try:
        counts = tally(wanted, given, measure)
    except InputError:
        raise
    except DcptError as error:
        raise InputError(predicted, None, str(error)) from None
    if not counts["predicates"][:, -1].any():
        raise InputError(gold, None, "there are no gold frames here to score against")
    return counts


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for name, *cells in (header, *rows):
        print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ")
