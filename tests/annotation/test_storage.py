import json
import pickle

import pytest
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from spacy_dcpt.annotation import read_frames, write_frames
from spacy_dcpt.errors import AnnotationError
from spacy_dcpt.records import ArgumentRecord as Role
from spacy_dcpt.records import FrameRecord

WORDS = ["市", "警方", "对", "事故", "不进行", "调查", "。"]
FRAMES = [
    FrameRecord(
        "verbal", 7, 9, (Role("ARG0", 0, 3, 0.9, (1, 3)), Role("ARGM-NEG", 6, 7, 1.0)), 0.99
    ),
    FrameRecord(
        "nominal",
        9,
        11,
        (Role("ARG0", 0, 3, 0.8), Role("ARG1", 3, 6), Role("Sup", 7, 9, 0.7)),
        sense="调查.01",
    ),
]


@pytest.fixture
def doc():
    doc = Doc(Vocab(), WORDS, [False] * len(WORDS))
    write_frames(doc, FRAMES)
    return doc


def through_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab()))


ROUTES = {
    "docbin": through_docbin,
    "bytes": lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
    "json": lambda doc: Doc(Vocab()).from_json(json.loads(json.dumps(doc.to_json()))),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": Doc.copy,
}


def test_format_1_is_what_stored_docs_hold(doc):
    assert [(span.label_, span.text, span.kb_id_) for span in doc.spans["dcpt_srl"]][:4] == [
        ("V", "不进行", "srl1;1,0;1,2;;99;v;"),
        ("ARG0", "市警方", "srl1;0,0;7,2;1,2;90;v;"),
        ("ARGM-NEG", "不进行", "srl1;0,2;1,2;;100;v;"),
        ("V", "调查", "srl1;0,0;0,2;;;n;调查.01"),
    ]


@pytest.mark.parametrize("route", ROUTES)
def test_frames_survive(doc, route):
    assert read_frames(ROUTES[route](doc)) == FRAMES


def test_frames_survive_joining(doc):
    joined = Doc.from_docs([doc, doc.copy()])
    found = [(f.start_char, [a.text for a in f.arguments]) for f in joined._.srl_frames]
    assert found == [
        (7, ["市警方", "不"]),
        (9, ["市警方", "对事故"]),
        (20, ["市警方", "不"]),
        (22, ["市警方", "对事故"]),
    ]


def test_views_and_extensions(doc):
    verb, noun = doc._.srl_frames
    assert (verb.text, verb.predicate.text, verb.support) == ("进行", "不进行", None)
    assert (noun.kind, noun.sense, noun.support.text) == ("nominal", "调查.01", "不进行")
    span = noun.arguments[0].span
    assert (span._.srl_role, span._.srl_predicate.text, span._.srl_score) == ("ARG0", "调查", 0.8)
    plain = doc[0:2]
    assert (plain._.srl_role, plain._.srl_predicate, plain._.srl_score) == (None, None, None)
    assert [(role, p.text) for role, p in plain._.srl_roles] == [
        ("ARG0", "不进行"),
        ("ARG0", "调查"),
    ]


def merge(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])


def merge_and_split(doc):
    merge(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[-2], ["调", "查"], heads=[(doc[-2], 1), (doc[-2], 1)])


@pytest.mark.parametrize("change", [merge, merge_and_split])
@pytest.mark.parametrize("route", [lambda doc: doc, *ROUTES.values()])
def test_spans_follow_retokenising(doc, change, route):
    before = [span.text for span in doc.spans["dcpt_srl"]]
    change(doc)
    doc = route(doc)
    assert [span.text for span in doc.spans["dcpt_srl"]] == before
    assert read_frames(doc) == FRAMES


def test_a_loaded_doc_follows_a_merge_across_an_edge(doc):
    doc = through_docbin(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:4])
    first = doc._.srl_frames[1].arguments[0]
    assert (first.text, first.span.text) == ("市警方", "市警方对事故")


def test_edits_to_the_group_show(doc):
    span = doc._.srl_frames[0].arguments[0].span
    doc.spans["dcpt_srl"][1] = Span(doc, span.start, span.end, "ARG2", kb_id=span.kb_id)
    assert doc._.srl_frames[0].arguments[0].role == "ARG2"


@pytest.mark.parametrize(("kb_id", "cause"), [("srl2;?", "Upgrade"), ("Q42", "no part of a frame")])
def test_foreign_spans_are_refused(doc, kb_id, cause):
    doc.spans["dcpt_srl"].append(Span(doc, 0, 1, "ARG0", kb_id=kb_id))
    with pytest.raises(AnnotationError, match=cause):
        read_frames(doc)
