import csv
import io
import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab
from wcwidth import wcswidth

import spacy_dcpt
from spacy_dcpt.annotation import write_frames
from spacy_dcpt.export import FORMATS, Labelled
from spacy_dcpt.records import ArgumentRecord as A
from spacy_dcpt.records import FrameRecord as F


def make_doc(sentences, *frames):
    words = [word for sentence in sentences for word in sentence.split("|")]
    starts = [i == 0 for sentence in sentences for i in range(sentence.count("|") + 1)]
    doc = Doc(Vocab(), words=words, spaces=[False] * len(words), sent_starts=starts)
    for token in doc:
        token.vocab[token.orth].is_space = token.text.isspace()
    write_frames(doc, frames)
    return doc


def written(name, *documents):
    form = FORMATS[name]
    return form.head(list(documents[0].extra)) + "".join(map(form.render, documents)) + form.tail


def everywhere(text, field="id"):
    """A document with the text as its predicate, argument, role, sense and field."""
    size = len(text)
    frame = F("verbal", size, 2 * size, (A(text, 0, size, 0.5),), 0.5, text)
    return Labelled(text * 2, [frame], {field: text})


APPROVED = make_doc(
    ["委员会|批准|了|新|方案"], F("verbal", 3, 5, (A("ARG0", 0, 3, 0.9), A("ARG1", 6, 9, 0.8)), 1)
)


def test_hanlp_and_ltp_shapes():
    words = [["委员会", "批准", "了", "新", "方案"]]
    frame = [("委员会", "ARG0", 0, 1), ("批准", "PRED", 1, 2), ("新方案", "ARG1", 3, 5)]
    assert spacy_dcpt.to_hanlp(APPROVED) == {"tok/fine": words, "srl": [[frame]]}
    output = spacy_dcpt.to_ltp(APPROVED)
    arguments = [("A0", "委员会", 0, 0), ("A1", "新方案", 3, 4)]
    assert output.srl == [[{"index": 1, "predicate": "批准", "arguments": arguments}]]
    assert output.cws == output["cws"] == words


def test_words_count_within_a_sentence_and_split_at_a_fused_predicate():
    frame = F("verbal", 5, 6, (A("ARG0", 3, 4), A("ARGM-NEG", 4, 5), A("ARG1", 7, 8)))
    doc = make_doc(["好|。|\n", "这|不是|\u3000|猫"], frame)
    line = json.loads(written("ltp", Labelled.from_doc(doc, {"id": 7}, words=True)))
    arguments = [["A0", "这", 0, 0], ["ARGM-NEG", "不", 1, 1], ["A1", "猫", 3, 3]]
    assert line == {
        "id": 7,
        "text": doc.text,
        "cws": [["好", "。"], ["这", "不", "是", "猫"]],
        "srl": [[], [{"index": 2, "predicate": "是", "arguments": arguments}]],
    }


@given(st.data())
def test_word_indices_always_spell_their_span(data):
    word = st.text("甲乙丙丁", min_size=1, max_size=3)
    sentence = st.lists(word, min_size=2, max_size=4).map("|".join)
    sentences = data.draw(st.lists(sentence, min_size=1, max_size=4))
    text = "".join(sentences).replace("|", "")
    span = st.sets(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple)
    spans = sorted(data.draw(st.dictionaries(span, span, max_size=3)).items())
    doc = make_doc(sentences, *(F("verbal", *own, (A("ARG0", *other),)) for own, other in spans))
    found = spacy_dcpt.to_hanlp(doc)
    assert "".join(word for words in found["tok/fine"] for word in words) == text
    assert sum(map(len, found["srl"])) == len(spans)
    for words, frames in zip(found["tok/fine"], found["srl"], strict=True):
        for shown, _, first, after in (part for frame in frames for part in frame):
            assert first >= 0 and "".join(words[first:after]) == shown


def test_table_columns_line_up():
    frames = [
        F("verbal", 1, 2, (A("ARG0", 0, 1, 0.5), A("ARGM-TMP", 2, 6, 1.0))),
        F("nominal", 2, 6, (A("ARG0-PSR", 0, 1, 0.25),)),
        F("verbal", 6, 9, (A("C-ARGM-LOC", 0, 1, 0.75),)),
    ]
    lines = written("table", Labelled("他说自力更生𠮷OK", frames)).splitlines()[1:5]
    assert len({wcswidth(re.split(r"\d\.\d\d", line)[0]) for line in lines}) == 1


def test_control_characters_do_not_reach_the_terminal():
    text = "甲\x1b[2J\x9b\r\x08\u202e\x00乙"
    table = written("table", everywhere(text, field=text))
    assert table.replace("\n", "").isprintable() and r"\x1b[2J" in table


def read_csv(*documents):
    return list(csv.DictReader(io.StringIO(written("csv", *documents), newline="")))


def test_csv_has_a_row_for_each_argument_and_loses_no_frame_or_document():
    rows = read_csv(
        Labelled.from_doc(APPROVED, {"id": 1, "role": "editor"}),
        Labelled("好。下雨。", [F("verbal", 2, 4)], {"id": "b", "role": None}, 2),
        Labelled("", [], {"id": "c", "role": ["甲"]}, 3),
    )
    shown = ("document", "id", "input_role", "sentence", "predicate", "role", "argument", "score")
    assert [[row[name] for name in shown] for row in rows] == [
        ["1", "1", "editor", APPROVED.text, "批准", "ARG0", "委员会", "0.9"],
        ["1", "1", "editor", APPROVED.text, "批准", "ARG1", "新方案", "0.8"],
        ["2", "b", "", "下雨。", "下雨", "", "", ""],
        ["3", "c", '["甲"]', "", "", "", "", ""],
    ]
    assert "".encode(FORMATS["csv"].encoding) == b"\xef\xbb\xbf"


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "+甲", "-甲", "@SUM(A1)", " =A1", "＝A1", "\t甲", "'甲"),
        *("007", "110101199003070011", "1E5", "3-5", "1/2", "3.50", "12:30", "3月5日", "true"),
    ],
)
def test_csv_guards_what_a_spreadsheet_would_run_or_convert(text):
    (row,) = read_csv(everywhere(text, field=text))
    assert row["argument"] == row["predicate"] == row["'" + text] == "'" + text


@pytest.mark.parametrize("text", ["17", "2024年", "3个", "a-1", '甲,"乙"\n丙'])
def test_csv_leaves_other_text_alone(text):
    assert read_csv(everywhere(text))[0]["argument"] == text


def test_csv_leaves_a_field_that_is_a_number_a_number():
    assert read_csv(Labelled("", [], {"change": -0.5}))[0]["change"] == "-0.5"


def test_rows_in_python_are_plain():
    doc = make_doc(["=|是"], F("verbal", 1, 2, (A("ARG0", 0, 1, 0.5),)))
    rows = spacy_dcpt.to_rows([APPROVED, doc])
    assert [(row["document"], row["argument"], row["start"]) for row in rows] == [
        (1, "委员会", 0),
        (1, "新方案", 6),
        (2, "=", 0),
    ]
    with pytest.raises(TypeError, match="not str"):
        spacy_dcpt.to_rows("委员会批准了新方案")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("stop", "。，")
def test_output_grows_in_step_with_the_document(name, stop):
    def size(count):
        # Every clause shares the first one's subject.
        frames = [F("verbal", i + 2, i + 4, (A("ARG0", 0, 2),)) for i in range(0, 5 * count, 5)]
        doc = make_doc([f"工人|更换|{stop}"] * count, *frames)
        return len(written(name, Labelled.from_doc(doc, words=True)))

    assert size(3000) < 12 * size(300)


def test_a_page_is_saved_and_shown_inline(tmp_path):
    page = spacy_dcpt.render(APPROVED)
    page.save(tmp_path / "frames.html")
    saved = (tmp_path / "frames.html").read_text("utf-8")
    assert saved == written("html", Labelled.from_doc(APPROVED))
    assert 'title="ARG1 0.80"><small>ARG1</small>新方案</span>' in page._repr_html_()
    assert "<html" not in page._repr_html_() and not re.search("src=|href=|url|<script", saved)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_hostile_text_stays_text_in_chromium(tmp_path):
    text = "\"'></span></dd><img src=x onerror=window.ran=1><script>window.ran=1</script>&lt;"
    # As a notebook shows it, where no content security policy stands behind the escaping.
    inline = spacy_dcpt.export.Page(FORMATS["html"].render(everywhere(text, text)))._repr_html_()
    probe = """<script>onload = () => {
        const argument = document.querySelector("dd span");
        document.body.textContent = encodeURIComponent(JSON.stringify({
            ran: "ran" in window,
            tags: [...new Set([...document.querySelectorAll(".dcpt *")].map(e => e.localName))],
            texts: [argument.lastChild.data, argument.title, document.querySelector("p").innerText],
            colours: new Set([...document.querySelectorAll("dd span")].map(
                e => getComputedStyle(e).backgroundColor)).size,
        }));
    }</script>"""
    page = tmp_path / "page.html"
    page.write_text(f'<meta charset="utf-8">{inline}{probe}', "utf-8")
    flags = [
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    command = ["chromium", *flags, "--dump-dom", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert json.loads(unquote(re.search("<body>(.*)</body>", dom)[1])) == {
        "ran": False,
        "tags": ["article", "header", "span", "p", "dl", "dt", "small", "dd"],
        "texts": [text, f"{text} 0.50", text * 2],
        "colours": 2,
    }
