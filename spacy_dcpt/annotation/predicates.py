"""Predicates that the caller supplies, in `doc.spans["dcpt_srl_predicates"]`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from spacy.tokens import Doc

from ..characters import BLANKS, LINE_BREAKS, character_class
from ..errors import AnnotationError
from ..records import KINDS, VERBAL, FrameRecord
from .storage import decode, encode

PREDICATES_KEY = "dcpt_srl_predicates"

Supplied = tuple[int, int, str | None]


def supply_predicates(doc: Doc, predicates: Iterable[Supplied]) -> None:
    """Supply predicates by start, end and kind or None. They may be parts of tokens."""
    predicates = list(predicates)
    spans = encode(doc, [FrameRecord(VERBAL, start, end) for start, end, _ in predicates])
    for span, (_, _, kind) in zip(spans, predicates, strict=True):
        span.label_ = kind or ""
    doc.spans[PREDICATES_KEY] = spans


def supplied_predicates(doc: Doc) -> list[Supplied] | None:
    """The Doc's supplied predicates in text order, or None if they are left to the model."""
    if PREDICATES_KEY not in doc.spans:
        return None
    text, kinds = doc.text, {}
    for span in doc.spans[PREDICATES_KEY]:
        entry = decode(span)
        start, end = entry.predicate if entry else (span.start_char, span.end_char)
        if re.fullmatch(
            f"{character_class(BLANKS)}*|.*{character_class(LINE_BREAKS)}.*", text[start:end]
        ):
            raise AnnotationError(
                f"The supplied predicate {text[start:end]!r} at characters {start}-{end} is blank "
                "or holds a line break. Supply a word."
            )
        kinds[start, end] = span.label_ if span.label_ in KINDS else None
    for (start, end), (after, _) in pairwise(sorted(kinds)):
        if after < end:
            raise AnnotationError(
                f"The supplied predicates at characters {start} and {after} overlap. Keep one."
            )
    return [(*place, kinds[place]) for place in sorted(kinds)]
