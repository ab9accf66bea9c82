"""`spacy-dcpt experiments`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..base import DEFAULT_BASE
from ..errors import DcptError, InputError
from ..files.output import check_output, replacing

_MARK = "<!-- spacy-dcpt experiments --page writes all that follows. -->"


def _path(text: str) -> Path | None:
    # Not typer's Path, which reads the empty value of an unset project variable as ".".
    return Path(text) if text else None


def _introduction(page: Path) -> str:
    before, mark, _ = page.read_text("utf-8").partition(_MARK)
    if not mark:
        raise InputError(page, None, f"no line says where the tables go. Add {_MARK}")
    return before + mark


def experiments(
    corpus: Annotated[
        Path, Argument(help="Holds the folders train, dev and test; with --from ctb, the trees.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", help="The folder for experiments.md and experiments.json.")
    ],
    reader: Annotated[str, Option("--from", help="The format, as for convert.")] = "notation",
    pointers: Annotated[
        list[str] | None, Option(help="ctb: a PropBank or NomBank pointer file. Repeatable.")
    ] = None,
    bad_pointers: Annotated[
        Literal["stop", "skip"], Option(help="ctb: what to do at a proposition that misses.")
    ] = "stop",
    brackets: Annotated[str, Option(help="A parser's trees, to use in place of --base.")] = "",
    frames: Annotated[str, Option(help="A folder of frame files, for verb classes.")] = "",
    encoding: Annotated[str, Option(help="Of all those files.")] = "utf-8",
    conll09_train: Annotated[str, Option(help="The CoNLL-2009 training file.")] = "",
    conll09_test: Annotated[str, Option(help="The CoNLL-2009 evaluation file.")] = "",
    base: Annotated[str, Option(help="The pipeline that gives automatic parses.")] = DEFAULT_BASE,
    systems: Annotated[Path, Option(help="The systems' configs.")] = Path("configs/systems"),
    page: Annotated[str, Option(help="A Markdown page whose tables to replace.")] = "",
) -> None:
    """Train the systems of both papers, and write every table."""
    from ..experiments.report import markdown
    from ..experiments.running import Experiments
    from ..experiments.sources import Corpora

    files = tuple(Path(each) for each in pointers or () if each)
    if bool(files) != (reader == "ctb"):
        raise DcptError("--from ctb and --pointers go together: give both, or neither.")
    if bool(conll09_train) != bool(conll09_test):
        raise DcptError("Give both --conll09-train and --conll09-test, or neither.")
    conll09 = (Path(conll09_train), Path(conll09_test)) if conll09_train else None
    corpora = Corpora(
        corpus, reader, files, _path(brackets), _path(frames), encoding, bad_pointers == "skip",
        conll09, base,
    )  # fmt: skip
    # Whatever would stop the writing is found before the training.
    check_output(output / "experiments.md", [corpus])
    output.mkdir(parents=True, exist_ok=True)
    if page:
        _introduction(Path(page))
    results = Experiments(corpora, systems, lambda line: print(line, file=sys.stderr)).run()
    texts = {
        output / "experiments.json": json.dumps(results, ensure_ascii=False, indent=1) + "\n",
        output / "experiments.md": (tables := markdown(results)),
    }
    if page:
        texts[Path(page)] = f"{_introduction(Path(page))}\n\n{tables}"
    for path, text in texts.items():
        with replacing(path) as temporary:
            temporary.write_text(text, "utf-8")
        print(f"Wrote {path}")
