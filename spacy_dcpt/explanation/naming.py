"""Readable names for the numbers and hashes that templates and trees hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from operator import xor

import numpy as np

from ..compiled import Array
from ..kernel.hashing import fold, hash_text, hash_values
from ..records import KINDS
from ..stages.candidates import bucket
from ..syntax import labels
from ..syntax.lexicon import CLASSES

_STEPS = {"head": "governor"}
_ANCHORS = {"p": "predicate", "h": "head"}


class Names(dict[int, str]):
    """The text of each hash that one candidate's sentence can give. Any other shows its number."""

    def __init__(self, text: str, words: Array, row: np.void, label_scheme: Iterable[str]) -> None:
        super().__init__({hash_text(each): each for each in (*label_scheme, "ROOT", "part", *"↑↓")})
        own = words[row["p"]]
        sentence = range(own["sentence_first"], own["sentence_last"] + 1)
        # All numbers hash alike, so the candidate's own words come last and name their hashes.
        for i in (*sentence, row["p"], row["h"]):
            word = text[words[i]["start"] : words[i]["end"]]
            for field, shown in (("initial", word[0]), ("final", word[-1]), ("word", word)):
                self[int(words[i][field])] = shown
        for path in _paths(words, row["h"], row["p"]):
            self[hash_values(path)] = self._joined(path) or "none"
        for i in sentence:
            self._add_family(words, i)

    def __missing__(self, value: int) -> str:
        return str(value)

    def _joined(self, hashes: Iterable[int]) -> str:
        return " ".join(self[each] for each in hashes)

    def _add_family(self, words: Array, parent: int) -> None:
        children, i = [], words[parent]["child"]
        while i:
            children.append(i)
            i = words[i]["sibling"]
        subcat = words["dep"][[parent, *children]].tolist()
        self[hash_values(subcat)] = self._joined(subcat)
        for field in ("dep", "tag"):
            members = list(dict.fromkeys(words[field][children].tolist()))
            # The set of the children, and each child's siblings.
            for left_out in (None, *members):
                if kept := [each for each in members if each != left_out]:
                    self.setdefault(reduce(xor, kept), f"{{{self._joined(kept)}}}")


def _paths(words: Array, h: int, p: int) -> Iterator[list[int]]:
    """The sequences that a candidate's paths are the hashes of."""
    up, down = [h], [p]
    while up[-1] != down[-1]:
        deeper = up if words[up[-1]]["depth"] >= words[down[-1]]["depth"] else down
        deeper.append(words[deeper[-1]]["head"])
    for field in ("tag", "dep"):
        *rising, top = words[field][up].tolist()
        falling = words[field][down[::-1]].tolist()[1:]
        climb = [each for label in rising for each in (label, labels.UP)]
        yield climb
        yield falling
        yield [*climb, top, *(each for label in falling for each in (labels.DOWN, label))]
    inner = (label for label in (*rising[1:], labels.DOWN, *falling) if label != labels.CONJ)
    yield [*rising[:1], *inner]


_LANDMARKS = {1: "verb", 2: "noun", 3: "and"} | {
    hash_text(each): each for each in (*"，；：。！？的", "P", "BA", "LB", "SB")
}


def _landmarks(value: int) -> str:
    """There are few enough sequences of up to five landmarks to try them all."""
    marks, states = np.array(list(_LANDMARKS)), np.zeros((), np.int64)
    for _ in range(5):
        states = fold.py_func(states[..., None], marks)  # type: ignore[attr-defined]
        for found in np.argwhere(states == value):
            return " ".join(_LANDMARKS[mark] for mark in marks[found])
    return str(value) if value else "none"


def _bits(names: Sequence[str], value: int) -> str:
    return "/".join(name for bit, name in enumerate(names) if value >> bit & 1) or "none"


def _sort(value: int) -> str:
    names = (*CLASSES["valency"], *CLASSES["nouny"], *CLASSES["adverb"])
    return _bits(names, value) if value > 0 else f"unlisted ({value})"


def _words(least: int, value: int) -> str:
    counts = [least + n for n in range(100) if bucket.py_func(n) == value]  # type: ignore[attr-defined]
    if len(counts) == 1:
        return f"{counts[0]} word{'s' * (counts[0] != 1)}"
    return f"{counts[0]}{'+' if counts[-1] >= 99 else f'-{counts[-1]}'} words"


def _by_support(value: int) -> str:
    place = ("no support verb", "before it", "is it", "after it")[value % 4]
    return f"its dependent, {place}" if value > 3 else place


def _fit(value: int) -> str:
    first, last = divmod(value + 4, 3)
    edges = (
        ("starts earlier", "", "starts later")[first],
        ("ends earlier", "", "ends later")[last],
    )
    return " and ".join(filter(None, edges)) or "the subtree"


_VALUES: dict[str, Callable[[int], str]] = {
    **{field: partial(_bits, names) for field, names in CLASSES.items()},
    **dict.fromkeys(("sort", "initial_sort", "final_sort"), _sort),
    "kind": ("no predicate", *KINDS).__getitem__,
    "position": ("before", "after").__getitem__,
    "punct": ("no", "yes").__getitem__,
    "family": lambda value: "{} up, {} down".format(*divmod(value, 8)),
    "distance": partial(_words, 0),
    "gap": partial(_words, 0),
    "size": partial(_words, 1),
    "by_support": _by_support,
    "fit": _fit,
    "landmarks": _landmarks,
}


def _column(column: str, row: np.void, words: Array, names: Names) -> str:
    anchor, *steps = column.split(".")
    value, word = int(row[anchor]), None
    for step in steps:
        word, value = value, int(words[step][value])
    field = column.rpartition(".")[2]
    if word == 0 or (value == 0 and field.endswith(("_deps", "_tags"))):
        shown = "none"
    elif word and field in ("vector", "cluster", "group"):
        shown = f"like {names[int(words['word'][word])]}" if value else "unknown"
    elif field == "subcat":
        shown = names[value].replace(" ", " → ", 1)
    else:
        try:
            shown = _VALUES[field](value)
        # A feature set of the user's may have other columns, or other values under these names.
        except LookupError:
            shown = names[value]
    name = ".".join([_ANCHORS.get(anchor, anchor), *(_STEPS.get(step, step) for step in steps)])
    return f"{name}={shown}"


def feature_names(templates: Sequence[str], row: np.void, words: Array, names: Names) -> list[str]:
    """Each template with the values that it has for the row."""
    columns = {column for template in templates for column in template.split("+")}
    shown = {column: _column(column, row, words, names) for column in columns}
    return [" & ".join(shown[column] for column in each.split("+")) for each in templates]
