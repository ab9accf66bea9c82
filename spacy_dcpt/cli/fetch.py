"""`spacy-dcpt fetch`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..base import DEFAULT_BASE, load_base, locate


def fetch(
    name: Annotated[str, Argument(help="A base pipeline's name or folder.")] = DEFAULT_BASE,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also save a copy, without ner, to this folder.")
    ] = None,
) -> None:
    """Fetch the base pipeline now, if it is absent, and print what to load it by."""
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        load_base(name).to_disk(output)
    print(output or locate(name))
