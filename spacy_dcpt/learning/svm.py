"""A kernel SVM stored as a table from term to weights, whatever its number of support vectors."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..compiled import Array, compiled, prefetch
from ..kernel.composite import Terms
from ..kernel.table import KeyTable, find_rows, shorten
from .solver import Problem, solve

_FIT_ROWS = 50_000
# With fewer rows than this, asking for weights a few rows ahead is not early enough.
_FEW = 64


class Lesson(NamedTuple):
    """What to learn for each row."""

    labels: Array  # a class from 1; 0 for none of them; -1 for a row to score but not learn from
    classes: int
    folds: Array


@compiled
def _margins(
    feature_keys: Array, feature_value: float, bounds: Array, fragment_keys: Array, values: Array,
    slots: Array, weights: Array, step: float, bias: Array,
) -> Array:  # fmt: skip
    features, fragments = find_rows(slots, feature_keys), find_rows(slots, fragment_keys)
    rows, classes = len(bounds) - 1, len(bias)
    sums, out = np.zeros((rows, classes), np.int32), np.zeros((rows, classes), np.float32)
    if rows < _FEW:
        for term in features.ravel():
            prefetch(weights, term * classes)
    for terms in features:
        if classes == 1:
            for row in range(rows):
                sums[row, 0] += weights[np.uint32(terms[row]), 0]
            continue
        for row in range(rows):
            prefetch(weights, terms[min(row + 16, rows - 1)] * classes)
            term = np.uint64(terms[row])
            for c in range(classes):
                sums[row, c] += weights[term, c]
    for row in range(rows):
        for i in range(bounds[row], bounds[row + 1]):
            prefetch(weights, fragments[min(i + 16, len(fragments) - 1)] * classes)
            term, value = np.uint64(fragments[i]), values[i]
            for c in range(classes if term else 0):
                out[row, c] += value * weights[term, c]
        for c in range(classes):
            out[row, c] = (out[row, c] + feature_value * sums[row, c]) * step + bias[c]
    return out


@dataclass(frozen=True)
class Svm:
    """One-versus-rest SVMs that share their terms."""

    table: KeyTable
    weights: Array  # (terms + 1, classes), in multiples of `step`; row 0 is zero
    step: float
    bias: Array

    def margins(self, terms: Terms) -> Array:
        """The decision values, with shape (rows, classes)."""
        return _margins(*terms, self.table.slots, self.weights, self.step, self.bias)


def quantised(table: KeyTable, weights: Array, bias: Array, step: float = 0.0) -> Svm:
    """Weights in 16 bits, or given a `step`, in 8 bits and multiples of at least that."""
    kind = np.int8 if step else np.int16
    step = max(step, float(abs(weights).max()) / np.iinfo(kind).max) or 1.0
    return Svm(table, np.rint(weights / step).astype(kind), step, bias)


def _pruned(svm: Svm, least: float) -> Svm:
    keep = abs(svm.weights).max(1) >= max(least / svm.step, 1)
    keep[0] = True
    return Svm(KeyTable(svm.table.keys[keep[1:]]), svm.weights[keep], svm.step, svm.bias)


def _frequent_keys(parts: Iterator[Terms], min_count: int) -> Array:
    keys = []
    for terms in parts:
        found = np.concatenate([terms.features.ravel(), terms.fragments])
        distinct, count = np.unique_counts(shorten(found))
        keys.append(np.repeat(distinct, np.minimum(count, min_count)))
    distinct, count = np.unique_counts(np.concatenate(keys))
    return distinct[count >= min_count]


def make_problem(parts: list[Terms], labels: Array) -> Problem:
    sizes = np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])
    return Problem(
        np.ascontiguousarray(np.concatenate([part.features.T for part in parts])),
        parts[0].feature_value,
        np.cumsum(sizes),
        np.concatenate([part.fragments for part in parts]),
        np.concatenate([part.fragment_values for part in parts]),
        labels,
    )


def fit_svm(
    terms_of: Callable[[Array], Terms],
    lesson: Lesson,
    *,
    cost: float,
    epochs: int,
    min_count: int = 1,
    prune: float = 0.0,
    seed: int = 0,
) -> tuple[Svm, Array]:
    """An SVM fitted to the lesson, and each row's margins from an SVM that did not see its fold.

    `terms_of` gives the terms of the rows with the given indices. Terms that occur less than
    `min_count` times are left out. A term whose weights all stay under `prune` is dropped
    afterwards, and the others are rounded to half of that.
    """

    def parts(rows: Array) -> Iterator[Terms]:
        return map(terms_of, np.array_split(rows, len(rows) // _FIT_ROWS + 1))

    taught = np.flatnonzero(lesson.labels >= 0)
    table = KeyTable(_frequent_keys(parts(taught), min_count))
    problem = make_problem([part.numbered(table) for part in parts(taught)], lesson.labels[taught])
    shape = (table.size + 1, lesson.classes)

    def fit(left_out: int) -> Svm:
        rows = np.flatnonzero(lesson.folds[taught] != left_out)
        weights, bias, _ = solve(problem, rows, shape, cost, epochs, seed)
        return _pruned(quantised(table, weights, bias, prune / 2), prune)

    held_out = np.empty((len(lesson.labels), lesson.classes), np.float32)

    def fit_fold(fold: int) -> None:
        rows, svm = np.flatnonzero(lesson.folds == fold), fit(fold)
        held_out[rows] = np.concatenate([svm.margins(part) for part in parts(rows)])

    with ThreadPoolExecutor(2) as pool:
        whole = pool.submit(fit, -1)
        list(pool.map(fit_fold, np.unique(lesson.folds)))
    return whole.result(), held_out
