"""The project file and spaCy's own commands, on a few files of the corpus."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from spacy_dcpt import DcptError, model_file, parts
from spacy_dcpt.annotation import read_frames
from spacy_dcpt.base import load_base, locate
from spacy_dcpt.corpora import read_records, record_to_doc
from spacy_dcpt.errors import InputError
from spacy_dcpt.spec import read_system
from spacy_dcpt.syntax.lexicon import read_classes

ROOT = Path(__file__).parents[1]
CORPUS, DEFAULT = ROOT / "assets" / "corpus", ROOT / "configs" / "systems" / "default.cfg"
EXAMPLE = "兩國政府對事故進行了調查。"


def spacy_command(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "spacy", *arguments], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_project_trains_evaluates_bundles_and_packages(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    shutil.copytree(ROOT / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("corpus"))
    for split, numbers in (("train", "3456"), ("dev", "8"), ("test", "9")):
        (folder := tmp_path / "assets" / "corpus" / split).mkdir(parents=True)
        for number in numbers:
            shutil.copy(CORPUS / "train" / f"nominal-0{number}.txt", folder)
    small = (".", "--vars.base", "zh_core_web_sm")
    shown = spacy_command(tmp_path, "project", "run", "all", *small)
    assert "classify" in shown and "SPAN F" in shown
    assert json.loads((tmp_path / "metrics" / "default.json").read_text())["srl_f"] > 0.5

    (tmp_path / "spacy_dcpt" / "data").mkdir(parents=True)
    spacy_command(tmp_path, "project", "run", "bundle", *small)
    assert model_file.read(tmp_path / "spacy_dcpt" / "data" / "model.zip").spec == read_system(
        DEFAULT
    )

    spacy_command(tmp_path, "package", "training/default/model-last", "packages", "--build", "none")
    (packaged,) = tmp_path.glob("packages/*/*/*/config.cfg")
    nlp = spacy.load(packaged.parent)
    meta = json.loads((packaged.parents[2] / "meta.json").read_text("utf-8"))
    assert any(each.replace("_", "-").startswith("spacy-dcpt") for each in meta["requirements"])
    assert [frame.text for frame in nlp(EXAMPLE)._.srl_frames] == ["進行", "調查"]


def test_assemble_keeps_the_bundled_model(tmp_path, nlp):
    base = str(locate("zh_core_web_md"))
    spacy_command(ROOT, "assemble", "configs/pipeline.cfg", str(tmp_path), "--paths.base", base)
    assert read_frames(spacy.load(tmp_path)(EXAMPLE)) == read_frames(nlp(EXAMPLE)) != []


def test_the_bundled_model_is_the_default_config():
    assert model_file.bundled().spec == read_system(DEFAULT)


def test_training_is_seeded_and_learns_its_data():
    nlp = load_base("zh_core_web_sm")
    labeler = nlp.add_pipe("dcpt_srl")
    records = read_records(CORPUS / "train" / "news-01.txt", "notation")
    examples = [Example(nlp.make_doc(r.text), record_to_doc(r, nlp.vocab)) for r in records]
    saved = []
    for _ in range(2):
        labeler.initialize(lambda: examples, nlp=nlp, system=str(DEFAULT))
        saved.append(labeler.to_bytes())
    assert saved[0] == saved[1] != model_file.BUNDLED.read_bytes()
    assert nlp.evaluate(examples)["srl_f"] > 0.7

    with pytest.raises(DcptError, match="no verbal or nominal predicate"):
        labeler.initialize(lambda: [Example.from_dict(nlp.make_doc("猫"), {})], nlp=nlp)
    nlp.config["training"]["max_epochs"] = -1
    with pytest.raises(DcptError, match="only 100 examples"):
        labeler.initialize(lambda: examples, nlp=nlp)


def test_a_system_takes_overrides_and_names_its_faults():
    assert read_system(DEFAULT, {"identify.lambda": 0.25}).identify.decay == 0.25
    with pytest.raises(InputError, match=r"default\.cfg: identify\.gamma"):
        read_system(DEFAULT, {"identify.gamma": 1})
    with pytest.raises(InputError, match=r"screen: .*features, a scheme or both"):
        read_system(DEFAULT, {"screen.features": []})
    with pytest.raises(DcptError, match=r"no scheme named 'spt'\. Choose from spt\.v1"):
        parts.check(read_system(DEFAULT, {"classify.scheme": "spt"}))


def test_the_lexicon_file(tmp_path):
    path = tmp_path / "lexicon.txt"
    path.write_bytes("\ufeff# note\r\nnominal： 调查　合作 \r\n\r\npartner: 合作".encode())
    assert read_classes(path) == {"调查": {"nominal"}, "合作": {"nominal", "partner"}}
    for line, cause in (("verbs: 跑", "'verbs' is none of"), ("nominal: 调查、合作", "by spaces")):
        path.write_text(f"\n{line}", "utf-8")
        with pytest.raises(InputError, match=rf"lexicon\.txt:2: .*{cause}"):
            read_classes(path)
