"""A trained system."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .compiled import Array
from .judges import Calibrator, Classifier
from .spec import SystemSpec
from .syntax.lexicon import Lexicon


@dataclass(frozen=True)
class Model:
    spec: SystemSpec
    lexicon: Lexicon
    # The label scheme of the parser that it was trained on.
    tags: tuple[str, ...]
    relations: tuple[str, ...]
    roles: tuple[str, ...]
    # The roles of which a frame has at most one.
    single_roles: tuple[str, ...]
    # Whether `tags` and `relations` are all that its parser has, or only those its corpus showed.
    closed_scheme: bool
    # By hashed word. Empty if the system reads no verb classes, or the corpus has no senses.
    verb_classes: dict[int, str] = field(default_factory=dict)
    senses: dict[int, list[str]] = field(default_factory=dict)
    # By stage.
    classifiers: dict[str, Classifier] = field(default_factory=dict)
    calibrators: dict[str, Calibrator] = field(default_factory=dict)

    @cached_property
    def is_single(self) -> Array:
        return np.isin(self.roles, self.single_roles)

    @cached_property
    def known_tags(self) -> set[str]:
        return {*self.tags, "", "_SP"}

    @cached_property
    def known_relations(self) -> set[str]:
        return {*self.relations, ""}
