import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_dcpt.kernel.fragments import fragment_trees, fragments
from spacy_dcpt.kernel.trees import Forest, Tree, subset_tree_kernel

GRAM = json.loads((Path(__file__).parents[1] / "data" / "sst-gram.json").read_text("utf-8"))

# Few labels, so that productions recur within a tree and between trees.
words = st.builds(lambda tag, word: Tree(tag, (Tree(word),)), *map(st.sampled_from, ("NV", "xy")))
trees = st.recursive(
    words,
    lambda below: st.builds(
        Tree, st.sampled_from("AB"), st.lists(below, min_size=1, max_size=3).map(tuple)
    ),
    max_leaves=6,
)


def vector(tree, decay, length=0.0):
    found, total = fragments(Forest.pack([tree]), decay, length), Counter()
    for key, value in zip(found.keys.tolist(), found.values.tolist(), strict=True):
        total[key] += value
    return total


def dot(first, second):
    return sum(value * second[key] for key, value in first.items())


def test_recursive_kernel_equals_svm_light_tk():
    parsed = [Tree.parse(tree) for tree in GRAM["trees"]]
    gram = [[subset_tree_kernel(a, b, 0.5) for b in parsed] for a in parsed]
    np.testing.assert_allclose(gram, GRAM["gram"], rtol=1e-5)


def test_kernel_of_a_toy_by_hand():
    # Two words, 0.5 each, and the root: 0.5 * (1 + 0.5) * (1 + 0.5).
    tree = Tree.parse("(S (N x) (V y))")
    assert subset_tree_kernel(tree, tree, 0.5) == 2.125


@given(trees, trees, st.sampled_from([0.3, 0.5, 1.0]))
def test_fragment_products_equal_the_recursive_kernel(first, second, decay):
    expected = subset_tree_kernel(first, second, decay)
    assert dot(vector(first, decay), vector(second, decay)) == pytest.approx(expected, rel=1e-5)


@given(trees)
def test_the_norm_counts_repeated_fragments(tree):
    normalised = vector(tree, 0.5, length=1.0)
    assert dot(normalised, normalised) == pytest.approx(1, rel=1e-5)


@given(trees)
def test_fragment_trees_name_the_keys(tree):
    keys = fragments(Forest.pack([tree]), 0.5).keys.tolist()
    pairs = set(zip(keys, fragment_trees(tree), strict=True))
    assert len(pairs) == len(set(keys)) == len({fragment for _, fragment in pairs})


def test_a_whole_sentence_is_refused():
    with pytest.raises(ValueError, match="fragments"):
        fragments(Forest.pack([Tree.parse(tree) for tree in GRAM["trees"]]), 0.5)
