"""Every `python` and `console` example of the docs, run beside a copy of the project's data.

In `console`, the lines after a `$ ` command are its output. In `python`, `# =>` lines are what the
block prints. In both, `...` stands for anything.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("assets/*.md")])
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.M | re.S)


def assert_matches(printed, expected):
    def tidy(text):
        return "\n".join(line.rstrip() for line in text.strip().splitlines())

    pattern = ".*".join(map(re.escape, tidy(expected).split("...")))
    assert not expected.strip() or re.fullmatch(pattern, tidy(printed), re.S), printed


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_examples(page, tmp_path, monkeypatch, capsys):
    for folder in ("assets", "configs", "tests/data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(block, names)
            expected = re.findall(r"# => ?(.*)", block)
            assert_matches(capsys.readouterr().out, "\n".join(expected))
            continue
        for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
            command, _, expected = step.partition("\n")
            done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
            assert_matches(done.stdout, expected)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
