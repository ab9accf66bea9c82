"""The registered functions that the training configs use."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus, Example
from spacy.util import registry

from .annotation import SPANS_KEY, read_frames, supply_predicates
from .base import load_base
from .preparation import prepare


@registry.callbacks("spacy_dcpt.keep_base.v1")
def keep_base(base: str) -> Callable[[Language], None]:
    """Give a pipeline of sourced components its source's segmenter and vectors, and prepare it."""

    def before_init(nlp: Language) -> None:
        source = load_base(base)
        nlp.vocab.from_bytes(source.vocab.to_bytes())
        nlp.tokenizer.from_bytes(source.tokenizer.to_bytes())  # type: ignore[union-attr]
        prepare(nlp)

    return before_init


def unlabelled(doc: Doc, *, given_predicates: bool, spans_key: str = SPANS_KEY) -> Doc:
    """A copy of a corpus's Doc with its syntax but not its frames, or only their predicates."""
    copy = doc.copy()
    copy.spans.pop(spans_key, None)
    if given_predicates:
        frames = read_frames(doc, spans_key)
        supply_predicates(copy, [(frame.start, frame.end, frame.kind) for frame in frames])
    return copy


@registry.readers("spacy_dcpt.ParsedCorpus.v1")
def parsed_corpus(
    path: Path, given_predicates: bool = True
) -> Callable[[Language], Iterator[Example]]:
    """Examples that come with the corpus's own tokens and parses."""

    def read(nlp: Language) -> Iterator[Example]:
        for example in Corpus(path)(nlp):
            gold = example.reference
            yield Example(unlabelled(gold, given_predicates=given_predicates), gold)

    return read
