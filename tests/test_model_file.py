import io
import json
import zipfile

import numpy as np
import pytest

from spacy_dcpt import model_file, parts
from spacy_dcpt.component import Labeler
from spacy_dcpt.errors import ModelError
from spacy_dcpt.features import FeatureSet

DATA = model_file.BUNDLED.read_bytes()


def changed(name, content):
    with (
        zipfile.ZipFile(io.BytesIO(DATA)) as old,
        zipfile.ZipFile(data := io.BytesIO(), "w") as new,
    ):
        for member in old.namelist():
            new.writestr(member, content(old.read(member)) if member == name else old.read(member))
    return data.getvalue()


def saved(array):
    np.save(data := io.BytesIO(), array)
    return data.getvalue()


def test_the_bundled_model_is_a_small_composite_kernel_model():
    assert len(DATA) < 15e6
    for stage in ("identify", "classify"):
        spec = getattr(model_file.bundled().spec, stage)
        assert spec.scheme and spec.features and 0 < spec.alpha < 1


def test_a_model_round_trips_to_the_same_results(base, tmp_path):
    docs = [base("两国政府将进一步加强在能源领域的合作。")]
    Labeler().from_bytes(DATA).to_disk(tmp_path)
    assert Labeler().from_disk(tmp_path).predict(docs) == Labeler().predict(docs) != [[]]


def test_a_model_reads_its_own_templates(base, monkeypatch):
    docs = [base("警方正在详细调查事故原因。")]
    expected = Labeler().predict(docs)
    monkeypatch.setitem(parts.features, "classify.v1", FeatureSet(("p.word",)))
    assert Labeler().from_bytes(DATA).predict(docs) == expected


@pytest.mark.parametrize(
    "damage",
    [
        lambda: b"",
        lambda: DATA[:100_000],
        lambda: DATA[:500_000] + bytes(8) + DATA[500_008:],
        lambda: changed("meta.json", lambda _: b"[]"),
        lambda: changed("identify.weights.npy", lambda _: saved(np.zeros((3, 1), np.int16))),
        lambda: changed("identify.bias.npy", lambda _: saved(np.array([{}]))),
    ],
    ids=["empty", "cut", "flipped", "meta", "shape", "pickle"],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, damage):
    (tmp_path / "model.zip").write_bytes(damage())
    with pytest.raises(ModelError, match=r"model\.zip is damaged"):
        Labeler().from_disk(tmp_path)


def test_a_newer_or_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(ModelError, match=r"model\.zip is missing"):
        Labeler().from_disk(tmp_path)
    newer = changed("meta.json", lambda meta: json.dumps(json.loads(meta) | {"format": 99}))
    (tmp_path / "model.zip").write_bytes(newer)
    with pytest.raises(ModelError, match=r"model\.zip is in model format 99.*upgrade"):
        Labeler().from_disk(tmp_path)
