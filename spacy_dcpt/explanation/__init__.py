"""Why an argument got its role: the SVMs' margins, taken apart term by term."""

from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Span

from ..annotation import Argument
from ..loading import labeler_of

if TYPE_CHECKING:
    from .report import Explanation


def explain(nlp: Language, argument: Argument | Span, top: int = 5) -> "Explanation":
    """Explain one of a frame's `arguments`, or its `support`, in a Doc that `nlp` labelled.

    The result prints as text and shows in Jupyter, with the `top` heaviest features and fragments.
    """
    from .replay import explain_span

    span = argument.span if isinstance(argument, Argument) else argument
    return explain_span(labeler_of(nlp).srl_model, span, top)
