"""The papers' systems as pipelines: trained, saved, loaded and run."""

import io

import pytest
import spacy
from spacy.cli.train import train as spacy_train

from spacy_dcpt.annotation import read_frames
from spacy_dcpt.corpora import read_records, write_records
from spacy_dcpt.experiments.sources import make_split
from spacy_dcpt.labelling import label
from spacy_dcpt.model_file import bundled, load, to_bytes
from spacy_dcpt.scoring import tally
from spacy_dcpt.spec import read_system
from spacy_dcpt.syntax.tokens import word_hashes
from spacy_dcpt.training import train


@pytest.fixture
def fit(systems):
    def fit(name, split):
        frames = [record.frames for record in split.gold]
        model = train(read_system(systems / f"{name}.cfg"), split.docs, frames, bundled().lexicon)
        return load(io.BytesIO(to_bytes(model)), name)

    return fit


def test_spacy_trains_suns_system_on_gold_trees_and_frame_files(
    records, systems, treebank, tmp_path
):
    for split in ("train", "test"):
        write_records(records(split), tmp_path / f"{split}.spacy")
    settings = {
        "paths.train": str(tmp_path / "train.spacy"),
        "paths.dev": str(tmp_path / "test.spacy"),
        "paths.system": str(systems / "sun2010.cfg"),
        "initialize.components.dcpt_srl.overrides": {"frame_files": str(treebank / "frames")},
    }
    spacy_train(systems.parent / "pipeline-gold.cfg", tmp_path, overrides=settings)
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.meta["performance"]["srl_f"] > 0.8
    classes = nlp.get_pipe("dcpt_srl").srl_model.verb_classes
    assert len(classes) == 7 and classes[word_hashes(["通过"])[0]].count("C") == 2
    doc = nlp(make_split(records("test"), None).docs[0])
    assert [frame.sense for frame in doc._.srl_frames] == ["进行.01", "调查.01"]


def test_suns_system_runs_on_raw_text(fit, records, base):
    model = fit("sun2010", make_split(records("train"), "zh_core_web_md"))
    assert model.verb_classes[word_hashes(["进行"])[0]] == "C2"
    texts = ["", "！", "，".join(["仓库收到货物"] * 100), "警方正在详细调查事故原因。"]
    *_, (frame,) = label(model, list(base.pipe(texts)))
    found = {(a.role, texts[-1][a.start : a.end]) for a in frame.arguments}
    assert found >= {("ARG0", "警方"), ("ARG1", "事故原因")}


def test_senses_are_told_apart_in_a_corpus_without_support_verbs(fit, records):
    split = make_split(records("train", ["verbs.txt"]), None)
    found = list(label(fit("wang2013-linear", split), split.docs))
    senses = [frame.sense for frames in found for frame in frames]
    assert senses == [frame.sense for record in split.gold for frame in record.frames]
    assert {"通过.01", "通过.02"} <= set(senses)


def test_roles_on_heads_keep_an_argument_that_lies_under_another(fit, tmp_path):
    def sentence(subject, owner, thing):
        words = [(subject, "NN", 2, "SBJ", "A0"), ("修理", "VV", 0, "ROOT", "_")]
        words += [(owner, "NN", 4, "NMOD", "A2"), (thing, "NN", 2, "COMP", "A1")]
        return "".join(
            f"{i}\t{w}\t{w}\t{w}\t{tag}\t{tag}\t_\t_\t{head}\t{head}\t{dep}\t{dep}\t"
            + ("_\t_" if head else "Y\t修理.01")
            + f"\t{role}\n"
            for i, (w, tag, head, dep, role) in enumerate(words, 1)
        )

    path = tmp_path / "nested.conll09"
    sentences = (sentence(a, b, "汽车") for a in "甲乙丙" for b in "丁戊己")
    path.write_text("\n".join(sentences), "utf-8")
    split = make_split(list(read_records(path)), None)

    def recall(system):
        found = list(label(fit(system, split), split.docs))
        predicted = [(doc.text, frames) for doc, frames in zip(split.docs, found, strict=True)]
        return tally(split.gold, predicted, "head").scores()["all"]["r"]

    assert not read_frames(split.docs[0])
    assert recall("wang2013-conll09-composite") == 1 > recall("wang2013-composite")
