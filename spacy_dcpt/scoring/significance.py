"""How sure a score is. Both functions take a row of a Tally: counts of shape (documents, 3)."""

import numpy as np

from .tally import f1

_BATCH = 1 << 21


def _batches(rounds: int, width: int) -> list[int]:
    size = max(_BATCH // max(width, 1), 1)
    return [min(size, rounds - done) for done in range(0, rounds, size)]


def shuffle_test(a: np.ndarray, b: np.ndarray, rounds: int = 10_000, seed: int = 0) -> float:
    """The two-sided p-value of the difference in F1, by stratified shuffling.

    Each round swaps the two systems' results for each document with probability one half.
    """
    random = np.random.default_rng(seed)
    # Documents with the same difference are interchangeable: only how many of them swap matters.
    moves, sizes = np.unique(b - a, axis=0, return_counts=True)
    first, second = a.sum(axis=0), b.sum(axis=0)
    observed, as_large = abs(f1(first) - f1(second)), 0
    for size in _batches(rounds, len(moves)):
        moved = random.binomial(sizes, 0.5, (size, len(sizes))) @ moves
        as_large += int((abs(f1(first + moved) - f1(second - moved)) >= observed - 1e-12).sum())
    return (as_large + 1) / (rounds + 1)


def bootstrap_interval(
    counts: np.ndarray, level: float = 0.95, rounds: int = 10_000, seed: int = 0
) -> tuple[float, float]:
    """The percentile interval of F1 when documents are drawn with replacement."""
    if not len(counts):
        return 0.0, 0.0
    random = np.random.default_rng(seed)
    outcomes, sizes = np.unique(counts, axis=0, return_counts=True)
    samples = [
        f1(random.multinomial(len(counts), sizes / len(counts), size) @ outcomes)
        for size in _batches(rounds, len(outcomes))
    ]
    low, high = np.quantile(np.concatenate(samples), [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)
