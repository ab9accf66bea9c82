"""A whole pipeline in one call."""

from pathlib import Path

from spacy.language import Language

from .base import DEFAULT_BASE, load_base
from .component import FACTORY, Labeler
from .errors import DcptError
from .preparation import prepare


def load(name: str | Path = DEFAULT_BASE) -> Language:
    """A base pipeline, prepared and with `dcpt_srl` added, or a trained one that already has it.

    `name` is an installed pipeline or a folder. The default is fetched once if it is not installed.
    """
    nlp = load_base(name)
    if "parser" in nlp.pipe_factories.values():
        prepare(nlp)
    if FACTORY not in nlp.pipe_factories.values():
        nlp.add_pipe(FACTORY)
    return nlp


def labeler_of(nlp: Language) -> Labeler:
    """The pipeline's first `dcpt_srl`, whatever its name."""
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, Labeler):
            return pipe
    raise DcptError(f"The pipeline has no {FACTORY}. Add it, or call spacy_dcpt.load().")
