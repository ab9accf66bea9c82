"""Constituent trees over the word table.

Node 0 is no node, node i is the POS node of word i, and the phrases follow.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..compiled import Array, columns
from ..kernel.hashing import hash_text
from .heads import category, head_child

NODE = columns(
    # Its category, and that category's cluster.
    "label cluster",
    # Words: its edges; its edges without punctuation, which cross if it has nothing else; its head.
    "first last inner_first inner_last head",
    # Nodes: its siblings on each side, its first child, and the child that holds its head.
    "parent left right child head_child",
)

# For the clustered paths. Every other category is in one further cluster.
CLUSTERS = {
    "nominal": "NP NN NR NT PN",
    "verbal": "VP VV VA VC VE VCD VCP VNV VPT VRD VSB",
    "clausal": "IP CP FRAG",
    "adpositional": "PP LCP P LC BA LB SB",
    "adnominal": "ADJP DNP DP QP CLP JJ DT CD OD M",
    "adverbial": "ADVP DVP AD CS",
}
_CLUSTER_OF = {label: name for name, members in CLUSTERS.items() for label in members.split()}
_TOP = "TOP"


class Phrases(NamedTuple):
    """What `Syntax.phrases` holds."""

    nodes: Array
    verb_classes: Mapping[int, str]  # by hashed word


class Bracket(NamedTuple):
    label: str
    first: int
    last: int


@cache
def _hashes(label: str) -> tuple[int, int]:
    return hash_text(category(label)), hash_text(_CLUSTER_OF.get(category(label), "other"))


def _nest(brackets: list[Bracket], first: int, last: int, nodes: list[Bracket]) -> list[list[int]]:
    """Add a sentence's phrases to `nodes`, and return the children of each."""
    waiting = sorted(brackets, key=lambda bracket: (bracket.first, -bracket.last))[::-1]
    if not waiting or waiting[-1][1:] != (first, last):
        waiting.append(Bracket(_TOP, first, last))
    families: list[list[int]] = []
    above: list[tuple[int, list[int]]] = [(last, [])]
    for word in range(first, last + 1):
        while waiting and waiting[-1].first == word:
            bracket = waiting.pop()
            if bracket.last <= above[-1][0]:
                above[-1][1].append(len(nodes))
                nodes.append(bracket)
                families.append([])
                above.append((bracket.last, families[-1]))
        above[-1][1].append(word)
        while above and above[-1][0] == word:
            above.pop()
    return families


def build_phrases(
    words: Array, tags: Sequence[str], sentences: Iterable[tuple[int, int, list[Bracket]]]
) -> Array:
    """The NODE table, from each sentence's first word, last word and brackets.

    Of two brackets over the same words, the earlier is the higher. One that crosses another, or
    the sentence's end, is left out.
    """
    nodes = [Bracket(tag, word, word) for word, tag in enumerate(tags)]
    families = [
        family for first, last, found in sentences for family in _nest(found, first, last, nodes)
    ]
    heads = list(range(len(nodes)))
    parent, left, right, child, heading = links = [[0] * len(nodes) for _ in range(5)]
    for node, family in reversed(list(enumerate(families, len(words)))):
        heading[node] = family[head_child(nodes[node].label, [nodes[i].label for i in family])]
        child[node], heads[node] = family[0], heads[heading[node]]
        for before, each, after in zip([0, *family], family, [*family[1:], 0], strict=False):
            parent[each], left[each], right[each] = node, before, after
    table = np.zeros(len(nodes), NODE)
    labels, table["first"], table["last"] = zip(*nodes, strict=True)
    table["label"], table["cluster"] = zip(*map(_hashes, labels), strict=True)
    table["head"] = heads
    for name, link in zip(("parent", "left", "right", "child", "head_child"), links, strict=True):
        table[name] = link
    plain = np.append(np.flatnonzero(words["punct"] == 0), len(words))
    table["inner_first"] = plain[np.searchsorted(plain, table["first"])]
    table["inner_last"] = plain[np.searchsorted(plain, table["last"], "right") - 1]
    table[0] = 0
    return table
