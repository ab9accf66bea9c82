import re
from dataclasses import replace
from importlib import import_module
from xml.etree import ElementTree

import numpy as np
import pytest
from spacy.tokens import Doc
from typer.testing import CliRunner

import spacy_dcpt
from spacy_dcpt import DcptError, parts
from spacy_dcpt.annotation import write_frames
from spacy_dcpt.cli import app
from spacy_dcpt.compiled import columns
from spacy_dcpt.explanation.drawing import tree_lines, tree_svg
from spacy_dcpt.explanation.naming import Names, feature_names
from spacy_dcpt.features import FeatureSet
from spacy_dcpt.kernel.trees import Tree
from spacy_dcpt.labelling import start_walk
from spacy_dcpt.loading import labeler_of
from spacy_dcpt.records import ArgumentRecord, FrameRecord
from spacy_dcpt.stages.candidates import relate
from spacy_dcpt.stages.phrase_columns import phrase_columns
from spacy_dcpt.syntax.words import mark_predicates
from spacy_dcpt.walk import Walk

TEXT = "警方对事故原因进行了详细调查。"
TEXTS = [
    TEXT,
    "兩國將繼續擴大在農業領域的投資。",
    "好。\n去年，公司把3台机器卖给了工厂，工厂随后对设备进行了改造和升级，但效果不是很好。",
]


def agent(doc):
    frame = next(frame for frame in doc._.srl_frames if frame.text == "调查")
    return next(argument for argument in frame.arguments if argument.role == "ARG0")


def every_explanation(nlp, text):
    doc = nlp(text)
    found = [
        spacy_dcpt.explain(nlp, each)
        for frame in doc._.srl_frames
        for each in (*frame.arguments, frame.support)
        if each is not None
    ]
    assert found
    return found


def total(decision):
    return decision.bias + sum(term.weight for term in decision.features + decision.fragments)


@pytest.mark.parametrize("text", TEXTS)
def test_terms_sum_to_margins_that_labelling_used_and_show_no_hash(nlp, text, monkeypatch):
    used, margins = {}, Walk.margins

    def recording(self, stage, rows):
        found = margins(self, stage, rows)
        used.setdefault(stage, set()).update(found.ravel().tolist())
        return found

    monkeypatch.setattr(Walk, "margins", recording)
    for explanation in every_explanation(nlp, text):
        head = text[slice(*explanation.argument.head)]
        for stage, decision in explanation.decisions.items():
            assert total(decision) == pytest.approx(decision.margin, abs=1e-4)
            assert decision.margin in used[stage]
            assert head in str(decision.tree) or re.search(r"\d", head)
            for terms in (decision.features, decision.fragments):
                sizes = [abs(term.weight) for term in terms]
                assert sizes == sorted(sizes, reverse=True)
                assert not re.search(r"\d{8}", str([term.name for term in terms]))


@pytest.fixture
def parsed(nlp):
    return Doc(
        nlp.vocab,
        words=["警方", "对", "原因", "进行", "调查"],
        spaces=[False] * 5,
        tags=["NN", "P", "NN", "VV", "NN"],
        heads=[3, 2, 3, 3, 3],
        deps=["nsubj", "case", "nmod:prep", "ROOT", "dobj"],
    )


def test_values_are_spelled_out(nlp, parsed):
    model = labeler_of(nlp).srl_model
    walk = start_walk(model, [parsed])
    walk.read()
    words = walk.syntax.words
    mark_predicates(words, np.array([0, 0, 0, 0, 1, 2]))
    words["support"][5] = 4
    (row,) = relate(words, np.array([5]), np.array([1]))
    expected = {
        "h.word+p.final": "head.word=警方 & predicate.final=查",
        "h.head.tag+h.prev.word": "head.governor.tag=VV & head.prev.word=none",
        "path": "path=nsubj ↑ ROOT ↓ dobj",
        "tag_path+short_path": "tag_path=NN ↑ VV ↓ NN & short_path=nsubj ↓ dobj",
        "up_path+down_path": "up_path=nsubj ↑ & down_path=dobj",
        "top.subcat": "top.subcat=ROOT → nsubj nmod:prep dobj",
        "p.sibling_deps": "predicate.sibling_deps={nsubj nmod:prep}",
        "landmarks": "landmarks=P noun verb",
        "gap+size+position": "gap=3 words & size=1 word & position=before",
        "by_support+fit": "by_support=its dependent, before it & fit=the subtree",
        "top.supports": "top.supports=support-agent",
        "top.depth": "top.depth=1",
    }
    names = Names(parsed.text, walk.syntax, row, (*model.tags, *model.relations))
    assert feature_names(list(expected), row, words, names) == list(expected.values())


def test_phrases_are_spelled_out(nlp, parsed):
    model = labeler_of(nlp).srl_model
    spec = model.spec.model_copy(update={"structure": "constituents.v1"})
    walk = start_walk(replace(model, spec=spec), [parsed])
    walk.read()
    rows = parts.prunings["c-command.v1"](walk.syntax, np.array([4]))
    (row,) = phrase_columns(walk.syntax, rows[rows["h"] == 1])
    names = Names(parsed.text, walk.syntax, row, model.tags)
    assert feature_names(["right_path+lrw_c+htr_w+verb_class"], row, walk.syntax.words, names) == [
        "right_path=IP ↓ VP ↓ VP ↓ VV & lrw_c=NP → NN 警方 & htr_w=NP ↓ 警方 & verb_class=none"
    ]


def _numbered(syntax, rows):
    return (rows["h"] * 0 + 42).view(columns("novel"))


@pytest.mark.parametrize("kept", ["features", "fragments", "novel"])
def test_other_systems(nlp, kept, monkeypatch):
    labeler = labeler_of(nlp)
    model = labeler.srl_model
    monkeypatch.setitem(parts.features, "novel", FeatureSet(("novel",), _numbered))
    old = model.classifiers["identify"]
    settings, templates = {
        "features": ({"scheme": None}, old.templates),
        "fragments": ({"features": ()}, ()),
        "novel": ({"features": ("novel",)}, ("novel",)),
    }[kept]
    # With half its terms gone, the SVM needs help to let candidates through.
    svm = replace(old.svm, bias=old.svm.bias + 3)
    new = replace(old, spec=old.spec.model_copy(update=settings), templates=templates, svm=svm)
    changed = replace(model, classifiers=model.classifiers | {"identify": new})
    monkeypatch.setattr(labeler, "_model", changed)
    explanation = every_explanation(nlp, TEXT)[0]
    decision = explanation.decisions["identify"]
    assert total(decision) == pytest.approx(decision.margin, abs=1e-4)
    assert bool(decision.features) == (kept != "fragments")
    assert bool(decision.fragments) == bool(decision.tree) == (kept != "features")
    assert kept != "novel" or decision.features[0].name == "novel=42"
    assert "Is it an argument?" in str(explanation) and "<table>" in explanation.page.html


def test_a_long_document_is_explained_like_its_sentence(nlp, monkeypatch):
    monkeypatch.setattr(Walk, "at_a_time", 2)
    doc = nlp(TEXT * 6)
    explanation = spacy_dcpt.explain(nlp, doc._.srl_frames[6].arguments[0])
    assert explanation.argument.start >= len(TEXT)
    assert str(explanation).splitlines()[1] == TEXT


def test_what_the_model_did_not_say_is_refused(nlp):
    doc = nlp(TEXT)
    with pytest.raises(DcptError, match="no argument"):
        spacy_dcpt.explain(nlp, doc[0:1])
    write_frames(doc, [FrameRecord("nominal", 12, 14, (ArgumentRecord("ARG2", 0, 2),))])
    with pytest.raises(DcptError, match="does not give the ARG2"):
        spacy_dcpt.explain(nlp, doc._.srl_frames[0].arguments[0])


def test_trees_are_drawn():
    tree = Tree.parse("(ROOT (SBJ (NN <企业>) (DEG 的)) (VV 合作))")
    assert list(tree_lines(tree, {"<企业>": "ARG0"})) == [
        "ROOT",
        "├─ SBJ",
        "│  ├─ NN <企业>  <- ARG0",
        "│  └─ DEG 的",
        "└─ VV 合作",
    ]
    texts = list(ElementTree.fromstring(tree_svg(tree, {})).iter("text"))
    assert [each.text for each in texts] == [node.label for node in tree.nodes()]
    x = {each.text: float(each.get("x")) for each in texts}
    assert x["<企业>"] < x["SBJ"] < x["的"] < x["合作"]


def test_text_is_escaped(nlp):
    doc = nlp("<b>\x1b[2J" + TEXT)
    explanation = spacy_dcpt.explain(nlp, agent(doc), top=100)
    assert "\x1b" not in str(explanation)
    assert "&lt;b&gt;" in explanation._repr_html_() and "<b>\\x1b" not in explanation._repr_html_()


def test_the_command(nlp, monkeypatch, tmp_path):
    monkeypatch.setattr(import_module("spacy_dcpt.cli.explain"), "load", lambda name: nlp)

    def run(*options, text=TEXT):
        return CliRunner().invoke(app, ["explain", "--text", text, *options])

    chosen, doc = ("--predicate", "调查", "--role", "a0"), nlp(TEXT)
    assert run(*chosen).output == f"{spacy_dcpt.explain(nlp, agent(doc))}\n"
    assert "reranking network" in run(*chosen).output
    run("--output", str(tmp_path / "why.html"))
    page = (tmp_path / "why.html").read_text("utf-8")
    assert page.count("<article>") == len(every_explanation(nlp, TEXT))
    assert re.search("Choose from .*调查", str(run("--predicate", "原因").exception))
    assert re.search("Choose from .*ARG0", str(run("--role", "ARG9").exception))
    assert "no argument" in str(run(text="").exception)
