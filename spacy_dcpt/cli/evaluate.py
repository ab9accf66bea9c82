"""`spacy-dcpt evaluate`."""

import json
from typing import Annotated

import typer

from .scores import AsJson, Encoding, Gold, Measure, Predicted, print_table, tally_files


def evaluate(
    gold: Gold,
    predicted: Predicted,
    measure: Measure = "exact",
    intervals: Annotated[
        bool, typer.Option("--intervals", help="Add each F1's 95% bootstrap interval.")
    ] = False,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Score predicted frames, by kind, by stage and by role."""
    from ..scoring import bootstrap_interval

    counts = tally_files(gold, predicted, measure, encoding)
    table = counts.scores()
    shares = {"p": "P", "r": "R", "f": "F1"}
    if intervals:
        shares |= {"low": "low", "high": "high"}
        for name, row in table.items():
            row["low"], row["high"] = bootstrap_interval(counts[name])
    if as_json:
        print(json.dumps(table, ensure_ascii=False))
        return
    rows = [
        [name, *(f"{100 * row[share]:.2f}" for share in shares), str(row["gold"])]
        for name, row in table.items()
        if row["gold"] or row["found"]
    ]
    print_table([measure, *shares.values(), "gold"], rows)
