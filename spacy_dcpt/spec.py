"""A system's settings: the `system` block of a config, which its model file keeps."""

import configparser
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from thinc.api import Config, ConfigValidationError

from .errors import InputError
from .records import KINDS


class _Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)


class SvmSpec(_Spec):
    """Features alone give the linear kernel, a scheme alone the tree kernel, both the composite."""

    features: tuple[str, ...] = ()
    scheme: str | None = None
    C: float = Field(default=4.0, gt=0)
    decay: float = Field(default=0.5, alias="lambda", gt=0, le=1)
    alpha: float = Field(default=0.5, ge=0, le=1)
    # Rows whose margin is under this go no further.
    threshold: float = 0.0
    epochs: int = Field(default=12, gt=0)
    min_count: int = Field(default=1, gt=0)
    prune: float = Field(default=0.0, ge=0)

    @model_validator(mode="after")
    def _has_a_kernel(self) -> "SvmSpec":
        if not (self.features or self.scheme):
            raise ValueError("give features, a scheme or both")
        return self


class NetworkSpec(_Spec):
    """With the defaults, it only calibrates the margins."""

    features: tuple[str, ...] = ()
    # Columns that number the word vectors that it reads, such as `p.vector`.
    vectors: tuple[str, ...] = ()
    hidden: int = Field(default=16, gt=0)
    epochs: int = Field(default=3, gt=0)
    penalty: float = Field(default=0.01, ge=0)
    # The least probability of a result.
    threshold: float = Field(default=0.0, ge=0, le=1)


class SystemSpec(_Spec):
    structure: str = "dependencies.v1"
    pruning: str = "family.v1"
    # What a candidate must share with an argument to be taken for it in training.
    match: Literal["head", "span"] = "head"
    # The kinds of predicate whose arguments are learned.
    kinds: tuple[Literal["verbal", "nominal"], ...] = KINDS  # type: ignore[assignment]
    # Learn arguments from the corpus's predicates alone, for use with supplied ones.
    given_predicates: bool = False
    # Also learn from these pipelines' parses of the same text.
    other_parsers: tuple[str, ...] = ()
    folds: int = Field(default=3, ge=2)
    # A folder of frame files to take verb classes from, in place of the training data.
    frame_files: str | None = None
    frame_encoding: str = "utf-8"

    repair: SvmSpec | None = None
    predicates: SvmSpec = SvmSpec(features=("predicates.v1",))
    predicate_network: NetworkSpec = NetworkSpec(threshold=0.5)
    support: SvmSpec = SvmSpec(features=("support.v1",))
    support_network: NetworkSpec = NetworkSpec(threshold=0.4)
    screen: SvmSpec | None = None
    identify: SvmSpec
    # Without these two, a candidate keeps the span that the pruning gave it.
    first_word: SvmSpec | None = None
    last_word: SvmSpec | None = None
    # How far a span's edges may score under its head's best.
    beam: float = Field(default=1.2, ge=0)
    classify: SvmSpec
    # Whether the network also sees a candidate's rivals, and has the last word on its role.
    rerank: bool = False
    network: NetworkSpec = NetworkSpec()
    # Trained only if some word has more than one sense in the corpus.
    sense: SvmSpec = SvmSpec(features=("sense.v1",))

    @model_validator(mode="after")
    def _both_edges(self) -> "SystemSpec":
        if bool(self.first_word) != bool(self.last_word):
            raise ValueError("give both first_word and last_word, or neither")
        return self


def read_system(path: Path, overrides: dict[str, Any] | None = None) -> SystemSpec:
    """The `[system]` of a config file. `overrides` has dotted keys, such as `identify.C`."""
    try:
        settings = Config().from_str(path.read_text("utf-8-sig"))["system"]
        for key, value in (overrides or {}).items():
            *sections, name = key.split(".")
            section = settings
            for each in sections:
                section = section.setdefault(each, {})
            section[name] = value
        return SystemSpec(**settings)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise InputError(path, None, "; ".join(faults)) from None
    except KeyError:
        raise InputError(path, None, "no [system] section. See configs/systems/.") from None
    except (ConfigValidationError, configparser.Error, UnicodeDecodeError) as error:
        raise InputError(path, None, " ".join(str(error).split())) from None
