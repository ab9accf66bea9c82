"""A tokenizer that segments the twin, and returns a Doc of the original text."""

import re
from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from .twin import Twin, has_line_break, make_twin

TOKENIZER = "spacy_dcpt.TwinTokenizer.v1"
# In `user_data` until the swap: for each token, its word in the twin, or "" for a blank.
TWIN_WORDS = "dcpt_twin_words"

_SENTENCE_END = re.compile(r"[。！？]+(?=[^。！？”’）》】])")


def _overlay(text: str, twin: Twin, segmented: Doc) -> Doc:
    # Each token's text, whether a space follows, its twin, and whether it starts a sentence.
    tokens: list[list[Any]] = []

    def add_blanks(gap: str) -> None:
        if tokens and gap.startswith(" "):
            tokens[-1][1], gap = True, gap[1:]
        tokens.extend([run, False, "", None] for run in re.findall(r"\s+|\S+", gap))

    done = 0
    for token in segmented:
        start, end = twin.origins[token.idx], twin.origins[token.idx + len(token) - 1] + 1
        gap = text[done:start]
        if gap:
            add_blanks(gap)
        opens = token.is_sent_start or has_line_break(gap) or None
        tokens.append([text[start:end], False, token.text, opens])
        done = end
    add_blanks(text[done:])
    words, spaces, twins, starts = map(list, zip(*tokens, strict=True))
    doc = Doc(segmented.vocab, words=words, spaces=spaces, sent_starts=starts)
    doc.user_data[TWIN_WORDS] = twins
    return doc


class TwinTokenizer:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    def __call__(self, text: str) -> Doc:
        twin = make_twin(text)
        doc: Doc = self.inner(twin.text)
        for end in _SENTENCE_END.finditer(twin.text):
            first = doc.char_span(end.end(), end.end() + 1, alignment_mode="expand")
            if first and first.start_char >= end.end():
                first[0].is_sent_start = True
        return doc if twin.text == text else _overlay(text, twin, doc)

    def __getattr__(self, name: str) -> Any:
        """Saving, loading and the user dictionary are the inner tokenizer's.

        Not `initialize`, which would throw away a trained segmenter.
        """
        if name in ("inner", "initialize", "pipe") or name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.inner, name)


@registry.tokenizers(TOKENIZER)
def make_tokenizer(inner: Callable[[Language], Any]) -> Callable[[Language], TwinTokenizer]:
    return lambda nlp: TwinTokenizer(inner(nlp))
