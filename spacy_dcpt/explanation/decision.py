"""One SVM's margin for one row, as the sum of its terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .. import parts
from ..compiled import Array
from ..judges import Classifier, kernel_terms
from ..kernel.fragments import fragment_trees
from ..kernel.trees import Tree
from ..syntax.words import Syntax
from .naming import Names, feature_names


class Term(NamedTuple):
    """A feature or a fragment, and what it adds to the margin."""

    name: str
    weight: float


@dataclass(frozen=True)
class Decision:
    """`margin` is `bias` plus the weights of all features and fragments, heaviest first."""

    margin: float
    bias: float
    features: tuple[Term, ...]
    fragments: tuple[Term, ...]
    tree: Tree | None
    # The margins of the other roles, best first.
    rivals: tuple[Term, ...]


def _terms(names: Iterable[str], weights: Array) -> tuple[Term, ...]:
    totals: dict[str, float] = defaultdict(float)
    for name, weight in zip(names, weights.tolist(), strict=True):
        totals[name] += weight
    return tuple(sorted(map(Term._make, totals.items()), key=lambda term: -abs(term.weight)))


def take_apart(
    classifier: Classifier,
    syntax: Syntax,
    rows: Array,
    names: Names,
    classes: Sequence[str] = ("",),
    chosen: str = "",
) -> Decision:
    """The decision on the only one of `rows`, for the `chosen` one of the SVM's `classes`."""
    spec, templates, svm = classifier.spec, classifier.templates, classifier.svm
    index, margins = classes.index(chosen), classifier.margins(syntax, rows)[0].tolist()
    terms = kernel_terms(spec, templates, syntax, rows).numbered(svm.table)
    tree = parts.schemes[spec.scheme](syntax, rows).tree(0, names) if spec.scheme else None
    for make in {parts.features[name].columns for name in spec.features}:
        rows = make(syntax, rows) if make else rows
    weights = svm.weights[:, index]
    rivals = (Term(*each) for each in zip(classes, margins, strict=True) if each[0] != chosen)
    return Decision(
        margin=margins[index],
        bias=float(svm.bias[index]),
        features=_terms(
            feature_names(templates, rows[0], syntax.words, names),
            weights[terms.features[:, 0]] * (svm.step * terms.feature_value),
        ),
        fragments=_terms(
            map(str, fragment_trees(tree) if tree else ()),
            weights[terms.fragments] * svm.step * terms.fragment_values,
        ),
        tree=tree,
        rivals=tuple(sorted(rivals, key=lambda rival: -rival.weight)),
    )
