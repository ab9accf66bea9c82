"""`spacy-dcpt explain`."""

from pathlib import Path
from typing import Annotated

from spacy.tokens import Doc, Span
from typer import Option

from .. import explanation
from ..annotation import frames
from ..base import DEFAULT_BASE
from ..errors import DcptError
from ..export import Page
from ..files.output import replacing
from ..loading import load


def _chosen(doc: Doc, predicate: str | None, role: str | None) -> list[Span]:
    from ..corpora.roles import normal_role

    found = [frame for frame in frames(doc) if frame.arguments or frame.support]
    if not found:
        raise DcptError("The model finds no argument in this text, so there is none to explain.")
    if predicate is not None:
        names = ", ".join(dict.fromkeys(frame.text for frame in found))
        found = [frame for frame in found if frame.text == predicate]
        if not found:
            raise DcptError(f"No predicate {predicate!r} has arguments here. Choose from {names}.")
    spans = [
        span
        for frame in found
        for span in (*(argument.span for argument in frame.arguments), frame.support)
        if span is not None
    ]
    if role is not None:
        names = ", ".join(dict.fromkeys(span.label_ for span in spans))
        spans = [span for span in spans if span.label_ == normal_role(role)]
        if not spans:
            raise DcptError(f"No argument has the role {role!r} here. Choose from {names}.")
    return spans


def explain(
    text: Annotated[str, Option(help="The sentence to label.")],
    predicate: Annotated[
        str | None, Option(metavar="WORD", help="Only this predicate's arguments.")
    ] = None,
    role: Annotated[str | None, Option(help="Only this role, such as ARG0, TMP or Sup.")] = None,
    top: Annotated[int, Option(min=1, help="How many features and fragments to list.")] = 5,
    model: Annotated[str, Option(help="A pipeline's name or folder.")] = DEFAULT_BASE,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write: a page if it is .html.")
    ] = None,
) -> None:
    """Show each argument's tree, and the features and fragments that weighed most."""
    if any("\ud800" <= char <= "\udfff" for char in text):
        raise DcptError("--text holds bytes that are not text. Set the terminal to UTF-8.")
    nlp = load(model)
    doc = nlp(text)
    found = [explanation.explain(nlp, span, top) for span in _chosen(doc, predicate, role)]
    report = f"\n\n{'─' * 40}\n\n".join(map(str, found))
    if output is None:
        print(report)
    elif output.suffix.lower() in (".html", ".htm"):
        Page("".join(each.page.body for each in found)).save(output)
    else:
        with replacing(output) as temporary:
            temporary.write_text(report + "\n", "utf-8")
