"""A model on disk: a zip of `meta.json` and NumPy arrays. Nothing in it is pickled."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from .compiled import Array
from .errors import ModelError
from .judges import Calibrator, Classifier
from .kernel import hashing
from .kernel.table import KeyTable
from .learning.network import Network
from .learning.svm import Svm
from .model import Model
from .spec import SystemSpec
from .syntax.lexicon import DIMENSIONS, FIELDS, Lexicon

FORMAT = 1
FILE_NAME = "model.zip"
BUNDLED = Path(__file__).parent / "data" / FILE_NAME

_LABELS = ("tags", "relations", "roles", "single_roles")
_BY_WORD = ("verb_classes", "senses")
_LAYERS = ("inner", "inner_bias", "outer", "outer_bias")


def _packed(keys: Array) -> Array:
    """The steps between sorted keys, a plane for each byte, which deflates to half."""
    return np.diff(keys, prepend=0).astype("<i8").view(np.uint8).reshape(-1, 8).T.copy()


def _table(planes: Array) -> KeyTable:
    steps = planes.T.copy().view("<i8").ravel()
    return KeyTable(np.cumsum(steps, out=steps))


def to_bytes(model: Model) -> bytes:
    lexicon = model.lexicon
    arrays = {
        "lexicon.keys": _packed(lexicon.table.keys),
        "lexicon.entries": lexicon.entries,
        "lexicon.vectors": lexicon.vectors,
    }
    meta: dict[str, Any] = {
        "format": FORMAT,
        "hash": hashing.NAME,
        "system": model.spec.model_dump(by_alias=True),
        **{name: getattr(model, name) for name in _LABELS},
        "closed_scheme": model.closed_scheme,
        **{name: found for name in _BY_WORD if (found := getattr(model, name))},
        "classifiers": {},
        "calibrators": {},
    }
    for stage, classifier in model.classifiers.items():
        svm = classifier.svm
        meta["classifiers"][stage] = {"templates": classifier.templates, "step": svm.step}
        arrays[f"{stage}.keys"] = _packed(svm.table.keys)
        arrays[f"{stage}.weights"], arrays[f"{stage}.bias"] = svm.weights, svm.bias
    for stage, calibrator in model.calibrators.items():
        meta["calibrators"][stage] = {"templates": calibrator.templates}
        arrays[f"{stage}.keys"] = _packed(calibrator.network.table.keys)
        arrays |= {f"{stage}.{name}": getattr(calibrator.network, name) for name in _LAYERS}
    members = {"meta.json": json.dumps(meta, ensure_ascii=False, indent=1).encode()}
    for name, array in arrays.items():
        np.save(saved := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = saved.getvalue()
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so equal models are equal files.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _read(archive: zipfile.ZipFile, meta: dict[str, Any]) -> Model:
    def array(name: str, dtype: type | None, *shape: int | None) -> Array:
        """Without a `dtype`, it holds integers of any width."""
        # Compiled code checks no bounds, so every shape is checked here.
        with archive.open(f"{name}.npy") as member:
            found = np.lib.format.read_array(member, allow_pickle=False)
        if any(want not in (None, size) for want, size in zip(shape, found.shape, strict=True)):
            raise ValueError(f"{name} has the shape {found.shape}")
        return np.ascontiguousarray(found, dtype or f"i{found.itemsize}")

    def table(name: str) -> KeyTable:
        return _table(array(f"{name}.keys", np.uint8, 8, None))

    words = table("lexicon")
    entries = array("lexicon.entries", np.int16, words.size + 1, len(FIELDS))
    lexicon = Lexicon(words, entries, array("lexicon.vectors", np.int8, None, DIMENSIONS))
    spec = SystemSpec(**meta["system"])
    labels = {name: tuple(meta[name]) for name in _LABELS}
    model = Model(spec, lexicon, closed_scheme=meta["closed_scheme"], **labels)  # type: ignore[arg-type]
    for name in _BY_WORD:
        getattr(model, name).update((int(word), each) for word, each in meta.get(name, {}).items())
    for stage, about in meta["classifiers"].items():
        keys, bias = table(stage), array(f"{stage}.bias", np.float32, None)
        weights = array(f"{stage}.weights", None, keys.size + 1, len(bias))
        svm = Svm(keys, weights, about["step"], bias)
        model.classifiers[stage] = Classifier(getattr(spec, stage), tuple(about["templates"]), svm)
    for stage, about in meta["calibrators"].items():
        outer = array(f"{stage}.outer", np.float32, None, None)
        network = Network(
            table(stage),
            array(f"{stage}.inner", np.float32, None, len(outer)),
            array(f"{stage}.inner_bias", np.float32, len(outer)),
            outer,
            array(f"{stage}.outer_bias", np.float32, outer.shape[1]),
        )
        model.calibrators[stage] = Calibrator(
            getattr(spec, stage), tuple(about["templates"]), network
        )
    return model


def load(file: BinaryIO, source: object) -> Model:
    """`source` names the file in errors."""
    try:
        with zipfile.ZipFile(file) as archive:
            meta = json.loads(archive.read("meta.json"))
            if meta["format"] <= FORMAT and meta["hash"] == hashing.NAME:
                return _read(archive, meta)
    # A member's checksum is known only at its end, and until then damage can raise anything.
    except Exception as error:
        raise ModelError(
            f"{source} is damaged, or is not a spacy-dcpt model ({error}). "
            "Copy it or train it again."
        ) from None
    raise ModelError(
        f"{source} is in model format {meta['format']} with the hash {meta.get('hash')}. "
        f"This release reads format {FORMAT} with {hashing.NAME}: upgrade spacy-dcpt."
    )


def read(path: Path) -> Model:
    try:
        with path.open("rb") as file:
            return load(file, path)
    except FileNotFoundError:
        raise ModelError(f"{path} is missing. Copy the pipeline again, whole.") from None


@cache
def bundled() -> Model:
    """The model that ships in the package, shared by every component of the process."""
    return read(BUNDLED)
