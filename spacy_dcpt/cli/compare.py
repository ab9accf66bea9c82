"""`spacy-dcpt compare`."""

import json
from typing import Annotated

import typer

from .scores import AsJson, Encoding, Gold, Measure, Predicted, print_table, tally_files


def compare(
    gold: Gold,
    a: Predicted,
    b: Predicted,
    measure: Measure = "exact",
    rounds: Annotated[int, typer.Option(min=1, help="The number of shuffles.")] = 10_000,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the shuffles.")] = 0,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Test whether two systems differ in F1, by stratified shuffling."""
    from ..scoring import ROWS, f1, shuffle_test

    first, second = (tally_files(gold, system, measure, encoding) for system in (a, b))
    table = {
        row: {
            "a": float(f1(first[row].sum(axis=0))),
            "b": float(f1(second[row].sum(axis=0))),
            "p_value": shuffle_test(first[row], second[row], rounds, seed),
        }
        for row in ROWS
        if first[row].any() or second[row].any()
    }
    if as_json:
        print(json.dumps(table))
        return
    rows = []
    for row, result in table.items():
        one, other, p = result.values()
        rows.append(
            [
                row,
                f"{one * 100:.2f}",
                f"{other * 100:.2f}",
                f"{(other - one) * 100:+.2f}",
                f"{p:.4f}",
            ]
        )
    print_table([measure, "A", "B", "B-A", "p"], rows)
