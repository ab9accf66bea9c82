"""The scorer that `spacy train` and `spacy evaluate` call."""

from collections.abc import Iterable
from typing import Any

from spacy.training import Example

from ..annotation import SPANS_KEY
from ..corpora import record_from_doc
from ..records import NOMINAL, SUPPORT, VERBAL
from .tally import ROWS, tally

_REPORTED = {
    "srl_p": ("all", "p"),
    "srl_r": ("all", "r"),
    "srl_f": ("all", "f"),
    "srl_nominal_f": (NOMINAL, "f"),
    "srl_verbal_f": (VERBAL, "f"),
    "srl_sup_f": (SUPPORT, "f"),
    "srl_predicates_f": ("predicates", "f"),
}


def score_examples(
    examples: Iterable[Example], *, spans_key: str = SPANS_KEY, measure: str = "exact", **_: Any
) -> dict[str, Any]:
    """Scores from 0 to 1, over character offsets, so the two tokenisations may differ.

    A reference with no such span group was never labelled, and is left out.
    """
    gold, predicted = [], []
    for example in examples:
        key = spans_key if spans_key in example.reference.spans else SPANS_KEY
        if key in example.reference.spans:
            gold.append(record_from_doc(example.reference, key))
            predicted.append(record_from_doc(example.predicted, spans_key))
    if not gold:
        return dict.fromkeys([*_REPORTED, "srl_per_type"])
    table = tally(gold, predicted, measure).scores()
    roles = {role: {x: row[x] for x in "prf"} for role, row in table.items() if role not in ROWS}
    return {**{name: table[row][x] for name, (row, x) in _REPORTED.items()}, "srl_per_type": roles}
