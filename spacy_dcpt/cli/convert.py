"""`spacy-dcpt convert`."""

from pathlib import Path
from typing import Annotated

import typer


def convert(
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="A file, or a folder of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
    reader: Annotated[str | None, typer.Option("--from", help="The input's format.")] = None,
    writer: Annotated[str | None, typer.Option("--to", help="The output's format.")] = None,
) -> None:
    """Convert a labelled corpus to another format."""
    from ..corpora import read_records, write_records

    write_records(read_records(source, reader), output, writer, [source])
