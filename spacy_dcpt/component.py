"""The `dcpt_srl` component.

spaCy imports this module whenever it builds any pipeline, so all that is heavy is imported late.
"""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from .annotation import SPANS_KEY, write_frames
from .errors import DcptError
from .records import KINDS, FrameRecord

if TYPE_CHECKING:
    from .model import Model

FACTORY = "dcpt_srl"


@Language.factory(
    FACTORY,
    requires=["token.tag", "token.dep", "token.head"],
    assigns=["doc.spans", "doc._.srl_frames"],
    default_config={"kinds": list(KINDS), "spans_key": SPANS_KEY},
    default_score_weights={
        "srl_f": 1.0,
        "srl_p": 0.0,
        "srl_r": 0.0,
        "srl_nominal_f": 0.0,
        "srl_verbal_f": 0.0,
        "srl_sup_f": 0.0,
        "srl_predicates_f": 0.0,
        "srl_per_type": None,
    },
)
def make_labeler(nlp: Language, name: str, kinds: list[str], spans_key: str) -> "Labeler":
    return Labeler(name, kinds=kinds, spans_key=spans_key)


@cache
def _bundled() -> "Model":
    from .model_file import bundled

    return bundled()


@cache
def _bundled_roles() -> tuple[str, ...]:
    with zipfile.ZipFile(Path(__file__).parent / "data" / "model.zip") as archive:
        return tuple(json.loads(archive.read("meta.json"))["roles"])


class Labeler(Pipe):
    """Writes frames onto parsed Docs, with the bundled model until it is given another."""

    def __init__(
        self, name: str = FACTORY, *, kinds: Sequence[str] = KINDS, spans_key: str = SPANS_KEY
    ) -> None:
        if not kinds or not set(kinds) <= set(KINDS):
            raise DcptError(f"kinds is {kinds!r}. Give a list of one or both of {KINDS}.")
        self.name, self.kinds, self.spans_key = name, tuple(kinds), spans_key
        self._model: Model | None = None

    # Not `model`, which spaCy probes for on every pipe, and takes for a Thinc model.
    @property
    def srl_model(self) -> "Model":
        return self._model or _bundled()

    @property
    def labels(self) -> tuple[str, ...]:
        return self._model.roles if self._model else _bundled_roles()

    def predict(self, docs: Sequence[Doc]) -> list[list[FrameRecord]]:
        return list(self._frames(docs))

    def _frames(self, docs: Sequence[Doc]) -> Iterator[list[FrameRecord]]:
        from .labelling import label

        return label(self.srl_model, docs, self.kinds)

    def set_annotations(self, docs: Sequence[Doc], found: Iterable[list[FrameRecord]]) -> None:
        for doc, frames in zip(docs, found, strict=True):
            write_frames(doc, frames, self.spans_key)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        stream = iter(stream)
        while docs := list(islice(stream, batch_size)):
            try:
                self.set_annotations(docs, self._frames(docs))
            except Exception:
                # One at a time, so that a handler that skips errors loses only the Doc at fault.
                yield from super().pipe(docs)
            else:
                yield from docs

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        from .scoring import score_examples

        scores = score_examples(examples, spans_key=self.spans_key)
        # The names under which `spacy evaluate --spans-key` prints scores.
        shown = ("p", "r", "f", "per_type")
        return scores | {f"spans_{self.spans_key}_{key}": scores[f"srl_{key}"] for key in shown}

    def initialize(  # type: ignore[override]
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language,
        system: str | None = None,
        overrides: dict[str, Any] | None = None,
        lexicon: str | None = None,
    ) -> None:
        """Fit the model, in one go. The settings are described in docs/training.md."""
        from .fitting import fit

        examples = list(get_examples())
        settings = (system, overrides or {}, lexicon)
        self._model = fit(nlp, self.name, self.spans_key, examples, *settings) or self._model

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        from . import model_file

        return model_file.to_bytes(self._model) if self._model else model_file.BUNDLED.read_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Labeler":
        from . import model_file

        self._model = model_file.load(io.BytesIO(data), f"The data given to {self.name}")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        from .model_file import FILE_NAME

        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, FILE_NAME).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Labeler":
        from . import model_file

        self._model = model_file.read(Path(path, model_file.FILE_NAME))
        return self
