"""Labelled dependencies from one phrase's children, in the style of CoNLL-2009 Chinese."""

from collections.abc import Sequence
from typing import NamedTuple

from ..syntax.heads import category, head_child

_KEPT_TAGS = "SBJ IO TPC FOC APP LGS VOC ADV BNF CND DIR EXT LOC MNR PRP TMP"
_FUNCTIONS = {"OBJ": "COMP", "PRD": "COMP"} | {tag: tag for tag in _KEPT_TAGS.split()}
_BY_CATEGORY = {"PU": "PU", "PRN": "PRN"} | dict.fromkeys(
    ("AS", "SP", "MSP", "DEC", "SB", "ETC"), "AUX"
)
_IN_NOUN_PHRASE = {
    **dict.fromkeys(("ADJP", "JJ"), "AMOD"),
    **dict.fromkeys(("DP", "DT", "QP", "CD", "CLP"), "DMOD"),
    **dict.fromkeys(("CP", "IP"), "RELC"),
}


class Child(NamedTuple):
    """A phrase's child: its label, and the number and form of its head word."""

    label: str
    head: int
    word: str


Arc = tuple[int, int, str]


def _relation(parent: str, head: str, label: str, before: bool) -> str:
    child = category(label)
    for tag in label.split("-")[1:]:
        if tag in _FUNCTIONS:
            return _FUNCTIONS[tag]
    # The rest needs no function tags, which most parsers do not give.
    if child in _BY_CATEGORY:
        return _BY_CATEGORY[child]
    if parent == "NP":
        return _IN_NOUN_PHRASE.get(child, "NMOD")
    if parent == "VCD" or (child == head == parent and parent in ("VP", "IP")):
        return "CJT"
    if parent == "IP" and before and child in ("NP", "DP", "QP", "IP"):
        return "SBJ"
    if child in ("ADVP", "AD", "CS", "CC") or (before and parent in ("VP", "IP", "CP", "VSB")):
        return "ADV"
    return "COMP"


def _attach(parent: str, children: Sequence[Child], arcs: list[Arc]) -> Child:
    place = head_child(parent, [child.label for child in children])
    top = children[place]
    for index, (label, word, _) in enumerate(children):
        if index != place:
            arcs.append(
                (word, top.head, _relation(parent, category(top.label), label, index < place))
            )
    return top


def attach_children(label: str, children: Sequence[Child], arcs: list[Arc]) -> Child:
    """Add the phrase's arcs (word, head, relation), and return it as a child of its own parent.

    A coordination is a chain: the first conjunct heads the conjunction, which heads the next.
    """
    parent = category(label)
    links = [
        index
        for index, child in enumerate(children[:-1])
        if index and parent != "IP" and (child.label == "CC" or child[::2] == ("PU", "、"))
    ]
    conjuncts: list[Child] = []
    start = 0
    for end in (*links, len(children)):
        if start < end:
            conjunct = _attach(parent, children[start:end], arcs)
            if conjuncts:
                link = children[start - 1].head
                arcs += [(link, conjuncts[-1].head, "CJTN"), (conjunct.head, link, "CJT")]
            conjuncts.append(conjunct)
            start = end + 1
    return conjuncts[0]._replace(label=label)
