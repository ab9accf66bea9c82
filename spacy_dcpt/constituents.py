"""The way in for phrases: a Doc's own brackets, or else those projected from its parse."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
from spacy.tokens import Doc

from .compiled import Array
from .kernel.hashing import hash_text
from .parses import Batch
from .syntax.phrases import Bracket, Phrases, build_phrases
from .syntax.projection import Projector
from .syntax.words import Syntax

# Where benepar's component leaves its parse. Its extensions raise on a Doc that lacks one.
_BENEPAR = ("._.", "_constituent_data", None, None)


def _own_phrases(doc: Doc) -> Iterator[tuple[str, int, int]]:
    from .corpora import CONSTITUENTS

    if CONSTITUENTS in doc.spans:
        yield from ((s.label_, s.start_char, s.end_char) for s in doc.spans[CONSTITUENTS])
    elif _BENEPAR in doc.user_data:
        for sentence in doc.sents:
            for span in sentence._.constituents:
                yield from ((label, span.start_char, span.end_char) for label in span._.labels)


def _own_brackets(batch: Batch, words: Array) -> dict[int, list[Bracket]]:
    """The Docs' phrases over the words, by the first word of their sentence."""
    starts, ends = words["start"][1:].copy(), words["end"][1:].copy()
    found = defaultdict(list)
    for doc, origin in zip(batch.docs, batch.origins.tolist(), strict=False):
        for label, start, end in _own_phrases(doc):
            first = int(ends.searchsorted(origin + start, "right")) + 1
            last = int(starts.searchsorted(origin + end))
            if first <= last:
                found[int(words["sentence_first"][first])].append(Bracket(label, first, last))
    return found


def with_phrases(batch: Batch, words: Array, verb_classes: Mapping[int, str]) -> Syntax:
    names = {hash_text(name): name for name in batch.tags | batch.relations}
    # A piece that was cut off a token has neither a tag nor a relation of the parser's.
    tags, relations = ([names.get(key, "X") for key in words[f].tolist()] for f in ("tag", "dep"))
    own, projector = _own_brackets(batch, words), Projector(words, tags, relations)
    firsts = np.unique(words["sentence_first"][1:])
    sentences = (
        (first, last, own.get(first) or projector.brackets(first, last))
        for first, last in zip(
            firsts.tolist(), words["sentence_last"][firsts].tolist(), strict=True
        )
    )
    return Syntax(words, Phrases(build_phrases(words, tags, sentences), verb_classes))
