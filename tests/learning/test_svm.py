from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

from spacy_dcpt import parts
from spacy_dcpt.judges import Classifier, feature_keys, templates_of
from spacy_dcpt.kernel.trees import subset_tree_kernel
from spacy_dcpt.learning.svm import Lesson
from spacy_dcpt.parses import read_batch
from spacy_dcpt.spec import SvmSpec
from spacy_dcpt.stages.candidates import family
from spacy_dcpt.syntax.lexicon import build_lexicon
from spacy_dcpt.syntax.tokens import read_tokens
from spacy_dcpt.syntax.words import Syntax, build_words

CORPUS = Path(__file__).parents[2] / "assets" / "corpus" / "train" / "news-01.txt"
TRAINED, ROWS = 200, 260


@pytest.fixture(scope="module")
def problem(base):
    texts = [block.splitlines()[0] for block in CORPUS.read_text("utf-8").split("\n\n")[:12]]
    tokens = read_tokens(read_batch(list(base.pipe(texts))).parse)
    syntax = Syntax(build_words(tokens, build_lexicon({}, {}, np.empty((0, 0)))))
    rows = family(syntax, np.arange(1, len(syntax.words), 5))[:ROWS].copy()
    # Three classes that the kernel can nearly learn, and one label in ten wrong.
    labels = rows["position"] + (rows["distance"] < 3)
    labels[::10] = 0
    return syntax, rows, labels


def gram_matrix(spec, syntax, rows):
    class Names(dict):
        def __missing__(self, label):
            return str(label)

    grams = []
    if spec.features:
        keys = feature_keys(spec, templates_of(spec), syntax, rows)
        grams.append((keys[:, :, None] == keys[:, None, :]).mean(0))
    if spec.scheme:
        forest = parts.schemes[spec.scheme](syntax, rows)
        trees = [forest.tree(i, Names()) for i in range(len(rows))]
        gram = np.zeros((len(rows), len(rows)))
        for i, j in zip(*np.triu_indices(len(rows)), strict=True):
            gram[i, j] = gram[j, i] = subset_tree_kernel(trees[i], trees[j], spec.decay)
        grams.append(gram / np.sqrt(np.outer(gram.diagonal(), gram.diagonal())))
    return spec.alpha * grams[0] + (1 - spec.alpha) * grams[-1]


@pytest.mark.parametrize(
    "kernel",
    [
        {"features": ["table1.v1"]},
        {"scheme": "spt.v1"},
        {"features": ["table1.v1"], "scheme": "h-sv-spt.v1", "alpha": 0.3, "lambda": 0.4},
    ],
    ids=["linear", "tree", "composite"],
)
def test_scores_are_those_of_a_kernel_svm(problem, kernel):
    syntax, rows, labels = problem
    spec = SvmSpec(**kernel, epochs=2000)
    lesson = Lesson(labels[:TRAINED], 2, np.arange(TRAINED) % 2)
    classifier, _ = Classifier.fit(spec, syntax, rows[:TRAINED], lesson, seed=0)
    gram = gram_matrix(spec, syntax, rows)
    for column, margins in enumerate(classifier.margins(syntax, rows).T, 1):
        svc = SVC(kernel="precomputed", C=spec.C, tol=1e-5)
        svc.fit(gram[:TRAINED, :TRAINED], labels[:TRAINED] == column)
        np.testing.assert_allclose(margins, svc.decision_function(gram[:, :TRAINED]), atol=0.01)


def test_held_out_margins_do_not_see_their_own_labels(problem):
    syntax, rows, labels = problem
    spec, folds = SvmSpec(features=["table1.v1"]), np.arange(ROWS) % 2
    flipped = np.where(folds == 0, 2 - labels, labels)
    first, second = (
        Classifier.fit(spec, syntax, rows, Lesson(each, 2, folds), seed=0)[1]
        for each in (labels, flipped)
    )
    np.testing.assert_array_equal(first[folds == 0], second[folds == 0])
    assert abs(first - second)[folds == 1].max() > 1
