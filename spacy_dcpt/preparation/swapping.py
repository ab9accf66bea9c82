"""The two components round the parser: one swaps a Doc for its twin, the other swaps it back."""

import numpy as np
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.symbols import SPACE, SYM
from spacy.tokens import Doc, Span

from .tokenizer import TWIN_WORDS
from .twin import is_blank

SWAP, RESTORE = "dcpt_twin", "dcpt_restore"
_ORIGINAL = "dcpt_original"
_COPIED = [HEAD, DEP, TAG, POS, MORPH, LEMMA]


@Language.component(SWAP)
def swap(doc: Doc) -> Doc:
    twins = doc.user_data.pop(TWIN_WORDS, None)
    # A component that retokenised before this one has left the twin's words out of step.
    if twins is None or len(twins) != len(doc) or not any(twins):
        return doc
    kept = [i for i, word in enumerate(twins) if word]
    twin = Doc(doc.vocab, words=[twins[i] for i in kept], spaces=[False] * len(kept))
    preset = [SENT_START, ENT_IOB, ENT_TYPE]
    twin.from_array(preset, doc.to_array(preset)[kept])  # type: ignore[arg-type]
    twin.user_data[_ORIGINAL] = (doc, kept)
    # `nlp.pipe(as_tuples=True)` carries each text's context here.
    twin._context = doc._context  # type: ignore[attr-defined]
    return twin


@Language.component(RESTORE)
def restore(twin: Doc) -> Doc:
    if _ORIGINAL not in twin.user_data:
        return twin
    doc, kept = twin.user_data.pop(_ORIGINAL)
    places, strings = np.array(kept), doc.vocab.strings
    # A blank hangs on the word before it, or on the first word.
    hosts = np.maximum(np.searchsorted(places, np.arange(len(doc)), "right") - 1, 0)
    parsed = twin.to_array(_COPIED)
    heads = places[hosts]
    heads[places] = places[np.arange(len(twin)) + parsed[:, 0].view(np.int64)]
    copied = np.zeros((len(doc), len(_COPIED)), np.uint64)
    for blank in np.flatnonzero(places[hosts] != np.arange(len(doc))).tolist():
        tag, pos = ("_SP", SPACE) if doc[blank].is_space else ("X", SYM)
        copied[blank, 1:4] = strings.add("dep"), strings.add(tag), pos
    copied[places] = parsed
    copied[:, 0] = (heads - np.arange(len(doc))).view(np.uint64)
    doc.from_array(_COPIED, copied)
    for place, token in zip(kept, twin, strict=True):
        if token.orth != doc[place].orth:
            doc[place].norm_ = _aligned(doc[place].text, token.text)

    def moved(span: Span) -> Span:
        start, end = kept[span.start], kept[span.end - 1] + 1
        return Span(doc, start, end, span.label, kb_id=span.kb_id, span_id=span.id)

    if twin.has_annotation("ENT_IOB"):
        doc.set_ents([moved(span) for span in twin.ents])
    for key, group in twin.spans.items():
        doc.spans[key] = [moved(span) for span in group]
    if twin.tensor.size:
        doc.tensor = twin.tensor[hosts]
    doc.cats.update(twin.cats)
    doc.user_data.update(twin.user_data)
    return doc


def _aligned(original: str, word: str) -> str:
    """The twin's word, with the original's blanks put back so that the two line up."""
    if len(original) == len(word):
        return word
    letters = iter(word)
    return "".join(char if is_blank(char) else next(letters, char) for char in original)
