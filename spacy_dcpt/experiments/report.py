"""The results as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .running import Result
from .sources import AUTOMATIC, GOLD


def _section(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return f"### {title}\n\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _figures(values: dict[str, float], names: Iterable[str]) -> list[str]:
    return [f"{values[name]:.2f}" if name in values else "" for name in names]


def _note(row: Result) -> str:
    return f"not available: needs {row['needs']}" if "needs" in row else "quoted"


def _score_row(row: Result) -> list[Any]:
    tests = "; ".join(f"{p:.4f} ({other})" for other, p in row.get("p_values", {}).items())
    ours, paper = (_figures(row.get(whose, {}), "prf") for whose in ("ours", "paper"))
    return [row["row"], row["label"], *ours, tests, row.get("measure") or _note(row), *paper]


def _ranking_rows(ranking: Result) -> Iterator[list[Any]]:
    for rank, name in enumerate(ranking["paper"]):
        row = [rank + 1, name]
        for found in ranking["ours"].values():
            own, bits = list(found.items())[rank]
            row += [list(found).index(name) + 1 if name in found else "", own, f"{bits:.3f}"]
        yield row


def _sections(results: Result) -> Iterator[str]:
    yield _section(
        "Data",
        ["Parses", "Split", "Tokens", "Documents", "Predicates"],
        (
            [
                each["parses"], each["split"],
                "the corpus's" if each["own_tokens"] else "the base pipeline's",
                f"{each['documents']:,}", f"{each['predicates']:,}",
            ]
            for each in results["data"]
        ),
    )  # fmt: skip
    header = ["", "System", "P", "R", "F1", "p (against row)", "Measure"]
    header += ["Paper's P", "Paper's R", "Paper's F1"]
    for table in results["tables"]:
        yield _section(table["title"], header, map(_score_row, table["rows"]))
    for ranking in results["rankings"]:
        header = ["Rank", "The paper's"]
        for parses in ranking["ours"]:
            header += [f"Its rank here, {parses} parses", f"Ours, {parses} parses", "Bits"]
        yield _section(ranking["title"], header, _ranking_rows(ranking))
    heads, places = results["heads"], ("first", "last", "either")
    yield _section(
        "Sun, section 4.4: phrases whose head is at an edge",
        ["Parses", "First word", "Last word", "Either", "The paper's"],
        (
            [parses, *_figures(heads["ours"][parses], places), paper]
            if parses in heads["ours"]
            else [parses, "not available", "", "", paper]
            for parses, paper in ((GOLD, heads["paper"]), (AUTOMATIC, ""))
        ),
    )
    yield _section(
        "What the prunings leave",
        ["Pruning", "Predicates", "Parses", "Recall", "Candidates", "Words", "Matched by",
         "The paper's recall"],
        (
            [
                each["pruning"], ", ".join(each["kinds"]), each["parses"],
                *_figures(each.get("ours", {}), ("recall", "candidates", "words")),
                each["match"] if "ours" in each else _note(each), each["paper"] or "",
            ]
            for each in results["prunings"]
        ),
    )  # fmt: skip


def markdown(results: Result) -> str:
    return "\n".join(_sections(results))
