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
from ..syntax.words import Syntax

_LABELS = """↑ ↓ ROOT part TOP ADJP ADVP CLP CP DNP DP DVP FRAG IP LCP LST NP PP PRN QP UCP VP
    VCD VCP VNV VPT VRD VSB"""
_STEPS = {"head": "governor"}
_ANCHORS = {"p": "predicate", "h": "head"}


class Names(dict[int, str]):
    """The text of each hash that one candidate's sentence can give. Any other shows its number."""

    def __init__(self, text: str, syntax: Syntax, row: np.void, scheme: Iterable[str]) -> None:
        super().__init__({hash_text(each): each for each in (*scheme, *_LABELS.split())})
        words = syntax.words
        own = words[row["p"]]
        sentence = range(own["sentence_first"], own["sentence_last"] + 1)
        # All numbers hash alike, so the candidate's own words come last and name their hashes.
        for i in (*sentence, row["p"], row["h"]):
            word = text[words[i]["start"] : words[i]["end"]]
            for field, shown in (("initial", word[0]), ("final", word[-1]), ("word", word)):
                self[int(words[i][field])] = shown
        paths = [[], *_paths(words, row["h"], row["p"])]
        if syntax.phrases is not None and row["node"]:
            paths += _phrase_paths(words, syntax.phrases.nodes, row["node"], row["p"])
        for path in paths:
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


def _arrowed(rising: list[int], top: int, falling: list[int]) -> list[int]:
    climb = (each for label in rising for each in (label, labels.UP))
    return [*climb, top, *(each for label in falling for each in (labels.DOWN, label))]


def _paths(words: Array, h: int, p: int) -> Iterator[list[int]]:
    """The sequences that a candidate's paths are the hashes of."""
    up, down = [h], [p]
    while up[-1] != down[-1]:
        deeper = up if words[up[-1]]["depth"] >= words[down[-1]]["depth"] else down
        deeper.append(words[deeper[-1]]["head"])
    for field in ("tag", "dep"):
        *rising, top = words[field][up].tolist()
        falling = words[field][down[::-1]].tolist()[1:]
        whole = _arrowed(rising, top, falling)
        yield from (whole, whole[: 2 * len(rising)], falling)
    inner = (label for label in (*rising[1:], labels.DOWN, *falling) if label != labels.CONJ)
    yield [*rising[:1], *inner]


def _phrase_paths(words: Array, nodes: Array, node: int, p: int) -> Iterator[list[int]]:
    """The same for a phrase: its paths, head traces and rewrite rules."""

    def chain(start: int, link: str) -> list[int]:
        return [start, *chain(nodes[start][link], link)] if start else []

    def named(chosen: list[int]) -> list[int]:
        return nodes["label"][chosen].tolist()

    up, down = chain(node, "parent"), chain(p, "parent")
    top = next(each for each in up if each in down)
    rising, falling = named(up[: up.index(top)]), named(down[: down.index(top)][::-1])
    for halves in ((rising, falling), (rising, []), ([], falling)):
        yield _arrowed(halves[0], int(nodes[top]["label"]), halves[1])
    first, *below = named(chain(node, "head_child"))
    trace = _arrowed([], first, below)
    yield from (trace, [*trace[:-1], words[nodes[node]["head"]]["word"]])
    for parent in filter(None, (node, nodes[node]["parent"], nodes[p]["parent"])):
        children = chain(nodes[parent]["child"], "right")
        rule = named([parent, *children])
        yield rule
        after = children.index(nodes[parent]["head_child"]) + 2 if children else 0
        yield [*rule[:after], words[nodes[parent]["head"]]["word"], *rule[after:]]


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
    if word == 0 or (value == 0 and field.endswith(("_deps", "_tags", "category"))):
        shown = "none"
    elif word and field in ("vector", "cluster", "group"):
        shown = f"like {names[int(words['word'][word])]}" if value else "unknown"
    elif field in ("subcat", "rule", "parent_rule", "lrw_c", "lrw_p"):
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
