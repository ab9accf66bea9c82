import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score
from typer.testing import CliRunner

from spacy_dcpt.cli import app
from spacy_dcpt.corpora import write_records
from spacy_dcpt.errors import DcptError
from spacy_dcpt.experiments import analyses, running
from spacy_dcpt.experiments.report import markdown
from spacy_dcpt.experiments.sources import Corpora, make_split
from spacy_dcpt.experiments.tables import TABLES
from spacy_dcpt.model_file import bundled
from spacy_dcpt.spec import read_system

MARK = "<!-- spacy-dcpt experiments --page writes all that follows. -->"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_every_row_runs_on_a_treebank(treebank, systems, records, tmp_path):
    for split in ("train", "test"):
        write_records(records(split), tmp_path / f"{split}.conll09")
    (page := tmp_path / "page.md").write_text(f"# Ours\n\n{MARK}\n\nstale", "utf-8")
    result = run(
        "experiments", treebank / "bracketed", "--from", "ctb", "--output", tmp_path,
        "--pointers", treebank / "verbs.txt", "--pointers", treebank / "nouns.txt",
        "--brackets", treebank / "automatic.txt", "--frames", treebank / "frames",
        "--conll09-train", tmp_path / "train.conll09", "--conll09-test", tmp_path / "test.conll09",
        "--systems", systems, "--page", page,
    )  # fmt: skip
    results = json.loads((tmp_path / "experiments.json").read_text("utf-8"))
    for table, found in zip(TABLES, results["tables"], strict=True):
        for row, outcome in zip(table.rows, found["rows"], strict=True):
            if row.system:
                assert outcome["gold"] and len(outcome["p_values"]) == len(row.against)
                # Two dozen sentences share too few words for the tree that has nothing else.
                assert outcome["ours"]["f"] > 30 or row.system == "wang2013-dw"
    trained = [
        line.rpartition(" in ")[0] for line in result.stderr.splitlines() if "Trained" in line
    ]
    assert len(trained) == len(set(trained)) == 29
    gold, automatic = (each["ours"]["recall"] for each in results["prunings"][-2:])
    assert gold == 100 > automatic
    for ranking in results["rankings"]:
        assert set(ranking["paper"]) < set(ranking["ours"]["gold"])
    tables = (tmp_path / "experiments.md").read_text("utf-8")
    assert "not available" not in tables
    assert page.read_text("utf-8") == f"# Ours\n\n{MARK}\n\n{tables}"


def test_every_system_of_the_papers_is_in_a_table(systems):
    files = {path.stem for pattern in ("sun*", "wang*") for path in systems.glob(pattern)}
    assert files == {row.system for table in TABLES for row in table.rows} - {None}


def test_rows_that_plain_text_cannot_give_are_marked(records, systems, tmp_path, monkeypatch):
    for split in ("train", "dev", "test"):
        plain = [
            replace(r, syntax=None, frames=tuple(f._replace(sense=None) for f in r.frames))
            for r in records(split, ["verbs.txt"])
        ]
        write_records(plain, tmp_path / split / "part.jsonl")
    monkeypatch.setattr(running, "TABLES", [TABLES[i] for i in (0, 3, 10, 11)])
    results = running.Experiments(Corpora(tmp_path, "jsonl"), systems, lambda line: None).run()
    needs = [table["rows"][0]["needs"] for table in results["tables"]]
    assert needs == ["gold trees", "nominal predicates", "senses", "gold trees"]
    assert results["tables"][2]["rows"][-1]["ours"]["f"] > 50
    assert "| not available: needs gold trees | 67.86 | 73.63 | 70.63 |" in markdown(results)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--from", "ctb", "--pointers", ""], "go together"),
        (["--conll09-train", "a"], "both --conll09-train"),
        (["--page", __file__.replace("test_tables", "conftest")], "no line says where"),
    ],
)
def test_faulty_options_stop_it_before_any_training(treebank, tmp_path, arguments, message):
    with pytest.raises(DcptError, match=message):
        run("experiments", treebank, "--output", tmp_path, *arguments)


def test_mutual_information_is_scikit_learns_in_bits():
    values, labels = np.random.default_rng(0).integers(0, [[30], [4]], (2, 200))
    expected = mutual_info_score(values, labels) / np.log(2)
    assert analyses.mutual_information(values - (1 << 62), labels) == pytest.approx(expected)


def test_heads_and_pruning_are_counted(records, systems):
    # (IP (NP 记者) (VP (PP 对 (NP 水质)) (VP 进行 了 (NP (ADJP 全面) (NP 调查)))) 。)
    spec = read_system(systems / "sun2010.cfg", {"kinds": ["verbal"]})
    layout = analyses.Layout(spec, make_split(records("test")[:1], None), bundled().lexicon)
    assert analyses.head_positions(layout) == {"first": 6 / 9, "last": 5 / 9, "either": 7 / 9}
    assert analyses.pruning_effect(layout) == {"recall": 1, "candidates": 4, "words": 7}


def test_the_features_command_ranks_templates(records, systems, tmp_path):
    write_records(records("train"), path := tmp_path / "train.spacy")
    ranked = json.loads(run("features", path, "--top", 0, "--json", "--kind", "verbal").stdout)
    assert list(ranked.values()) == sorted(ranked.values(), reverse=True)
    assert ranked["wv+cct"] > ranked["cct"] > ranked["position"]
    options = ["features", path, "--stage", "classify", "--system"]
    assert run(*options, systems / "wang2013-linear.cfg").stdout.split()[2] == "h.word"
    with pytest.raises(DcptError, match="no features to rank"):
        run(*options, systems / "wang2013-spt.cfg")
