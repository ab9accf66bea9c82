"""Feature sets: named lists of templates (see `kernel.templates`)."""

from collections.abc import Callable
from dataclasses import dataclass

from ..compiled import Array
from ..syntax.words import Syntax


@dataclass(frozen=True)
class FeatureSet:
    templates: tuple[str, ...]
    # Makes the records that the templates read, if the stage's own rows lack their columns.
    # The sets of one SVM must agree on it.
    columns: Callable[[Syntax, Array], Array] | None = None


def feature_set(templates: str) -> FeatureSet:
    return FeatureSet(tuple(templates.split()))
