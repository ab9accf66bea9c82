import json

import pytest

from spacy_dcpt.corpora import read_records
from spacy_dcpt.corpora.roles import normal_role
from spacy_dcpt.errors import InputError


def tabs(text):
    return "".join(
        (line if line.startswith("#") else line.replace(" ", "\t")) + "\n"
        for line in map(str.strip, text.strip().splitlines())
    )


CONLL09 = tabs("""
    1 专家 专家 专家 NN NN _ _ 4 3 SBJ NMOD _ _ A0 A0
    2 对 对 对 P P _ _ 4 4 ADV ADV _ _ _ A1
    3 大坝 大坝 大坝 NN NN _ _ 2 2 COMP COMP _ _ _ _
    4 进行 进行 进行 VV VV _ _ 0 0 ROOT ROOT Y 进行.01 _ Sup
    5 评估 评估 评估 NN VV _ _ 4 4 COMP COMP Y 评估.02 A1 -""")
CONLL12 = tabs("""
    #begin document (nw/a); part 000
    nw/a 0 0 专家 NN (TOP(IP(NP*) - - 1 - * (ARG0*) (ARG0*) -
    nw/a 0 1 对 P (VP(PP* - - - - * * (ARG1* -
    nw/a 0 2 大坝 NN (NP*)) 大坝 - 1 - * * *) -
    nw/a 0 3 进行 VV (VP* 进行 01 - - * (V*) (Sup*) -
    nw/a 0 4 评估 NN (NP*))))) 评估 02 - - * (ARG1*) (V*) -

    #end document""")
PROPS = "- (A0*) (A0*)\n- * (A1*\n- * *)\n进行 (V*) (Sup*)\n评估 (A1*) (V*)\n"
BIO = "专家 - B-A0 S-Arg0\n对 - O B-A1\n大坝 - O I-A1\n进行 进行 B-V B-SUP\n评估 评估 B-A1 rel\n"
UP1 = tabs("""
    # sent_id = s1
    1 专家 专家 NOUN NN _ 4 nsubj _ _ A0 A0
    2 对 对 ADP IN _ 3 case _ _ _ _
    3 大坝 大坝 NOUN NN _ 4 obl _ _ _ A1
    4 进行 进行 VERB VV _ 0 root Y conduct.01 _ Sup
    5 评估 评估 NOUN NN _ 4 obj Y assess.01 A1 _""")
UD = "# sent_id = s1\n" + "".join(
    "\t".join([*line.split()[:8], "_", "SpaceAfter=No\n"]) for line in UP1.splitlines()[1:]
)
UP2 = tabs("""
    # global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS
    # sent_id = s1
    1 _ _ _
    2 _ _ _
    3 _ _ _
    4 conduct.01 A0:1|A1:5 A0:1-1|A1:5-5
    5 assess.01 A0:1|A1:3|Sup:4 A0:1-1|A1:2-3|Sup:4-4""")
TREE = (
    "<S ID=1>\n( (IP (NP-SBJ (NN 专家))\n(VP (PP (P 对) (NP (NN 大坝)))\n"
    "(VP (VV 进行) (NP-OBJ (NN 评估))))) )\n</S>\n"
)
POINTERS = (
    "nw/chtb_001.fid 0 3 gold 进行.01 ----- 0:1-ARG0 3:0-rel 4:1-ARG1\n"
    "nw/chtb_001.fid 0 4 gold 评估.02 ----- 0:1-ARG0 1:1-ARG1 3:0-SUP-x 4:0-rel\n"
)
NOTATION = "专家对大坝进行评估\nV 进行|0 专家|1 评估\nN 评估|0 专家|1 对…坝|Sup 进行\n"
AGENT = {"role": "A0", "start": 0, "end": 2}
JSONL = json.dumps(
    {
        "text": "专家对大坝进行评估",
        "frames": [
            {"kind": "nominal", "start": 7, "end": 9, "arguments": [
                {"role": "Sup", "start": 5, "end": 7}, {"role": "ARG1", "start": 2, "end": 5}, AGENT
            ]},
            {"kind": "verbal", "start": 5, "end": 7, "arguments": [
                AGENT, {"role": "ARG1", "start": 7, "end": 9, "text": "评估"}
            ]},
        ],
    },
    ensure_ascii=False,
)  # fmt: skip
SAMPLES = {
    "ctb": {"text": TREE, "pointers": POINTERS},
    "conll09": {"text": CONLL09},
    "conll12": {"text": CONLL12},
    "props": {"text": PROPS, "words": "专家\n对\n大坝\n进行\n评估\n"},
    "bio": {"text": BIO},
    "up1": {"text": UP1},
    "up2": {"text": UP2, "words": UD},
    "notation": {"text": NOTATION},
    "jsonl": {"text": JSONL},
}


@pytest.mark.parametrize("format", SAMPLES)
def test_every_format_gives_the_same_frames(read, spelled, format):
    (record,) = read(format, **SAMPLES[format])
    assert record.text == "专家对大坝进行评估"
    assert spelled(record) == [
        "verbal 进行 ARG0=专家 ARG1=评估",
        "nominal 评估 ARG0=专家 ARG1=对大坝 Sup=进行",
    ]


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_how_a_file_was_saved_changes_nothing(read, format, encoding):
    saved = {
        name: ("\ufeff" + text.rstrip().replace("\n", " \t\r\n")).encode(encoding)
        for name, text in SAMPLES[format].items()
    }
    assert read(format, encoding=encoding, **saved) == read(format, **SAMPLES[format])


@pytest.mark.parametrize(
    ("format", "old", "new", "line", "cause"),
    [
        ("conll09", "\t_\tA1\n", "\tA1\n", 2, "15 columns"),
        ("conll09", "3\t大坝", "1\t大坝", 3, "word number 3"),
        ("conll09", "2\t2\tCOMP", "9\t2\tCOMP", 3, "head '9'"),
        ("conll09", "4\t4\tADV", "3\t4\tADV", 1, "cycle"),
        ("conll09", "Y\t进行.01", "_\t_", 1, "1 predicates have 2 columns"),
        ("conll12", "(NP*))\t大坝", "(NP*)\t大坝", 2, "malformed"),
        ("conll12", "(V*)\t(Sup", "*\t(Sup", 2, "no span marked V"),
        ("props", "* *)", "* *", 2, "never closed"),
        ("props", "* (A1*", "* *", 3, "not open"),
        ("props", "- * *)\n", "", 1, "4 rows, and 5"),
        ("bio", "O B-A1", "O I-A1", 2, "continues no span"),
        ("bio", "O I-A1", "O A1", 3, "not of the form"),
        ("up1", "2\t对", "x\t对", 3, "no word number"),
        ("up2", "A1:2-3", "A1:2-9", 7, "within 5 words"),
        ("up2", "= s1", "= s2", 3, "s2 is not in"),
        ("ctb", "))) )", ")) )", 2, "lacks 1 closing"),
        ("ctb", "(NN 大坝)", "大坝 (NN 坝)", 2, "no tag"),
        ("ctb", "( (IP", "IP", 2, "malformed"),
        ("notation", "1 评估", "1 估价", 2, "not in the sentence"),
        ("notation", "1 评估", "Sup 评估", 2, "no role of a verbal"),
        ("notation", "1 评估", "1 进行评估", 2, "overlaps"),
        ("notation", "\nN", "\n\nN", 4, "must follow its sentence"),
        ("notation", "N 评估|0 专家|1 对…坝|Sup 进行", "V 进行", 3, "twice"),
        ("jsonl", '"end": 9, "text"', '"end": 8, "text"', 1, "code points"),
        ("jsonl", '"end": 5}', '"end": 50}', 1, "no span"),
        ("jsonl", '"frames"', r'"id": "\ud83d", "frames"', 1, "lone surrogate"),
        ("jsonl", '"verbal"', '"verb"', 1, "kind"),
        ("jsonl", '"frames"', "frames", 1, "not JSON"),
        ("jsonl", '"frames"', '"syntax": {"tokens": [[0, 2]]}, "frames"', 1, "cover the text"),
    ],
)
def test_a_fault_has_its_file_line_and_cause(read, format, old, new, line, cause):
    sample = SAMPLES[format]
    assert old in sample["text"]
    with pytest.raises(InputError, match=f"chtb_0001.fid:{line}: .*{cause}"):
        read(format, **{**sample, "text": sample["text"].replace(old, new)})


def test_the_wrong_encoding_is_named_at_its_line(read):
    with pytest.raises(InputError, match=r":3001: .*--encoding"):
        read("notation", "好。\n\n".encode() * 1500 + NOTATION.encode("gb18030"))


def test_predicted_columns_change_the_syntax_but_no_label(read):
    (gold,), (automatic,) = read("conll09", CONLL09), read("conll09", CONLL09, predicted=True)
    assert automatic.frames == gold.frames
    assert [frame.sense for frame in gold.frames] == ["进行.01", "评估.02"]
    assert gold.frames[1].arguments[1].head == (2, 3)
    assert (gold.syntax.heads[0], gold.syntax.tags[4]) == (3, "NN")
    assert (automatic.syntax.heads[0], automatic.syntax.tags[4]) == (2, "VV")


def test_a_head_above_the_predicate_loses_that_branch(read, spelled):
    text = """
        1 学校 _ _ NN _ _ _ 2 _ SBJ _ _ _ A0
        2 买 _ _ VV _ _ _ 5 _ RELC _ Y 买.01 _
        3 的 _ _ DEC _ _ _ 2 _ AUX _ _ _ _
        4 新 _ _ JJ _ _ _ 5 _ AMOD _ _ _ _
        5 琴 _ _ NN _ _ _ 0 _ ROOT _ _ _ A1|TMP
        6 。 _ _ PU _ _ _ 5 _ PU _ _ _ _"""
    assert spelled(*read("conll09", text)) == ["verbal 买 ARG0=学校 ARG1=新琴 ARGM-TMP=新琴"]


def test_props_may_have_the_words_in_front_and_must_have_them_somewhere(read, spelled):
    (record,) = read("props", "经济 - (A1*)\n发展 发展 (V*)", kind="nominal")
    assert spelled(record) == ["nominal 发展 ARG1=经济"]
    with pytest.raises(InputError, match="--words"):
        read("props", PROPS)


def test_notation_finds_the_nearest_or_the_named_occurrence(read):
    (record,) = read("notation", "他说他走，他走。\nV 走#2|0 他\nV 走#1|0 他#1")
    assert [(f.start, f.arguments[0].start) for f in record.frames] == [(3, 0), (6, 5)]


def test_a_folder_is_its_visible_files_in_order(tmp_path):
    for name in ("b.txt", "a.txt", ".hidden.txt"):
        (tmp_path / name).write_text(name)
    assert [record.text for record in read_records(tmp_path)] == ["a.txt", "b.txt"]


def test_ontonotes_documents_are_read_once(tmp_path):
    for suffix in ("gold_conll", "auto_conll", "gold_skel"):
        (tmp_path / f"a.v4_{suffix}").write_text(CONLL12.replace("nw/a", suffix), "utf-8")
    assert [record.extra["document"] for record in read_records(tmp_path, "conll12")] == [
        "gold_conll"
    ]


@pytest.mark.parametrize(
    ("spellings", "role"),
    [
        ("A0 ARG0 Arg0", "ARG0"),
        ("TMP AM-TMP ArgM-tmp", "ARGM-TMP"),
        ("rel V PRED", "V"),
        ("C-A1 C-ARG1", "C-ARG1"),
        ("A0-PSR arg0-psr", "ARG0-PSR"),
        ("Sup SUP sup-1", "Sup"),
        ("Agent", "Agent"),
        ("VOC", "VOC"),
    ],
)
def test_role_spellings(spellings, role):
    assert set(map(normal_role, spellings.split())) == {role}
