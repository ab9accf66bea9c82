"""Frames as HTML: under each sentence, a row of coloured roles for each of its predicates."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from spacy.tokens import Doc

from ..annotation import PREDICATE, SPANS_KEY
from ..records import SUPPORT, ArgumentRecord, FrameRecord
from .labelled import LONGEST_PASSAGE, Format, Labelled, each_labelled, field_text, frame_name
from .page import HEAD, TAIL, Page, as_text

_COLOURS = ("ARGM", "ARG0", "ARG1", SUPPORT, PREDICATE)


def role_class(role: str) -> str:
    """The style sheet's class for the role's colour."""
    return next((each for each in _COLOURS if each in role), "ARGN")


@lru_cache(maxsize=256)
def _markup(role: str, narrow: bool) -> tuple[str, str]:
    """What opens a role's span, before and after its score. A narrow span is padded."""
    classes, label = role_class(role) + " narrow" * narrow, as_text(role.replace("ARGM-", ""))
    return f'<span class="{classes}" title="{as_text(role)}', f'"><small>{label}</small>'


def frame_row(text: str, start: int, end: int, frame: FrameRecord) -> str:
    """`text[start:end]`, widened to hold the frame, with its roles marked."""
    own = ArgumentRecord(PREDICATE, frame.start, frame.end, frame.score)
    name, at = as_text(frame_name(text, frame)), start
    cells = [f"<dt>{name}<small>{frame.kind}</small></dt><dd>"]
    for role, first, last, score, _ in sorted((own, *frame.arguments), key=lambda each: each[1]):
        if first > at:
            cells.append(as_text(text[at:first]) if first - at <= LONGEST_PASSAGE else "……")
        before, after = _markup(role, last - first == 1)
        shown = "" if score is None else f" {score:.2f}"
        cells.append(f"{before}{shown}{after}{as_text(text[first:last])}</span>")
        at = max(at, last)
    return f"{''.join(cells)}{as_text(text[at:end])}</dd>"


def _render(labelled: Labelled) -> str:
    text = labelled.text
    fields = (as_text(f"{name}: {field_text(value)}") for name, value in labelled.extra.items())
    parts = [f"<article><header>{labelled.number}", *(f"<span>{each}</span>" for each in fields)]
    parts.append("</header>")
    for start, end, frames in labelled.passages():
        parts.append(f"<p>{as_text(text[start:end])}</p><dl>")
        parts += (frame_row(text, start, end, frame) for frame in frames)
        parts.append("</dl>")
    return "".join(parts) + "</article>\n"


def _head(fields: Sequence[str]) -> str:
    return HEAD


def render(docs: Doc | Iterable[Doc], key: str = SPANS_KEY) -> Page:
    """The frames of one Doc or several, as a page that shows in Jupyter and can be saved."""
    return Page("".join(map(_render, each_labelled(docs, key))))


HTML = Format(".html", _render, _head, TAIL)
