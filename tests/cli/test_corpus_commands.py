import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_dcpt.cli import main

GOLD = "猫追老鼠。\nV 追|0 猫|1 老鼠\n\n" * 20


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder of samples, and gives its exit status and output."""
    shutil.copytree(Path(__file__).parents[1] / "data" / "treebank", tmp_path, dirs_exist_ok=True)
    (tmp_path / "gold.txt").write_text(GOLD, "utf-8")
    (tmp_path / "worse.txt").write_text(GOLD.replace("1 老鼠", "2 老鼠"), "utf-8")
    (tmp_path / "bad.txt").write_text(GOLD + "狗叫。\nV 吠", "utf-8")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "text.spacy").write_text("no DocBin")
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["spacy-dcpt", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_treebank_converts_and_scores(run):
    source = "convert bracketed --from ctb --pointers verbs.txt --pointers nouns.txt"
    status, out, err = run(f"{source} -o gold.spacy")
    assert (status, out) == (0, "Wrote gold.spacy: 40 documents, 63 predicates, 165 arguments\n")
    assert err == "Note: arguments that are only an empty category, left out: 1\n"
    run(f"{source} --brackets automatic.txt -o auto.conll09")
    for measure, perfect in (("conll09", True), ("head", True), ("segments", False)):
        _, out, _ = run(f"evaluate gold.spacy auto.conll09 --json --measure {measure}")
        assert (json.loads(out)["all"]["f"] == 1) == perfect


def test_tables(run):
    _, out, _ = run("evaluate gold.txt worse.txt --intervals")
    assert out.splitlines()[1].split() == ["all", *["50.00"] * 5, "40"]
    _, out, _ = run("compare gold.txt worse.txt gold.txt --rounds 999")
    assert out.splitlines()[1].split() == ["all", "50.00", "100.00", "+50.00", "0.0010"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert bad.txt -o out.jsonl", "bad.txt:62: '吠' is not in the sentence"),
        ("convert absent.txt -o out.jsonl", "absent.txt: No such file"),
        ("convert empty.txt -o out.jsonl", "no sentences"),
        ("convert text.spacy -o out.jsonl", "no DocBin"),
        ("convert gold.txt -o out.xyz", "--to"),
        ("convert gold.txt -o out.jsonl --split dev", "--split needs --from ctb"),
        ("convert gold.txt -o out.jsonl --encoding klingon", "no known encoding"),
        ("convert bracketed --from ctb --pointers verbs.txt -o verbs.txt --to jsonl", "an input"),
        ("evaluate gold.txt empty.txt", "empty.txt: The predicted documents end after 0"),
        ("evaluate empty.txt empty.txt", "no gold frames"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(run, tmp_path, line, cause):
    before = {path: path.stat().st_size for path in tmp_path.iterdir()}
    message, out, _ = run(line)
    assert cause in message and "\n" not in message and not out
    assert {path: path.stat().st_size for path in tmp_path.iterdir()} == before


def test_the_module_runs_as_a_command():
    done = subprocess.run([sys.executable, "-m", "spacy_dcpt", "--version"], capture_output=True)
    assert done.stdout.startswith(b"spacy-dcpt 0.")
