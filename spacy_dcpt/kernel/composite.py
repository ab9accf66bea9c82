"""The composite kernel, alpha * linear + (1 - alpha) * tree, with each part normalised."""

from typing import NamedTuple

import numpy as np

from ..compiled import Array
from .fragments import Fragments, fragments
from .table import KeyTable
from .trees import Forest

_NO_FRAGMENTS = np.empty(0, np.int64), np.empty(0, np.float32)


class Terms(NamedTuple):
    """Rows as vectors whose dot product is the kernel. Terms are keys, or rows of a table."""

    features: Array  # (templates, rows)
    feature_value: float
    bounds: Array  # (rows + 1,), into the next two
    fragments: Array
    fragment_values: Array

    def numbered(self, table: KeyTable) -> "Terms":
        features, value, bounds, keys, values = self
        return Terms(table.find(features), value, bounds, table.find(keys), values)


def composite_terms(features: Array, forest: Forest | None, alpha: float, decay: float) -> Terms:
    """Join template keys and trees. With only one of the two, it has all the weight."""
    templates, rows = features.shape
    if forest is None:
        alpha, trees = 1.0, Fragments(np.zeros(rows + 1, np.int64), *_NO_FRAGMENTS)
    else:
        alpha = alpha if templates else 0.0
        trees = fragments(forest, decay, (1 - alpha) ** 0.5)
    return Terms(features, (alpha / max(templates, 1)) ** 0.5, *trees)
