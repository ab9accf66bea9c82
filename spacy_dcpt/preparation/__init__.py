"""Parsing a text's clean twin in its place, and handing back the user's own characters.

The tokenizer segments the twin and lays its words over the original. `dcpt_twin` then swaps the
Doc for the twin's, and `dcpt_restore` copies the parse back. Clean text passes through as it is.
"""

from spacy.language import Language

from ..errors import DcptError
from .swapping import RESTORE, SWAP
from .tokenizer import TOKENIZER, TwinTokenizer

_PARSING = {
    "tok2vec", "transformer", "curated_transformer", "tagger", "morphologizer", "parser", "senter",
    "attribute_ruler", "ner",
}  # fmt: skip


def prepare(nlp: Language) -> Language:
    """Make a pipeline handle Traditional characters, blanks and line breaks, in place."""
    if isinstance(nlp.tokenizer, TwinTokenizer):
        return nlp
    factories = [nlp.get_pipe_meta(name).factory for name in nlp.component_names]
    if "parser" not in factories:
        raise DcptError("prepare() needs a pipeline with a parser, such as zh_core_web_md.")
    first = min(i for i, factory in enumerate(factories) if factory in _PARSING)
    last = factories.index("parser")
    while last + 1 < len(factories) and factories[last + 1] in _PARSING:
        last += 1
    nlp.add_pipe(RESTORE, after=last)
    nlp.add_pipe(SWAP, before=first)
    nlp.tokenizer = TwinTokenizer(nlp.tokenizer)
    nlp.config["nlp"]["tokenizer"] = {
        "@tokenizers": TOKENIZER,
        "inner": nlp.config["nlp"]["tokenizer"],
    }
    return nlp
