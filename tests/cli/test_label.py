"""The command in this process, on the shared `nlp` fixture."""

import csv
import gzip
import json
import sys
from pathlib import Path

import pytest
from spacy.tokens import Doc, DocBin

from spacy_dcpt.cli import main
from spacy_dcpt.jobs import chunk
from spacy_dcpt.loading import labeler_of

EASY, NOMINAL = "工人更换了水管。", "警方对事故原因进行了详细调查。"


@pytest.fixture
def run(nlp, tmp_path, monkeypatch, capsys):
    # The notice of a machine's first compilation is not the command's output.
    nlp(EASY)
    capsys.readouterr()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(chunk, "load", lambda _: nlp)
    monkeypatch.setattr(labeler_of(nlp), "kinds", labeler_of(nlp).kinds)
    Path("a.txt").write_text(f"{EASY}\n\n{NOMINAL}\n", "utf-8")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["spacy-dcpt", "label", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        chunk._pipeline.cache_clear()
        return stop.value.code, *capsys.readouterr()

    return run


def parse(lines):
    return [json.loads(line) for line in lines.splitlines()]


def write_jsonl(*records):
    Path("a.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))


def test_text_gives_a_table(run):
    status, out, err = run(f"--text {EASY}")
    assert (status, err) == (0, "")
    assert out.startswith(f"[1] {EASY}") and "ARG0" in out


def test_a_record_for_each_line(run):
    status, out, _ = run("a.txt")
    assert status == 0
    assert [(r["text"], bool(r["frames"])) for r in parse(out)] == [
        (EASY, True), ("", False), (NOMINAL, True),
    ]  # fmt: skip
    assert run("a.txt -o out.jsonl.gz")[0] == 0
    assert gzip.decompress(Path("out.jsonl.gz").read_bytes()).decode() == out


@pytest.mark.parametrize(
    ("options", "sign"),
    [("-o o.html", "</html>"), ("-o o.csv", "\ufeffdocument,"), ("-o o -f ltp", '"cws"')],
)
def test_formats(run, options, sign):
    assert run(f"a.txt {options}")[0] == 0
    assert sign in Path(options.split()[1]).read_text("utf-8")


def test_csv_has_every_records_fields(run):
    write_jsonl({"id": "a", "text": EASY}, {"text": EASY, "year": 1999})
    rows = list(csv.DictReader(run("a.jsonl -f csv")[1].lstrip("\ufeff").splitlines()))
    assert {(row["id"], row["year"]) for row in rows} == {("a", ""), ("", "1999")}


@pytest.mark.parametrize("kind", ["nominal", "verbal"])
def test_kinds(run, kind):
    frames = [frame for r in parse(run(f"a.txt --kinds {kind}")[1]) for frame in r["frames"]]
    assert {frame["kind"] for frame in frames} == {kind}


def test_given_predicates_and_bad_records(run):
    write_jsonl(
        {"id": 1, "text": NOMINAL, "frames": [{"start": 12, "end": 14}]},
        {"id": 2, "text": EASY},
        {"id": 3, "text": EASY, "frames": [{"start": 2, "end": 4}, {"start": 3, "end": 5}]},
        {"id": 4, "text": EASY, "frames": []},
    )
    status, out, err = run("a.jsonl --given-predicates")
    records = parse(out)
    assert status == 3 and "a.jsonl:2: " in err and "a.jsonl:3: " in err
    assert [(r["id"], "error" in r, len(r["frames"])) for r in records] == [
        (1, False, 1), (2, True, 0), (3, True, 0), (4, False, 0),
    ]  # fmt: skip
    assert records[0]["frames"][0]["text"] == "调查" and records[0]["frames"][0]["arguments"]


def test_docbin_both_ways(run):
    write_jsonl({"id": 1, "text": NOMINAL}, {"id": 2, "text": ""})
    direct = run("a.jsonl")[1]
    assert run("a.jsonl -o a.spacy")[0] == 0
    assert run("a.spacy")[1] == run("a.spacy --keep-parse")[1] == direct
    assert [len(r["frames"]) for r in parse(run("a.spacy --given-predicates")[1])] == [
        len(r["frames"]) for r in parse(direct)
    ]


def test_a_parse_is_kept_only_on_request(run, nlp):
    words, tags = ["工", "人", "更换", "水管"], ["NN", "NN", "VV", "NN"]
    heads, deps = [1, 2, 2, 2], ["compound:nn", "nsubj", "ROOT", "dobj"]
    doc = Doc(nlp.vocab, words, [False] * 4, tags=tags, heads=heads, deps=deps)
    DocBin(docs=[doc]).to_disk("a.spacy")
    tokens = [[token.idx, token.idx + len(token)] for token in doc]
    syntax = {"tokens": tokens, "tags": tags, "heads": heads, "relations": deps}
    write_jsonl({"text": doc.text, "syntax": syntax})
    for source in ("a.spacy", "a.jsonl"):
        assert parse(run(f"{source} -f ltp --keep-parse")[1])[0]["cws"] == [words]
        assert parse(run(f"{source} -f ltp")[1])[0]["cws"] != [words]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.txt -o a.txt", "also an input"),
        (". -o out.jsonl", "in the input folder"),
        ("a.txt missing.txt -o out.jsonl", "missing.txt: No such file"),
        ("a.txt -o out.xlsx", "give --format"),
        ("a.txt --text 猫", "not both"),
        ("a.txt --model nothing", "neither an installed pipeline"),
        ("a.txt --shard-size 5", "needs --output"),
        ("a.txt --given-predicates -o out.jsonl", "needs JSON Lines"),
    ],
)
def test_refusals_leave_everything_as_it_was(run, line, cause):
    before = Path("a.txt").read_bytes()
    assert cause in run(line)[0]
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"a.txt": before}


def test_progress(run):
    assert "3 records, 0 bad" in run("a.txt -o out.jsonl --progress")[2]


def test_shards_resume_and_remember_bad_records(run):
    write_jsonl(*({"id": n, "text": None if n == 1 else EASY} for n in range(7)))
    whole, line = run("a.jsonl")[1], "a.jsonl -o out --shard-size 2 --gzip"
    assert run(line)[0] == 3
    parts = sorted(Path("out").glob("*.jsonl.gz"))
    kept = parts[0].stat().st_ino
    parts[1].unlink()
    parts[3].unlink()
    status, _, err = run(line)
    assert status == 3 and "a.jsonl:2: " in err and parts[0].stat().st_ino == kept
    assert b"".join(gzip.decompress(part.read_bytes()) for part in parts).decode() == whole


def test_shards_refuse_another_job(run):
    line = "a.txt -o out --shard-size 2"
    assert run(line)[0] == 0
    assert "differs in: kinds" in run(f"{line} --kinds verbal")[0]
    assert "differs in: shard size" in run("a.txt -o out --shard-size 1")[0]
    Path("a.txt").write_text(f"{NOMINAL}\n\n{EASY}\n", "utf-8")
    assert "differs in: input" in run(line)[0]
    Path("out/.job.json").unlink()
    assert "holds other files" in run(line)[0]
