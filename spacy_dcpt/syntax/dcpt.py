"""Wang and Zhou 2013: the D-CPT (section 3), its schemes (5.2), and its rivals (6.4)."""

from dataclasses import dataclass

import numpy as np

from ..compiled import Array, compiled
from ..kernel.trees import Forest
from .words import Syntax, common_ancestor

DCPT, DW, GR, GRW = range(4)


@compiled
def _emit(
    words: Array, nodes: Array, size: int, worded: tuple[int, int, int, int], every_word: bool,
    style: int, labels: Array, arities: Array, end: int,
) -> int:  # fmt: skip
    for k in range(1, size):
        node = nodes[k]
        while k and words[nodes[k - 1]].order > words[node].order:
            nodes[k] = nodes[k - 1]
            k -= 1
        nodes[k] = node
    for k in range(size):
        word, children = words[nodes[k]], 0
        for other in range(k + 1, size):
            children += words[nodes[other]].head == nodes[k]
        labels[end], arities[end] = word.word if style == DW else word.dep, children
        if style == GRW:
            arities[end], labels[end + 1], arities[end + 1] = 1, word.word, children
            end += 1
        elif style == DCPT and (every_word or nodes[k] in worded):
            arities[end] += 1
            labels[end + 1], arities[end + 1] = word.tag, 1
            labels[end + 2], arities[end + 2] = word.word, 0
            end += 2
        end += 1
    return end


@compiled
def _cut(
    words: Array, candidates: Array, with_support: bool, with_governor: bool, whole: bool,
    style: int, room: int,
) -> tuple[Array, Array, Array]:  # fmt: skip
    """The packed trees. If they need more than `room` nodes, the last bound is left at -1."""
    bounds, seen = np.zeros(len(candidates) + 1, np.int64), np.zeros(len(words), np.int64)
    labels, arities, nodes = (
        np.empty(room, np.int64),
        np.empty(room, np.int64),
        np.empty(len(words), np.int64),
    )
    for row in range(len(candidates)):
        p, h = candidates[row].p, candidates[row].h
        worded = (p, h, words[p].support * with_support, words[h].head * with_governor)
        top, size = p, 0
        for i in worded:
            top = common_ancestor(words, top, i) if i else top
        if whole:
            for i in range(words[p].sentence_first, words[p].sentence_last + 1):
                nodes[size], size = i, size + 1
        else:
            for i in worded:
                while i and seen[i] != row + 1 and words[i].depth >= words[top].depth:
                    nodes[size], seen[i], size, i = i, row + 1, size + 1, words[i].head
        if bounds[row] + 3 * size > len(labels):
            bounds[-1] = -1
            break
        bounds[row + 1] = _emit(
            words, nodes, size, worded, whole, style, labels, arities, bounds[row]
        )
    return bounds, labels[: bounds[-1]], arities[: bounds[-1]]


@dataclass(frozen=True)
class Scheme:
    """Which part of the tree stands for a predicate and a candidate. The default is the SPT."""

    support: bool = False  # SV: add the support verb, with its path to the predicate
    governor: bool = False  # H: add the word that governs the candidate
    whole: bool = False  # the uncut sentence, which is too large for the fast kernel
    style: int = DCPT

    def __call__(self, syntax: Syntax, candidates: Array) -> Forest:
        options = (self.support, self.governor, self.whole, self.style)
        room = 16 * len(candidates) + 64
        while (forest := Forest(*_cut(syntax.words, candidates, *options, room))).bounds[-1] < 0:
            room *= 4
        return forest
