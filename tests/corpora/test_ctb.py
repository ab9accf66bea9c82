from pathlib import Path

import pytest

from spacy_dcpt.corpora import Options, read_records, read_verb_classes
from spacy_dcpt.corpora.brackets import replace_brackets
from spacy_dcpt.errors import InputError

TREEBANK = Path(__file__).parents[1] / "data" / "treebank"
TREE = "( (IP (NP-SBJ (-NONE- *pro*)) (VP (ADVP (AD 快)) (VP (VV 走)))) )\n"


def treebank(split=None):
    options = Options(pointers=(TREEBANK / "verbs.txt", TREEBANK / "nouns.txt"), split=split)
    records = read_records(TREEBANK / "bracketed", "ctb", options)
    return {record.extra["id"]: record for record in records}


def test_the_papers_split():
    files = {split: {name[5:9] for name in treebank(split)} for split in ("train", "dev", "test")}
    assert files == {"train": {"0081", "0082"}, "dev": {"0041"}, "test": {"0001", "0900"}}


def test_traces_and_split_arguments(spelled):
    records = treebank()
    assert spelled(records["chtb_0081:6"])[0] == "verbal 购买 ARG0=学校 ARG1=钢琴"
    assert spelled(records["chtb_0081:7"]) == [
        "verbal 表示 ARG1=这座桥 ARG0=工程师 C-ARG1=明年完工",
        "verbal 完工 ARG1=这座桥 ARGM-TMP=明年",
    ]


def test_phrases_keep_function_tags_and_lose_what_is_empty():
    assert treebank()["chtb_0041:3"].syntax.phrases == (
        ("IP", 0, 5),
        ("NP-SBJ", 0, 1),
        ("VP", 1, 4),
        ("IP-OBJ", 2, 4),
        ("VP", 2, 4),
        ("NP-OBJ", 3, 4),
    )


@pytest.mark.parametrize(("subject", "object"), [("-SBJ", "-OBJ"), ("", "")])
def test_the_dependencies_of_the_first_papers_example(read, subject, object):
    (record,) = read(
        "ctb",
        f"(IP (NP{subject} (NP (NR 中国) (NN 进出口) (NN 银行)) (CC 与) (NP (NN 企业)))"
        f"(VP (VV 加强) (NP{object} (NN 合作))))",
    )
    assert record.syntax.heads == (2, 2, 5, 2, 3, 5, 5)
    assert record.syntax.relations == ("NMOD", "NMOD", "SBJ", "CJTN", "CJT", "ROOT", "COMP")


def test_signs_are_words(read):
    (record,) = read("ctb", "<S ID=1> ( (NP (PU <) (PU &) (PU >) (PU () (PU -RRB-)) ) </S>")
    assert record.text == "<&>()"


def test_a_tree_without_words_still_counts(read, spelled):
    pointers = "chtb_0001.fid 1 2 gold 走.01 ----- 0:1-ARG0 1:1-ARGM-MNR 2:0-rel\n"
    other = pointers.replace("0001", "0002")
    (record,) = read("ctb", "( (IP (-NONE- *)) )\n" + TREE, pointers=pointers + other)
    assert spelled(record) == ["verbal 走 ARGM-MNR=快"]
    assert read.losses == {
        "trees with no words, left out": 1,
        "arguments that are only an empty category, left out": 1,
        "propositions whose treebank file is absent, left out": 1,
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 2 gold 走.01 ----- 7:0-rel", "outside its tree"),
        ("0 2 gold 走.01 ----- 2:0-rel 1:9-ARG0", "outside its tree"),
        ("0 1 gold 走.01 ----- 1:0-rel", "is the word 快"),
        ("3 2 gold 走.01 ----- 2:0-rel", "tree number 3"),
    ],
)
def test_a_pointer_that_misses_is_refused_or_counted(read, line, cause):
    pointers = f"\nchtb_0001.fid {line}"
    with pytest.raises(InputError, match=f"pointers:2: .*{cause}"):
        read("ctb", TREE, pointers=pointers)
    (record,) = read("ctb", TREE, pointers=pointers, skip_bad_pointers=True)
    assert not record.frames
    assert read.losses == {"propositions that do not fit their trees, left out": 1}


def test_a_parsers_brackets_replace_the_syntax_and_leave_the_labels(spelled):
    gold = treebank()["chtb_0001:2"]
    (automatic,) = replace_brackets([gold], TREEBANK / "automatic.txt")
    assert spelled(automatic) == spelled(gold)
    assert automatic.frames[0].arguments[0].head == (0, 2)
    assert (automatic.syntax.tags[1], automatic.syntax.relations[1]) == ("P", "ADV")
    assert ("PP", 1, 3) in automatic.syntax.phrases


def test_brackets_over_other_tokens_are_refused(read):
    with pytest.raises(InputError, match="no tree has the words '快 走'"):
        list(replace_brackets(read("ctb", TREE), TREEBANK / "automatic.txt"))


def test_verb_classes_pass_over_malformed_files_and_name_them(tmp_path):
    (tmp_path / "da.xml").write_bytes((TREEBANK / "frames" / "da.xml").read_bytes())
    (tmp_path / "bad.xml").write_text("<verb><id>x</verb>")
    options = Options()
    assert read_verb_classes(tmp_path, options) == {"打": "C2C3"}
    assert ["bad.xml" in loss for loss in options.losses] == [True]
