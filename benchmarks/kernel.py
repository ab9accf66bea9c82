"""The table of fragments against summing the kernel over the support vectors.

    python benchmarks/kernel.py SENTENCES.txt

Fits the default identification SVM to the training split, and scores the same candidates both ways.
"""

import sys
import time
from pathlib import Path

import numpy as np
from scipy import sparse

from spacy_dcpt.base import load_base
from spacy_dcpt.compiled import Array
from spacy_dcpt.corpora import read_records
from spacy_dcpt.judges import kernel_terms
from spacy_dcpt.kernel.composite import Terms
from spacy_dcpt.kernel.table import KeyTable, shorten
from spacy_dcpt.labelling import start_walk
from spacy_dcpt.learning.solver import solve
from spacy_dcpt.learning.svm import make_problem, quantised
from spacy_dcpt.model_file import bundled
from spacy_dcpt.stages import gold
from spacy_dcpt.walk import Walk

TRAIN = Path(__file__).parents[1] / "assets" / "corpus" / "train"


def candidates(texts: list[str]) -> tuple[Walk, Array]:
    walk = start_walk(bundled(), list(load_base().pipe(texts)))
    walk.read()
    predicates = walk.find_predicates()
    walk.find_support(predicates)
    return walk, walk.screen(predicates)


def as_matrix(terms: Terms, width: int) -> sparse.csr_matrix:
    templates, rows = terms.features.shape
    values = np.full(terms.features.size, terms.feature_value)
    linear = (values, terms.features.T.ravel(), np.arange(rows + 1) * templates)
    tree = (terms.fragment_values, terms.fragments, terms.bounds)
    return sum(sparse.csr_matrix(part, (rows, width))[:, 1:] for part in (linear, tree))


def main(path: str) -> None:
    records = list(read_records(TRAIN, "notation"))
    model = bundled()
    spec, templates = model.spec.identify, model.classifiers["identify"].templates
    walk, rows = candidates([record.text for record in records])
    answers = gold.Answers.of([r.frames for r in records], walk.batch.origins, model.roles)
    labels = np.sign(
        gold.look_up(gold.argument_words(answers, walk.syntax.words), rows, ["h"], "role")
    )
    terms = kernel_terms(spec, templates, walk.syntax, rows)
    table = KeyTable(np.unique(shorten(np.append(terms.features, terms.fragments))))
    terms, width = terms.numbered(table), table.size + 1

    problem = make_problem([terms], labels)
    weights, bias, duals = solve(problem, np.arange(len(rows)), (width, 1), spec.C, spec.epochs, 0)
    svm, matrix, support = quantised(table, weights, bias), as_matrix(terms, width), duals[:, 0] > 0
    vectors, signed = matrix[support].T.tocsr(), (duals[:, 0] * (2 * labels - 1))[support]
    print(f"{len(rows):,} candidates, {support.sum():,} support vectors")

    walk, rows = candidates(Path(path).read_text("utf-8").splitlines())
    svm.margins(kernel_terms(spec, templates, walk.syntax, rows[:1]))  # Loads its compiled code.
    began = time.process_time()
    blocks = np.array_split(rows, len(rows) // 1024)
    fast = np.concatenate(
        [svm.margins(kernel_terms(spec, templates, walk.syntax, b)) for b in blocks]
    )
    by_table = (time.process_time() - began) / len(rows)

    # The quickest fair rival: each kernel value is one sparse dot product, with no recursion.
    began = time.process_time()
    sample = as_matrix(
        kernel_terms(spec, templates, walk.syntax, rows[:500]).numbered(table), width
    )
    slow = (sample @ vectors) @ signed + bias
    by_sum = (time.process_time() - began) / len(slow)
    differ = abs(slow - fast[:500, 0]).max()
    print(
        f"table {1e6 * by_table:.1f} us a candidate, sum {1e6 * by_sum:.0f} us: "
        f"{by_sum / by_table:.0f} times as fast; margins differ by {differ:.4f}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
