import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span
from spacy.util import ignore_error

import spacy_dcpt
from spacy_dcpt import labelling
from spacy_dcpt.annotation import read_frames, supply_predicates
from spacy_dcpt.base import load_base
from spacy_dcpt.component import Labeler
from spacy_dcpt.corpora import read_records
from spacy_dcpt.errors import AnnotationError, ParseError
from spacy_dcpt.scoring import tally
from spacy_dcpt.walk import Walk

EXAMPLE = "警方对事故原因进行了详细调查。"
TEST = list(read_records(Path(__file__).parents[1] / "assets" / "corpus" / "test", "notation"))
TEXTS = [record.text for record in TEST[::8]]


def roles(doc, word):
    (frame,) = (frame for frame in doc._.srl_frames if frame.text == word)
    return (
        frame.kind,
        frame.support and frame.support.text,
        {a.role: a.text for a in frame.arguments},
    )


def assert_well_formed(doc):
    text = doc.text
    for frame in read_frames(doc):
        places = sorted([(frame.start, frame.end), *((a.start, a.end) for a in frame.arguments)])
        assert all(end <= start for (_, end), (start, _) in pairwise(places))
        for start, end in places:
            assert start < end
            assert not {text[start], text[end - 1]} & set(" \n\u3000\u200b😀")
            assert "\n" not in text[start:end]
        assert all(0 <= argument.score <= 1 for argument in frame.arguments)


@pytest.mark.parametrize("name", ["zh_core_web_md", "zh_core_web_sm"])
def test_the_papers_examples(name):
    nlp = load_base(name)
    nlp.add_pipe("dcpt_srl")
    kind, support, found = roles(nlp("中国进出口银行与企业加强合作。"), "合作")
    assert (kind, support, found["ARG0"]) == ("nominal", "加强", "中国进出口银行与企业")
    kind, support, found = roles(nlp("警方正在详细调查事故原因。"), "调查")
    assert (kind, support, found["ARG0"], found["ARG1"]) == ("verbal", None, "警方", "事故原因")


def test_the_bundled_model_keeps_its_accuracy(nlp):
    docs = list(nlp.pipe(record.text for record in TEST))
    scores = tally(TEST, [(doc.text, read_frames(doc)) for doc in docs]).scores()
    assert scores["all"]["f"] > 0.73
    assert scores["nominal"]["f"] > 0.66
    found = [
        (argument.score, (frame.start, *argument[:3]) in gold)
        for record, doc in zip(TEST, docs, strict=True)
        for gold in [{(f.start, *a[:3]) for f in record.frames for a in f.arguments}]
        for frame in read_frames(doc)
        for argument in frame.arguments
    ]
    for low, high in ((0.3, 0.6), (0.6, 0.9), (0.9, 1.01)):
        promised, kept = zip(*(each for each in found if low <= each[0] < high), strict=True)
        assert sum(kept) / len(kept) == pytest.approx(sum(promised) / len(kept), abs=0.06)
    for doc in docs:
        assert_well_formed(doc)


def test_a_fused_predicate_has_exact_offsets(nlp):
    (frame,) = nlp("他不是学生。")._.srl_frames
    assert (frame.text, frame.start_char, frame.predicate.text) == ("是", 2, "不是")
    assert [(a.role, a.text) for a in frame.arguments][1] == ("ARGM-NEG", "不")


def test_a_word_that_is_a_predicate_twice_gives_two_frames(nlp):
    found = [f for f in nlp("他喜欢猫，她喜欢狗。")._.srl_frames if f.text == "喜欢"]
    assert [[a.text for a in frame.arguments] for frame in found] == [["他", "猫"], ["她", "狗"]]


def test_results_do_not_depend_on_the_batch(base, monkeypatch):
    docs, labeler = list(base.pipe(TEXTS)), Labeler()
    alone = [labeler.predict([doc])[0] for doc in docs]
    assert labeler.predict(docs) == alone
    assert labeler.predict(docs[::-1]) == alone[::-1]
    monkeypatch.setattr(Walk, "at_a_time", 5)
    monkeypatch.setattr(labelling, "_TOKENS", 200)
    assert labeler.predict(docs) == alone


def test_empty_documents_keep_their_place(nlp):
    docs = nlp.pipe(["", "猫追赶老鼠。", "！", " "])
    assert [[f.text for f in doc._.srl_frames] for doc in docs] == [[], ["追赶"], [], []]


def test_a_second_run_replaces_the_first(nlp):
    doc = nlp(EXAMPLE)
    before = read_frames(doc), len(doc.spans["dcpt_srl"])
    assert (read_frames(nlp.get_pipe("dcpt_srl")(doc)), len(doc.spans["dcpt_srl"])) == before


def test_threads_and_processes(nlp):
    expected = [read_frames(doc) for doc in nlp.pipe(TEXTS)]
    labeler, docs = nlp.get_pipe("dcpt_srl"), list(nlp.pipe(TEXTS, disable=["dcpt_srl"]))
    with ThreadPoolExecutor(4) as pool:
        assert [read_frames(doc) for doc in pool.map(labeler, docs)] == expected
    assert [read_frames(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=16)] == expected
    # What a spawned worker is sent.
    assert [read_frames(doc) for doc in pickle.loads(pickle.dumps(nlp)).pipe(TEXTS)] == expected


def test_one_kind_under_another_key(base):
    doc = Labeler(kinds=["nominal"], spans_key="nouns")(base(EXAMPLE))
    assert [frame.text for frame in spacy_dcpt.frames(doc, "nouns")] == ["调查"]
    assert doc._.srl_frames == []
    with pytest.raises(ValueError, match="kinds"):
        Labeler(kinds=["noun"])


def test_supplied_predicates(base):
    labeler, docs = Labeler(), list(base.pipe([EXAMPLE] * 5))
    docs[0].spans["dcpt_srl_predicates"] = [docs[0].char_span(12, 14)]
    docs[1].spans["dcpt_srl_predicates"] = [docs[1].char_span(12, 14, label="verbal")]
    docs[2].spans["dcpt_srl_predicates"] = []
    supply_predicates(docs[3], [(8, 9, "verbal"), (10, 14, "nominal")])
    found = [[(f.text, f.kind) for f in doc._.srl_frames] for doc in labeler.pipe(docs)]
    assert found == [
        [("调查", "nominal")],
        [("调查", "verbal")],
        [],
        [("行", "verbal"), ("详细调查", "nominal")],
        [("进行", "verbal"), ("调查", "nominal")],
    ]
    assert roles(docs[0], "调查") == roles(docs[4], "调查")


def test_overlapping_or_blank_predicates_are_refused(base):
    doc = base("警方\n调查事故。")
    for spans, cause in (([doc[2:4], doc[3:4]], "overlap"), ([doc[1:2]], "blank")):
        doc.spans["dcpt_srl_predicates"] = spans
        with pytest.raises(AnnotationError, match=cause):
            Labeler()(doc)


def test_a_doc_without_a_parse_names_the_fix(base):
    with pytest.raises(ParseError, match="after a tagger and a parser"):
        Labeler()(base.make_doc(EXAMPLE))


def test_another_label_scheme_names_the_fix(base):
    doc = Doc(
        base.vocab, ["猫", "追", "鼠"], tags=["NN", "VV", "NN"], heads=[1, 1, 1],
        deps=["nsubj", "ROOT", "obj"],
    )  # fmt: skip
    with pytest.raises(ParseError, match=r"relations obj\. .*train a model"):
        Labeler()(doc)


def test_an_error_handler_loses_only_the_doc_at_fault(base):
    labeler = Labeler()
    labeler.set_error_handler(ignore_error)
    docs = [base(EXAMPLE), base.make_doc("未分析"), base("猫追赶老鼠。")]
    assert [len(doc._.srl_frames) for doc in labeler.pipe(docs)] == [2, 1]


PIECES = ["警方", "调查", "不是", "A1", *"了的，。“”《》( \n😀\u200b"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_odd_text_gives_well_formed_frames(base, nlp, text):
    assert_well_formed(Labeler()(base(text)))
    doc = nlp(text)
    assert doc.text == text
    assert_well_formed(doc)


@given(st.data())
def test_any_tree_and_any_supplied_words_give_well_formed_frames(base, data):
    words = data.draw(st.lists(st.sampled_from(PIECES), min_size=1, max_size=15))
    heads = [data.draw(st.integers(0, i)) for i in range(len(words))]
    size = len(words)
    doc = Doc(
        base.vocab, words, [False] * size, tags=["VV"] * size, heads=heads, deps=["conj"] * size
    )
    supplied = [Span(doc, t.i, t.i + 1) for t in doc if t.text.strip(" \n😀\u200b") and t.i % 2]
    doc.spans["dcpt_srl_predicates"] = supplied
    assert_well_formed(Labeler()(doc))
    assert [f.start_char for f in doc._.srl_frames] == [span.start_char for span in supplied]


def test_a_very_long_sentence(base):
    doc = Labeler()(base("，".join(["仓库收到货物"] * 400)))
    assert_well_formed(doc)
    assert sum(frame.text == "收到" for frame in doc._.srl_frames) > 380


def test_spacy_loads_nothing_heavy_for_our_entry_points():
    program = (
        "import spacy, sys; nlp = spacy.blank('zh'); nlp.add_pipe('dcpt_srl'); "
        "print('ARG0' in nlp.meta['labels']['dcpt_srl'], {'numba', 'sklearn'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "True set()\n", done.stderr


def test_requires_and_assigns():
    nlp = spacy.blank("zh")
    nlp.add_pipe("dcpt_srl")
    assert "token.dep" in nlp.analyze_pipes()["problems"]["dcpt_srl"]
