"""The parts that a config picks by name. Stored models rely on a name keeping its meaning."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from .compiled import Array
from .constituents import with_phrases
from .errors import DcptError
from .features import FeatureSet, arguments, dpt, predicates, senses, sun2010, table1
from .kernel.trees import Forest
from .parses import Batch
from .spec import SystemSpec
from .stages import candidates
from .stages.prunings import CCommand, family_heads
from .syntax import dcpt
from .syntax.words import Syntax

_Part = TypeVar("_Part")


class Registry(dict[str, _Part], Generic[_Part]):
    """Assign to a new name to register a part of your own."""

    def __init__(self, what: str, parts: dict[str, _Part]) -> None:
        super().__init__(parts)
        self.what = what

    def __missing__(self, name: str) -> _Part:
        raise DcptError(f"There is no {self.what} named {name!r}. Choose from {', '.join(self)}.")


def _dependencies(batch: Batch, words: Array, verb_classes: Mapping[int, str]) -> Syntax:
    return Syntax(words)


structures: Registry[Callable[[Batch, Array, Mapping[int, str]], Syntax]] = Registry(
    "structure", {"dependencies.v1": _dependencies, "constituents.v1": with_phrases}
)

prunings: Registry[Callable[[Syntax, Array], Array]] = Registry(
    "pruning",
    {
        "family.v1": candidates.family,
        "wide.v1": candidates.wide,
        "family-heads.v1": family_heads,
        "c-command.v1": CCommand(),
        "c-command-de.v1": CCommand(under_de=True),
    },
)

schemes: Registry[Callable[[Syntax, Array], Forest]] = Registry(
    "scheme",
    {
        "spt.v1": dcpt.Scheme(),
        "sv-spt.v1": dcpt.Scheme(support=True),
        "h-spt.v1": dcpt.Scheme(governor=True),
        "h-sv-spt.v1": dcpt.Scheme(support=True, governor=True),
        "dw.v1": dcpt.Scheme(style=dcpt.DW),
        "gr.v1": dcpt.Scheme(style=dcpt.GR),
        "grw.v1": dcpt.Scheme(style=dcpt.GRW),
    },
)

features: Registry[FeatureSet] = Registry(
    "feature set",
    table1.SETS | predicates.SETS | arguments.SETS | dpt.SETS | sun2010.SETS | senses.SETS,
)


def check(spec: SystemSpec) -> None:
    """Refuse a name that is not registered, before any time is spent on training."""
    wanted: list[tuple[Registry[Any], str]] = [
        (structures, spec.structure),
        (prunings, spec.pruning),
    ]
    for _, stage in spec:
        wanted += [(features, name) for name in getattr(stage, "features", ())]
        wanted += [(schemes, stage.scheme)] if getattr(stage, "scheme", None) else []
    for registry, name in wanted:
        _ = registry[name]
