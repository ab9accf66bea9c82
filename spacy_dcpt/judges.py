"""A stage's learners, each with the templates and trees through which it sees its rows."""

from dataclasses import dataclass

import numpy as np

from . import parts
from .compiled import Array
from .errors import DcptError
from .kernel.composite import Terms, composite_terms
from .kernel.templates import column_values, template_keys
from .learning.network import Network, fit_network
from .learning.svm import Lesson, Svm, fit_svm
from .spec import NetworkSpec, SvmSpec
from .syntax.words import Syntax

# Rows scored at a time, so that their keys stay in the processor's cache.
_ROWS = 4096


def templates_of(spec: SvmSpec | NetworkSpec) -> tuple[str, ...]:
    found = (template for name in spec.features for template in parts.features[name].templates)
    return tuple(dict.fromkeys(found))


def feature_keys(
    spec: SvmSpec | NetworkSpec, templates: tuple[str, ...], syntax: Syntax, rows: Array
) -> Array:
    make = None
    for name in spec.features:
        if own := parts.features[name].columns:
            if make and own != make:
                raise DcptError(f"The feature sets {spec.features} cannot be used together.")
            make = own
    rows = make(syntax, rows) if make else rows
    return template_keys(templates, rows, syntax.words)


def kernel_terms(spec: SvmSpec, templates: tuple[str, ...], syntax: Syntax, rows: Array) -> Terms:
    forest = parts.schemes[spec.scheme](syntax, rows) if spec.scheme else None
    return composite_terms(
        feature_keys(spec, templates, syntax, rows), forest, spec.alpha, spec.decay
    )


@dataclass(frozen=True)
class Classifier:
    spec: SvmSpec
    templates: tuple[str, ...]
    svm: Svm

    def margins(self, syntax: Syntax, rows: Array) -> Array:
        if len(rows) <= _ROWS:
            return self.svm.margins(kernel_terms(self.spec, self.templates, syntax, rows))
        starts = range(0, len(rows), _ROWS)
        return np.concatenate([self.margins(syntax, rows[i : i + _ROWS]) for i in starts])

    @classmethod
    def fit(
        cls, spec: SvmSpec, syntax: Syntax, rows: Array, lesson: Lesson, seed: int
    ) -> tuple["Classifier", Array]:
        """The classifier, and the rows' out-of-fold margins."""
        templates = templates_of(spec)
        svm, margins = fit_svm(
            lambda chosen: kernel_terms(spec, templates, syntax, rows.take(chosen)),
            lesson,
            cost=spec.C,
            epochs=spec.epochs,
            min_count=spec.min_count,
            prune=spec.prune,
            seed=seed,
        )
        return cls(spec, templates, svm), margins


def _with_vectors(
    spec: NetworkSpec, syntax: Syntax, rows: Array, evidence: list[Array], vectors: Array
) -> Array:
    if spec.vectors:
        numbers = column_values(spec.vectors, rows, syntax.words)
        evidence = [*evidence, *(vectors.take(numbers, axis=0) * np.float32(1 / 64))]
    return np.concatenate(evidence, axis=1, dtype=np.float32)


@dataclass(frozen=True)
class Calibrator:
    spec: NetworkSpec
    templates: tuple[str, ...]
    network: Network

    def probabilities(
        self, syntax: Syntax, rows: Array, evidence: list[Array], vectors: Array
    ) -> Array:
        return self.network.probabilities(
            _with_vectors(self.spec, syntax, rows, evidence, vectors),
            feature_keys(self.spec, self.templates, syntax, rows),
        )

    @classmethod
    def fit(
        cls, spec: NetworkSpec, syntax: Syntax, rows: Array, evidence: list[Array], vectors: Array,
        lesson: Lesson, seed: int,
    ) -> "Calibrator":  # fmt: skip
        templates = templates_of(spec)
        network = fit_network(
            _with_vectors(spec, syntax, rows, evidence, vectors),
            feature_keys(spec, templates, syntax, rows),
            lesson.labels,
            lesson.classes,
            hidden=spec.hidden,
            epochs=spec.epochs,
            penalty=spec.penalty,
            seed=seed,
        )
        return cls(spec, templates, network)
