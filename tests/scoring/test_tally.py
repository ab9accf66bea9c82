from dataclasses import replace

import pytest
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_dcpt.corpora import Record, Syntax, record_to_doc
from spacy_dcpt.errors import DcptError
from spacy_dcpt.records import ArgumentRecord, FrameRecord
from spacy_dcpt.scoring import score_examples, tally

TEXT = "昨天，专家对大坝进行评估。"
PARSE = Syntax(
    ((0, 2), (2, 3), (3, 5), (5, 6), (6, 8), (8, 10), (10, 12), (12, 13)),
    heads=(5, 5, 5, 5, 3, 5, 5, 5),
    relations=("TMP", "PU", "SBJ", "ADV", "COMP", "ROOT", "COMP", "PU"),
)


def place(piece):
    return TEXT.index(piece), TEXT.index(piece) + len(piece)


def frame(roles, word="评估", kind="nominal", sense=None):
    """`roles` reads `ARG0=专家 ARG1=对大坝/对`, with a head after the slash."""
    arguments = []
    for item in roles.split():
        role, piece, *head = item.replace("/", "=").split("=")
        arguments.append(ArgumentRecord(role, *place(piece), None, *map(place, head)))
    return FrameRecord(kind, *place(word), tuple(arguments), sense=sense)


def counts(gold, found, measure="exact", parses=(None, None)):
    sides = ([Record(TEXT, frames, {}, p)] for frames, p in zip((gold, found), parses, strict=True))
    result = tally(*sides, measure)
    return {row: tuple(result[row][0]) for row in result.rows}


def test_exact_spans_by_kind_role_and_stage():
    gold = [frame("ARGM-TMP=昨天 ARG0=专家 ARG1=对大坝 Sup=进行")]
    found = [
        frame("ARGM-TMP=昨天， ARG1=专家 ARG1=大坝 Sup=进行", kind="verbal"),
        frame("ARG0=专家", "进行", "verbal"),
    ]
    table = counts(gold, found)
    assert table["all"] == (1, 4, 3)
    assert (table["nominal"], table["verbal"]) == ((1, 3, 3), (0, 1, 0))
    assert (table["Sup"], table["core"], table["ARG1"]) == ((1, 1, 1), (0, 3, 2), (0, 2, 1))
    assert table["predicates"] == (1, 2, 1)
    assert (table["identification"], table["classification"]) == ((2, 4, 3), (1, 2, 2))


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ("ARG1=昨天 C-ARG1=大坝", (1, 1, 1)),
        ("ARG1=昨天", (0, 1, 1)),
        ("ARG1=昨天 ARG1=大坝", (0, 2, 1)),
    ],
)
def test_the_pieces_of_an_argument_count_as_one(found, expected):
    assert counts([frame("ARG1=昨天 C-ARG1=大坝")], [frame(found)])["all"] == expected


def test_a_repeated_argument_is_right_once():
    assert counts([frame("ARG0=专家")], [frame("ARG0=专家 ARG0=专家")])["all"] == (1, 2, 1)


@pytest.mark.parametrize(
    ("found", "parse", "right"),
    [
        ("对/对", PARSE, 1),
        ("对大坝/大坝", PARSE, 0),
        ("对", PARSE, 1),
        ("大坝/大坝", None, 1),
        ("专家/专家", None, 0),
    ],
)
def test_heads(found, parse, right):
    table = counts([frame("ARG1=对大坝")], [frame(f"ARG1={found}")], "head", (parse, None))
    assert table["all"] == (right, 1, 1)


def test_segments_are_the_subtree_less_the_predicates_branch():
    gold = [frame("ARG1=对大坝 Sup=进行"), frame("ARG0=昨天，专家 C-ARG0=进行评估", "大坝")]
    found = [frame("ARG1=对/对 Sup=进行/进行"), frame("ARG0=进行/进行", "大坝")]
    table = counts(gold, found, "segments", (None, PARSE))
    assert (table["all"], table["Sup"]) == ((2, 2, 2), (1, 1, 1))


@pytest.mark.parametrize(
    ("measure", "roles"), [("head", "ARG0=专家"), ("segments", "ARG0=专家/专家")]
)
def test_a_measure_that_lacks_its_syntax_says_so(measure, roles):
    with pytest.raises(DcptError, match="parse"):
        counts([frame(roles)], [frame(roles)], measure)


@pytest.mark.parametrize(("sense", "right"), [("估.2", 3), ("评估.01", 2), (None, 2)])
def test_conll09_counts_senses_support_verbs_and_each_piece(sense, right):
    gold = [frame("ARG1=昨天 C-ARG1=对大坝 Sup=进行", sense="评估.02")]
    found = [frame("ARG1=昨天 Sup=进行", sense=sense)]
    assert counts(gold, found, "conll09", (PARSE, PARSE))["all"] == (right, 3, 4)


@pytest.mark.parametrize(("other", "cause"), [([], "end after 0"), ([("别的", [])], "Document 1")])
def test_different_texts_are_refused(other, cause):
    with pytest.raises(DcptError, match=cause):
        tally([(TEXT, [])], other)


def test_the_spacy_scorer_sees_which_predicate_a_span_belongs_to():
    vocab, gold = Vocab(), Record(TEXT, (frame("ARG0=专家 ARG1=对大坝 Sup=进行"),))
    found = (frame("ARG1=对大坝", "进行", "verbal"), frame("ARG0=专家 Sup=进行"))
    predicted = record_to_doc(replace(gold, frames=found, syntax=PARSE), vocab, "mine")
    scores = score_examples([Example(predicted, record_to_doc(gold, vocab))], spans_key="mine")
    assert scores.pop("srl_per_type")["ARG1"] == {"p": 0, "r": 0, "f": 0}
    assert scores == pytest.approx(
        {
            "srl_p": 0.5,
            "srl_r": 0.5,
            "srl_f": 0.5,
            "srl_nominal_f": 2 / 3,
            "srl_verbal_f": 0,
            "srl_sup_f": 1,
            "srl_predicates_f": 2 / 3,
        }
    )
