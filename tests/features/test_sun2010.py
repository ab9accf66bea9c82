"""The example of Sun 2010, Figure 1, and our definitions of what the paper only cites."""

import numpy as np
import pytest
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_dcpt import parts
from spacy_dcpt.corpora import record_to_doc
from spacy_dcpt.corpora.brackets import parse_tree, to_sentence
from spacy_dcpt.corpora.sentence import to_record
from spacy_dcpt.errors import DcptError
from spacy_dcpt.features.sun2010 import NAMES, SETS
from spacy_dcpt.kernel.hashing import hash_text, hash_values
from spacy_dcpt.kernel.templates import template_keys
from spacy_dcpt.parses import read_batch
from spacy_dcpt.stages.candidates import relate, with_spans
from spacy_dcpt.stages.phrase_columns import phrase_columns
from spacy_dcpt.syntax.lexicon import build_lexicon
from spacy_dcpt.syntax.tokens import read_tokens
from spacy_dcpt.syntax.words import Syntax, build_words

FIGURE_1 = (
    "(IP (NP-SBJ (NN 警方)) (VP (ADVP (AD 正在)) (ADVP (AD 详细)) "
    "(VP (VV 调查) (NP-OBJ (NN 事故) (NN 原因)))) (PU 。))"
)
LONGER = (
    "(IP (NP (PN 他)) (VP (PP (P 在) (LCP (NP (NT 今天) (NN 会议)) (LC 上))) "
    "(VP (VV 提出) (NP (DNP (NP (NN 部门)) (DEG 的)) (NP (NN 建议))))))"
)


def doc_of(brackets):
    return record_to_doc(to_record(to_sentence(parse_tree(brackets)), (), {}), Vocab())


def syntax_of(*docs):
    batch = read_batch(docs)
    words = build_words(read_tokens(batch.parse), build_lexicon({}, {}, np.empty((0, 0))))
    return parts.structures["constituents.v1"](batch, words, {hash_text("调查"): "C2"})


def candidates(doc, predicate, pruning="c-command.v1"):
    """Each candidate's columns, by its text."""
    syntax = syntax_of(doc)
    rows = parts.prunings[pruning](syntax, np.array([predicate]))
    return {doc[r["first"] - 1 : r["last"]].text: r for r in phrase_columns(syntax, rows)}


def sequence(text):
    return hash_values(map(hash_text, text.split()))


@pytest.mark.parametrize("projected", [False, True])
@pytest.mark.parametrize(
    ("phrase", "column", "value"),
    [
        ("事故原因", "lrw_c", "NP NN NN 原因"),
        ("事故原因", "htr_p", "NP ↓ NN"),
        ("事故原因", "htr_w", "NP ↓ 原因"),
        ("警方", "cct", "NP ADVP ADVP VV"),
        ("事故原因", "cct", "VV NP"),
        ("事故原因", "lrw_p", "VP VV 调查 NP"),
        ("事故原因", "rule", "NP NN NN"),
        ("警方", "parent_rule", "IP NP VP PU"),
        ("警方", "subcat", "VP VV NP"),
        ("警方", "phrase_path", "NP ↑ IP ↓ VP ↓ VP ↓ VV"),
        ("警方", "left_path", "NP ↑ IP"),
        ("警方", "right_path", "IP ↓ VP ↓ VP ↓ VV"),
        ("详细", "cpath", "adverbial ↑ verbal ↓ verbal ↓ verbal"),
        ("警方", "right_cpath", "clausal ↓ verbal ↓ verbal ↓ verbal"),
        ("警方", "frame", "C V N"),
        ("详细", "frame", "N C V N"),
    ],
)
def test_the_worked_values(base, projected, phrase, column, value):
    doc = base("警方正在详细调查事故原因。") if projected else doc_of(FIGURE_1)
    assert candidates(doc, 4)[phrase][column] == sequence(value)


def test_the_candidates_are_the_commanders_but_punctuation():
    found = candidates(doc_of(FIGURE_1), 4)
    assert set(found) == {"警方", "正在", "详细", "事故原因"}
    row = found["详细"]
    assert (row["left_head"], row["right_head"], row["parent_head"]) == (2, 4, 4)
    assert (row["left_category"], row["right_category"]) == (hash_text("ADVP"), hash_text("VP"))
    assert row["verb_class"] == hash_text("C2")


def test_a_prepositional_phrase():
    found = candidates(doc_of(LONGER), 6)
    row = found["在今天会议上"]
    assert [row[c] for c in ("head", "pp_head", "before_lc", "has_nt", "length")] == [2, 4, 4, 1, 4]
    assert [found["他"][c] for c in ("pp_head", "before_lc", "has_nt")] == [0, 0, 0]


def test_a_phrase_is_a_candidate_with_and_without_de():
    plain, wider = (candidates(doc_of(LONGER), 9, n) for n in ("c-command.v1", "c-command-de.v1"))
    assert "部门的" in plain and set(wider) - set(plain) == {"部门"}


def test_a_span_that_is_no_phrase_stands_for_the_largest_in_it():
    syntax = syntax_of(doc_of(LONGER))
    rows = with_spans(syntax.words, relate(syntax.words, np.array([6]), np.array([2])), 1, 5)
    (row,) = phrase_columns(syntax, rows)
    assert (row["category"], row["first"], row["length"]) == (hash_text("PP"), 1, 5)


def test_word_features_ignore_the_tree_and_the_others_do_not():
    flat = "(IP (XP (NN 警方)) (AD 正在) (AD 详细) (VV 调查) (QP (NN 事故) (NN 原因)) (PU 。))"
    for name, group in SETS.items():
        keys = [
            template_keys(
                group.templates, np.array([candidates(doc, 4)["警方"]]), syntax_of(doc).words
            )
            for doc in map(doc_of, (FIGURE_1, flat))
        ]
        assert np.array_equal(*keys) == ("words" in name)
    assert len(NAMES) == sum(len(group.templates) for group in SETS.values())


def test_crossing_brackets_and_blanks_still_give_one_tree():
    words = ["猫", " ", "追", "老鼠", "。", "狗", "叫"]
    doc = Doc(
        Vocab(), words, [False] * 7, tags=["NN", "_SP", "VV", "NN", "PU", "NN", "VV"],
        heads=[2, 0, 2, 2, 2, 6, 2], deps=["dep"] * 7,
    )  # fmt: skip
    spans = [(0, 7, "IP"), (0, 2, "NP"), (1, 2, "X"), (2, 4, "VP"), (3, 5, "NP")]
    doc.spans["constituents"] = [Span(doc, *span) for span in spans]
    nodes = syntax_of(doc, Doc(Vocab())).phrases.nodes[7:]
    assert nodes[["first", "last"]].tolist()[:3] == [(1, 4), (1, 1), (2, 3)]
    assert nodes[nodes["parent"] == 0][["first", "last"]].tolist() == [(1, 4), (5, 6)]


def test_benepars_extensions_are_read():
    doc = doc_of(LONGER)
    expected, labels = syntax_of(doc).phrases.nodes, {}
    for span in doc.spans.pop("constituents"):
        labels.setdefault((span.start, span.end), []).append(span.label_)
    assert not np.array_equal(syntax_of(doc).phrases.nodes, expected)
    doc.user_data["._.", "_constituent_data", None, None] = object()
    Span.set_extension("constituents", getter=lambda _: (doc[a:b] for a, b in labels))
    Span.set_extension("labels", getter=lambda span: labels[span.start, span.end])
    try:
        assert np.array_equal(syntax_of(doc).phrases.nodes, expected)
    finally:
        Span.remove_extension("constituents")
        Span.remove_extension("labels")


def test_phrases_need_their_structure():
    with pytest.raises(DcptError, match=r"constituents\.v1"):
        parts.prunings["c-command.v1"](Syntax(syntax_of(doc_of(FIGURE_1)).words), np.array([4]))
