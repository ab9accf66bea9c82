"""Frames, arguments and the `srl_*` extensions: read-only views of the stored spans."""

from dataclasses import dataclass, field

from spacy.tokens import Doc, Span

from ..records import SUPPORT
from .storage import SPANS_KEY, decode, role_group


@dataclass(frozen=True, slots=True)
class Argument:
    """One role of a frame. The offsets and `text` are exact; `span` is the tokens over them."""

    role: str
    text: str
    start_char: int
    end_char: int
    score: float | None
    span: Span = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Frame:
    """A predicate with its support verb and arguments. The offsets and `text` are its own."""

    text: str
    kind: str
    start_char: int
    end_char: int
    score: float | None
    sense: str | None
    support: Span | None = field(compare=False)
    arguments: tuple[Argument, ...]
    predicate: Span = field(repr=False, compare=False)


def _exact_text(span: Span, start: int, end: int) -> str:
    return span.text[start - span.start_char : end - span.start_char]


def frames(doc: Doc, key: str = SPANS_KEY) -> list[Frame]:
    """The frames stored under `key`, in text order; none if the Doc was never labelled."""
    group = role_group(doc, key)
    if group is None:
        return []
    index = group.index()
    views = []
    for frame, places in zip(index.frames, index.places, strict=True):
        predicate, *spans = (group[place] for place in places)
        support, arguments = None, []
        for (role, start, end, score, _), span in zip(frame.arguments, spans, strict=True):
            if role == SUPPORT and support is None:
                support = span
            else:
                text = _exact_text(span, start, end)
                arguments.append(Argument(role, text, start, end, score, span))
        views.append(
            Frame(
                text=_exact_text(predicate, frame.start, frame.end),
                kind=frame.kind,
                start_char=frame.start,
                end_char=frame.end,
                score=frame.score,
                sense=frame.sense,
                support=support,
                arguments=tuple(arguments),
                predicate=predicate,
            )
        )
    return views


def _role(span: Span) -> str | None:
    return span.label_ if decode(span) else None


def _score(span: Span) -> float | None:
    entry = decode(span)
    return entry.argument.score if entry else None


def _predicate(span: Span) -> Span | None:
    entry = decode(span)
    return span.doc.char_span(*entry.predicate, alignment_mode="expand") if entry else None


def _roles(span: Span) -> list[tuple[str, Span | None]]:
    group = role_group(span.doc, SPANS_KEY)
    if group is None:
        return []
    stored = (group[place] for place in group.index().by_tokens.get((span.start, span.end), ()))
    return [(each.label_, _predicate(each)) for each in stored]


# Named functions, since spawned workers pickle the getters.
Doc.set_extension("srl_frames", getter=frames, force=True)
Span.set_extension("srl_role", getter=_role, force=True)
Span.set_extension("srl_score", getter=_score, force=True)
Span.set_extension("srl_predicate", getter=_predicate, force=True)
Span.set_extension("srl_roles", getter=_roles, force=True)
