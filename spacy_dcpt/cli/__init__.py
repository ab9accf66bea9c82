"""The `spacy-dcpt` command. Each subcommand is a module, and imports what is heavy when it runs."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from ..errors import DcptError
from .compare import compare
from .convert import convert
from .evaluate import evaluate
from .experiments import experiments
from .explain import explain
from .features import features
from .fetch import fetch
from .label import label

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(explain)
app.command()(label)
app.command()(convert)
app.command()(evaluate)
app.command()(compare)
app.command()(features)
app.command()(experiments)
app.command()(fetch)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"spacy-dcpt {version('spacy-dcpt')}")
        raise typer.Exit


@app.callback()
def _options(
    show_version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Chinese semantic role labeling."""


def main() -> None:
    try:
        app(prog_name="spacy-dcpt")
    except (DcptError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            sys.exit(f"Error: {error.filename}: {error.strerror}")
        sys.exit(f"Error: {error}")
