"""Dual coordinate descent for the hinge-loss SVM (Hsieh et al. 2008).

This is liblinear's method. It is written out because one pass here fits every one-versus-rest
class, and every fold reads the same 4-byte term numbers, where `LinearSVC` copies the rows at
16 bytes a term for each fit and walks them once for each class.
"""

from typing import NamedTuple

import numpy as np

from ..compiled import Array, compiled


class Problem(NamedTuple):
    """Numbered kernel terms, a row at a time. Term 0 is one that the model does not keep."""

    features: Array  # (rows, templates)
    feature_value: float
    bounds: Array
    fragments: Array
    fragment_values: Array
    labels: Array  # a class from 1, or 0 for none of them


@compiled
def _epoch(
    features: Array, feature_value: float, bounds: Array, fragments: Array, values: Array,
    labels: Array, order: Array, cost: float, duals: Array, weights: Array, bias: Array,
    steps: Array, active: Array,
) -> float:  # fmt: skip
    classes, worst = len(bias), 0.0
    unit = np.float32(feature_value)
    for row in order:
        for c in range(classes):
            steps[c] = bias[c]
        for term in features[row]:
            for c in range(classes):
                steps[c] += unit * weights[term, c]
        for i in range(bounds[row], bounds[row + 1]):
            for c in range(classes):
                steps[c] += values[i] * weights[fragments[i], c]
        moved, active[row] = False, False
        for c in range(classes):
            sign = 1.0 if labels[row] == c + 1 else -1.0
            gradient = sign * steps[c] - 1
            # A normalised row has length 1, and the bias adds `_BIAS` to its square.
            dual = np.float32(min(max(duals[row, c] - gradient / (1 + _BIAS), 0.0), cost))
            change = dual - duals[row, c]
            duals[row, c], steps[c] = dual, sign * change
            bias[c] += _BIAS * steps[c]
            moved |= change != 0
            active[row] |= gradient < 0.3 if dual == 0 else (dual < cost or gradient > -0.3)
            worst = max(worst, abs(change))
        if moved:
            for term in features[row]:
                for c in range(classes if term else 0):
                    weights[term, c] += unit * steps[c]
            for i in range(bounds[row], bounds[row + 1]):
                for c in range(classes if fragments[i] else 0):
                    weights[fragments[i], c] += values[i] * steps[c]
    return worst


_BIAS = 0.05
_TOLERANCE = 1e-4
# Rows far from the margin are visited only in every so many epochs.
_FULL_EVERY = 4


def solve(
    problem: Problem, rows: Array, shape: tuple[int, int], cost: float, epochs: int, seed: int
) -> tuple[Array, Array, Array]:
    """Weights of `shape` (terms, classes), biases and duals, fitted to some rows of a problem."""
    random = np.random.default_rng(seed)
    weights, bias = np.zeros(shape, np.float32), np.zeros(shape[1], np.float32)
    duals = np.zeros((len(problem.labels), shape[1]), np.float32)
    steps, active = np.empty_like(bias), np.ones(len(problem.labels), np.bool_)
    for epoch in range(epochs):
        full = epoch % _FULL_EVERY == 0
        order = random.permutation(rows if full else rows[active[rows]])
        if full:
            # The bias is penalised for moving from where it last stood, not from 0, so in the
            # limit it is free, as in a kernel SVM: the method of multipliers.
            positive = problem.labels[rows, None] == np.arange(1, shape[1] + 1)
            imbalance = np.where(positive, duals[rows], -duals[rows]).sum(0)
            bias += _BIAS * imbalance
        change = _epoch(*problem, order, cost, duals, weights, bias, steps, active)
        if full and max(change, abs(imbalance).max()) < _TOLERANCE:
            break
    return weights, bias, duals
