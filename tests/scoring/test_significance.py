from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from spacy_dcpt.scoring import bootstrap_interval, f1, shuffle_test


def test_shuffling_approaches_the_exact_test():
    a = np.array([[2, 3, 3], [2, 3, 3], [1, 1, 2], [4, 4, 4], [0, 2, 1], [3, 3, 3], [1, 1, 1]])
    b = np.array([[1, 3, 3], [1, 3, 3], [1, 2, 2], [2, 4, 4], [1, 1, 1], [2, 2, 3], [1, 1, 1]])
    gaps = []
    for swaps in product([False, True], repeat=len(a)):
        swapped = np.array(swaps)[:, None]
        gaps.append(abs(f1(np.where(swapped, b, a).sum(0)) - f1(np.where(swapped, a, b).sum(0))))
    exact = np.mean(np.array(gaps) >= gaps[0] - 1e-12)
    assert 0.05 < exact < 0.5
    assert shuffle_test(a, b, 50_000) == pytest.approx(exact, abs=0.01)
    assert shuffle_test(a, a) == 1


def test_the_interval_of_a_proportion_is_the_binomial_one():
    counts = np.array([[1, 1, 1]] * 300 + [[0, 1, 1]] * 100)
    expected = np.array(binom.interval(0.95, 400, 0.75)) / 400
    assert bootstrap_interval(counts) == pytest.approx(expected, abs=0.004)
