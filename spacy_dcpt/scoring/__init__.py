"""Scores of predicted frames against gold ones, over character offsets."""

from .examples import score_examples
from .measures import MEASURES
from .significance import bootstrap_interval, shuffle_test
from .tally import ROWS, Tally, f1, tally

__all__ = [
    "MEASURES",
    "ROWS",
    "Tally",
    "bootstrap_interval",
    "f1",
    "score_examples",
    "shuffle_test",
    "tally",
]
