from dataclasses import replace
from itertools import accumulate, pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Corpus

from spacy_dcpt.corpora import Options, Phrase, Record, Syntax, read_records, write_records
from spacy_dcpt.errors import DcptError
from spacy_dcpt.records import ArgumentRecord, FrameRecord

WORDS = st.sampled_from(["警方", "了", "𠮷", "。", "(", "*", "#", "_", "-", "调查", '"'])
ROLES = st.sampled_from(["ARG0", "ARG1", "C-ARG1", "ARGM-TMP", "ARG0-PSR"])


@st.composite
def records(draw):
    """One parsed sentence of verbs, whose frames have no overlaps."""
    words = draw(st.lists(WORDS, min_size=1, max_size=8))
    tokens, size = tuple(pairwise([0, *accumulate(map(len, words))])), len(words)
    order = draw(st.permutations(range(size)))
    above = {word: draw(st.sampled_from(order[: n or 1])) for n, word in enumerate(order)}
    heads = tuple(above[word] for word in range(size))
    relations = tuple("ROOT" if head == word else "COMP" for word, head in enumerate(heads))
    frames = []
    for own in sorted(draw(st.sets(st.integers(0, size - 1)))):
        cuts = sorted({own, own + 1} | draw(st.sets(st.integers(0, size))))
        arguments = tuple(
            ArgumentRecord(draw(ROLES), tokens[a][0], tokens[b - 1][1], None, tokens[a])
            for a, b in pairwise(cuts)
            if a != own and draw(st.booleans())
        )
        frames.append(FrameRecord("verbal", *tokens[own], arguments, None, f"{words[own]}.02"))
    phrases = (Phrase("IP", 0, size), Phrase("NP-SBJ", 0, 1), Phrase("NP", 0, 1))
    syntax = Syntax(tokens, (0,), ("VV",) * size, heads, relations, phrases)
    extra = draw(st.dictionaries(st.just("id"), st.lists(st.integers()) | st.text()))
    return Record("".join(words), tuple(frames), extra, syntax)


CORPORA = st.lists(records(), max_size=3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round")


def labels(corpus, *fields):
    return [
        (
            record.text,
            frame.start,
            frame.end,
            sorted([getattr(a, x) for x in fields] for a in frame.arguments),
        )
        for record in corpus
        for frame in record.frames
    ]


@pytest.mark.parametrize("name", ["a.jsonl", "a.spacy"])
@given(corpus=CORPORA, bare=st.text())
def test_json_lines_and_docbin_keep_everything(folder, name, corpus, bare):
    scored = FrameRecord("nominal", 0, 1, (ArgumentRecord("Sup", 1, 3, 0.25),), 1.0)
    corpus = [*corpus, Record(bare), Record(f"甲乙丙 {bare}", (scored,))]
    assert not write_records(corpus, folder / name)
    assert list(read_records(folder / name)) == corpus


@given(corpus=CORPORA)
def test_conll09_keeps_trees_heads_and_senses(folder, corpus):
    write_records(corpus, folder / "a.conll09")
    back = list(read_records(folder / "a.conll09"))
    assert labels(back, "role", "head") == labels(corpus, "role", "head")
    assert [r.syntax for r in back] == [replace(r.syntax, phrases=()) for r in corpus]
    assert [f.sense for r in back for f in r.frames] == [f.sense for r in corpus for f in r.frames]


@given(corpus=CORPORA)
def test_props_keeps_spans(folder, corpus):
    write_records(corpus, folder / "a.props")
    words = ("\n".join(r.text[a:b] for a, b in r.syntax.tokens) for r in corpus)
    (folder / "words").write_text("\n\n".join(words), "utf-8")
    back = read_records(folder / "a.props", options=Options(words=folder / "words"))
    assert labels(back, "role", "start", "end") == labels(corpus, "role", "start", "end")


def test_what_props_cannot_hold_is_counted(tmp_path):
    roles = [("ARG0", 0, 1), ("ARG1", 0, 2), ("ARG2", 4, 6)]
    frame = FrameRecord("nominal", 2, 4, tuple(ArgumentRecord(*role) for role in roles), 0.5)
    record = Record("工人休息完了", (frame,), {}, Syntax(((0, 2), (2, 4), (4, 6)), (0, 2)))
    assert +write_records([record], tmp_path / "a.props") == {
        "scores, left out": 1,
        "spans widened to whole tokens": 1,
        "arguments outside their predicate's sentence, left out": 1,
        "arguments that overlap the predicate or another, left out": 1,
        "nominal kinds, left out": 1,
        "sentences whose words and syntax were left out": 2,
    }
    assert (tmp_path / "a.props").read_text("utf-8") == "-\t(A0*)\n休息\t(V*)\n\n-\n\n"


def test_conll09_needs_a_parse(tmp_path):
    with pytest.raises(DcptError, match="no dependency parse"):
        write_records([Record("走")], tmp_path / "a.conll09")
    assert not list(tmp_path.iterdir())


def test_spacy_tokenises_a_record_without_tokens_itself(tmp_path):
    write_records([Record("two  words")], tmp_path / "a.spacy")
    (example,) = Corpus(tmp_path / "a.spacy")(spacy.blank("en"))
    assert [token.text for token in example.predicted] == ["two", " ", "words"]
    assert not example.reference.has_annotation("DEP")
