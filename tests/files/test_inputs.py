import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_dcpt.errors import DcptError, InputError
from spacy_dcpt.files import tables, text
from spacy_dcpt.files.inputs import Inputs, expand

SIMPLIFIED = ["警方对事故原因进行了详细调查。", "", "  猫追赶老鼠。😊"]
TRADITIONAL = ["兩國將繼續擴大在農業領域的投資。", "", "貓追趕老鼠。"]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, content, **options):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(Inputs([Path(name)], **options).read())

    return read


def texts(items):
    return [item.error.split(": ")[0] if item.error else item.text for item in items]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark", "lines"),
    [
        ("utf-8", "", SIMPLIFIED),
        ("utf-8", "\ufeff", SIMPLIFIED),
        ("utf-16-le", "\ufeff", SIMPLIFIED),
        ("utf-16-be", "\ufeff", SIMPLIFIED),
        ("gb18030", "", SIMPLIFIED),
        ("gb18030", "\ufeff", SIMPLIFIED),
        ("gb18030", "", TRADITIONAL),
        ("big5", "", TRADITIONAL),
        ("utf-8", "", ["😀"]),
        ("utf-8", "", ["\u200b\u200b", "é"]),
    ],
)
def test_encodings_and_line_ends(read, encoding, mark, lines, end):
    data = (mark + end.join(lines)).encode(encoding)
    assert texts(read("a.txt", data)) == lines
    assert texts(read("a.txt.gz", gzip.compress(data + end.encode(encoding)))) == lines


def test_the_encoding_shows_only_after_much_ascii(read):
    data = b"plain\n" * 50_000 + SIMPLIFIED[0].encode("gb18030")
    assert read("a.txt", data)[-1].text == SIMPLIFIED[0]


def test_a_named_encoding_wins(read):
    assert texts(read("a.txt", "猫".encode("gb18030"), encoding="gb18030")) == ["猫"]


@given(st.lists(st.text("a猫😊 \u2028", min_size=1)), st.integers(1, 9))
def test_lines_do_not_depend_on_blocks(lines, size):
    data = "".join(line + "\r\n" for line in lines).encode("utf-16")
    blocks = (data[start : start + size] for start in range(0, len(data), size))

    class Dripping:
        def read1(self, _):
            return next(blocks, b"")

    assert [line[:-2] for line in text.Lines(Dripping(), "utf-16", print)] == lines


@pytest.mark.parametrize(("encoding", "before"), [("utf-8", 1), ("utf-8", 99), ("gb18030", 99)])
def test_an_undecodable_line_is_one_bad_record(read, encoding, before):
    good = (SIMPLIFIED[0] + "\n").encode(encoding)
    found = texts(read("a.txt", good * before + b"\xff\x81\n" + good))
    assert found == [SIMPLIFIED[0]] * before + [f"a.txt:{before + 1}", SIMPLIFIED[0]]


def test_a_short_damaged_file_is_not_taken_for_gb18030(read):
    data = "警方调查事故\n".encode() + "警方调查事故原".encode()[:-1]
    data.decode("gb18030")
    assert texts(read("a.txt", data)) == ["警方调查事故", "a.txt:2"]


def test_a_record_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(text, "MAX_RECORD", 100)
    monkeypatch.setattr(tables, "MAX_RECORD", 100)
    assert texts(read("a.txt", "猫\n" + "a" * 300_000 + "\n狗")) == ["猫", "a.txt:2", "狗"]
    assert texts(read("a.csv", "text\n" + "a" * 300_000 + "\n狗")) == ["a.csv:2", "狗"]


def test_damaged_gzip_keeps_what_came_before(read):
    data = gzip.compress("".join(f"第{n}行\n" for n in range(50_000)).encode())
    *good, bad = read("a.txt.gz", data[: len(data) // 2])
    assert texts(good) == [f"第{n}行" for n in range(len(good))]
    assert good and "gzip data is damaged" in bad.error


@pytest.mark.parametrize(
    ("line", "cause", "extra"),
    [
        ("{oops", "not JSON at column 2", {}),
        ("[1]", "a record is an object", {}),
        ('{"id": 7}', "--column", {"id": 7}),
        ('{"id": 7, "text": null}', "not a string", {"id": 7, "input_text": None}),
        (r'{"id": 7, "text": "\ud83d"}', "lone surrogate", {"id": 7}),
        ("[" * 100_000, "recursion", {}),
    ],
    ids=range(6),
)
def test_bad_json_records(read, line, cause, extra):
    first, bad, last = read("a.jsonl", f'{{"text": "猫"}}\n\n{line}\n{{"text": "狗"}}')
    assert (first.text, last.text) == ("猫", "狗")
    assert bad.error.startswith("a.jsonl:3: ") and cause in bad.error
    assert bad.extra == extra


def test_fields_pass_through_and_none_is_overwritten(read):
    fields = {"id": 1, "body": "猫", "text": "title", "frames": 24, "meta": {"a": [None]}}
    (item,) = read("a.jsonl", json.dumps(fields), column="body")
    assert item.text == "猫"
    assert item.extra == {"id": 1, "input_text": "title", "input_frames": 24, "meta": {"a": [None]}}


def test_json_lines_are_known_without_a_suffix(read):
    assert texts(read("a", '{"text": "猫"}')) == ["猫"]
    assert texts(read("a", '{"text": "猫"}', layout="text")) == ['{"text": "猫"}']


def test_given_predicates(read):
    frames = [[{"start": 1, "end": 2}], [], None, [{"start": 1, "end": 9}]]
    lines = "\n".join(json.dumps({"text": "猫追狗", "frames": each}) for each in frames)
    items = read("a.jsonl", lines, given_predicates=True)
    assert [item.predicates for item in items[:2]] == [[(1, 2, None)], []]
    assert texts(items[2:]) == ["a.jsonl:3", "a.jsonl:4"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n007,"猫,\n狗"\n'),
        ("a.CSV", '\ufeffid;Text \r\n007;"猫,\n狗"\r\n;\r\n\r\n'),
        ("a.csv", 'sep=;\nA title\n\nid;text\n007;"猫,\n狗";;'),
        ("a.csv", 'id, text\n007, "猫,\n狗"\n'),
        ("a.tsv", 'id\ttext\n007\t"猫,\n狗"\n'),
    ],
)
def test_tables_as_spreadsheets_save_them(read, name, content):
    (item,) = read(name, content)
    assert (item.text, item.extra) == ("猫,\n狗", {"id": "007"})


def test_a_broken_row_takes_no_other_with_it(read):
    found = texts(read("a.csv", 'id,text\n1,"猫\n2,狗\n3,a,b\n4\n5,鱼\n'))
    assert found == ["a.csv:2", "狗", "a.csv:4", "a.csv:5", "鱼"]


def test_tsv_needs_no_quoting(read):
    assert texts(read("a.tsv", 'text\n"好"他说\n"开始\n完\n')) == ['"好"他说', '"开始', "完"]


def test_columns_without_a_name_of_their_own_are_kept(read):
    (item,) = read("a.csv", ",a,a,text\n0,1,2,猫")
    assert item.extra == {"column_1": "0", "a": "1", "a_3": "2"}


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.csv", "id,body\n1,猫", {}, "no column is named 'text' in 'id,body'"),
        ("a.csv", "text,text\n1,猫", {}, "two columns"),
        ("a.xlsx", "PK", {}, "save or unpack"),
        ("a.spacy", "猫", {}, "no DocBin"),
        ("a.txt", "猫", {"given_predicates": True}, "needs JSON Lines"),
        ("a.txt", "猫", {"column": "body"}, "--from csv"),
    ],
)
def test_a_file_that_cannot_be_read_at_all(read, name, content, options, cause):
    with pytest.raises(DcptError, match=cause):
        read(name, content, **options)


def test_folders(tmp_path):
    (tmp_path / "b").mkdir()
    for name, content in (("b/c.csv", "text\n狗"), ("a.txt", "猫"), (".d.txt", "x"), ("e.png", "")):
        (tmp_path / name).write_text(content, "utf-8")
    notes = []
    items = list(Inputs(expand([tmp_path], None, notes.append)).read())
    assert texts(items) == ["猫", "狗"]
    assert items[1].extra == {"source": f"{tmp_path / 'b' / 'c.csv'}:2"}
    assert "e.png" in notes[0]


def test_a_later_file_is_checked_first(tmp_path):
    (tmp_path / "a.txt").touch()
    (tmp_path / "b.csv").write_text("id,body")
    with pytest.raises(InputError, match=r"b\.csv"):
        Inputs(sorted(tmp_path.iterdir())).check()
