"""Widening a head word to a span: each edge is chosen among all words on its side."""

import numpy as np

from ..compiled import Array, columns, compiled
from ..syntax import labels
from ..syntax.words import dominates
from .candidates import bucket

# `row` is the candidate, `edge` a word that could be its first or last, and `outer` the word
# beyond that. `phrase` is the highest word whose subtree ends at the edge, and `outer_phrase` the
# same from the other side. `fit` compares the edge with that of the head's subtree. `ties` says
# which of the two words lie under the head. `reach`, `commas`, `verbs`, `links` (的),
# `prepositions` and `loose` (words not under the head, whose own head is outside) count from the
# head to the edge, and `gap` from the edge to the predicate.
EDGE = columns(
    "row p h position short_path edge outer phrase outer_phrase fit ties",
    "reach commas verbs links prepositions loose balance gap",
)
_SPANS = 3
_FAR = 12


@compiled
def _phrase(words: Array, edge: int, step: int, h: int) -> int:
    while edge and edge != h and words[edge].head:
        above = words[words[edge].head]
        if (above.left if step < 0 else above.right) != (
            words[edge].left if step < 0 else words[edge].right
        ):
            break
        edge = words[edge].head
    return edge


@compiled
def _edges(words: Array, candidates: Array, step: int, edges: Array) -> int:
    count = 0
    for row in range(len(candidates)):
        c = candidates[row]
        h, own = words[c.h], c.first if step < 0 else c.last
        i, links, prepositions = c.h, 0, 0
        while i and i != c.p and (i != words[c.p].support or i == c.h):
            word = words[i]
            outer = word.prev if step < 0 else word.next
            links += word.word == labels.DE
            prepositions += word.tag == labels.PREPOSITION or word.tag == labels.LOCALIZER
            # Far from the head, only the parser's edge and those at a pause are worth scoring.
            near = abs(i - c.h) <= _FAR or i == own or outer == c.p or not outer
            if i == c.h or (
                not word.punct and (near or words[outer].punct or words[outer].kind == 1)
            ):
                edge = edges[count]
                edge.row, edge.p, edge.h = row, c.p, c.h
                edge.position, edge.short_path = c.position, c.short_path
                edge.edge, edge.outer = i, outer
                edge.phrase = _phrase(words, i, step, c.h)
                edge.outer_phrase = _phrase(words, outer, -step, c.p)
                edge.fit = max(-2, min((i - own) * step, 2))
                edge.ties = dominates(words, c.h, i) + 2 * dominates(words, c.h, outer)
                edge.reach, edge.gap = bucket(abs(i - c.h)), min(abs(i - c.p), 3)
                edge.commas = min(abs(word.commas - h.commas), 2)
                verbs = h.verbs - word.verbs if step < 0 else word.verbs - h.verbs
                edge.verbs = min(verbs + (word.kind == 1 and step > 0), 2)
                edge.links, edge.prepositions = min(links, 2), min(prepositions, 2)
                edge.balance = word.brackets - h.brackets
                above = words[edge.phrase].head
                edge.loose = (
                    0 if edge.phrase == c.h else 1 if above == c.h else 2 if above == c.p
                    else 3 if above == h.head else 4 if (above - i) * step > 0
                    else 5 if (above - c.h) * step > 0 else 6
                )  # fmt: skip
                count += 1
            i = outer
    return count


@compiled
def _room(words: Array, candidates: Array, step: int) -> int:
    room = 0
    for c in candidates:
        room += 1 + (
            c.h - words[c.h].sentence_first if step < 0 else words[c.h].sentence_last - c.h
        )
    return room


def find_edges(words: Array, candidates: Array, step: int) -> Array:
    """The words that could be each candidate's first (`step` -1) or last (1)."""
    edges = np.empty(_room(words, candidates, step), EDGE)
    return edges[: _edges(words, candidates, step, edges)]


@compiled
def _best_edges(edges: Array, margins: Array, best: Array, scores: Array) -> None:
    for i in range(len(edges)):
        row, k = edges[i].row, _SPANS
        while k and margins[i, 0] > scores[row, k - 1]:
            k -= 1
            best[row, k + 1], scores[row, k + 1] = best[row, k], scores[row, k]
            best[row, k], scores[row, k] = edges[i].edge, margins[i, 0]


@compiled
def best_spans(
    candidates: Array, margins: Array, beam: float,
    firsts: Array, first_margins: Array, lasts: Array, last_margins: Array,
) -> tuple[Array, Array]:  # fmt: skip
    """Each head's best few spans, from its margin and the edges and margins of its two sides.

    Returns the candidate, first and last word of each, with shape (3, spans), and for each the
    head's margin, its loss against the head's best span, the margins of its edges, and how many
    other heads chose it too.
    """
    best = np.zeros((2, len(candidates), _SPANS + 1), np.int64)
    scores = np.full(best.shape, -1e9, np.float32)
    _best_edges(firsts, first_margins, best[0], scores[0])
    _best_edges(lasts, last_margins, best[1], scores[1])
    room = len(candidates) * _SPANS * (_SPANS + 1) // 2
    spans, evidence = np.empty((3, room), np.int64), np.zeros((room, 5), np.float32)
    totals = np.empty(room, np.float32)
    count, frame = 0, 0
    for row in range(len(candidates)):
        if row and candidates[row].p != candidates[row - 1].p:
            frame = count
        for a in range(_SPANS):
            for b in range(_SPANS - a):
                left, right = scores[0, row, a], scores[1, row, b]
                loss = scores[0, row, 0] - left + scores[1, row, 0] - right
                if loss > beam or (a + b and margins[row, 0] - loss < -beam):
                    continue
                first, last, k = best[0, row, a], best[1, row, b], frame
                while k < count and (spans[1, k] != first or spans[2, k] != last):
                    k += 1
                if k == count:
                    count, totals[k], evidence[k, 4] = count + 1, -np.inf, 0
                else:
                    evidence[k, 4] += 1
                if margins[row, 0] - loss > totals[k]:
                    spans[0, k], spans[1, k], spans[2, k] = row, first, last
                    totals[k] = margins[row, 0] - loss
                    evidence[k, 0], evidence[k, 1] = margins[row, 0], loss
                    evidence[k, 2], evidence[k, 3] = left, right
    return spans[:, :count], evidence[:count]
