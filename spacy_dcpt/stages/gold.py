"""The corpus's frames, laid over the words that the parser found: what each stage should learn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..compiled import Array, columns, compiled
from ..records import KINDS, SUPPORT, FrameRecord
from ..syntax.tokens import Tokens
from ..syntax.words import distance
from . import repair

# `role` counts from 1, and is 0 for a support verb. `exact` is 1 if the edges are those of words.
ARGUMENT = columns("p h first last role exact")


class Answers(NamedTuple):
    """A batch's frames, in offsets into the batch."""

    predicates: Array  # (frames, 3): start, end, and 1 + an index into KINDS
    arguments: Array  # (arguments, 5): frame, role, start, end, and its head's start or -1

    @classmethod
    def of(
        cls, frames: Sequence[Sequence[FrameRecord]], origins: Array, roles: Sequence[str]
    ) -> "Answers":
        numbers = {role: number for number, role in enumerate((SUPPORT, *roles))}
        predicates: list[tuple[int, ...]] = []
        arguments = []
        for origin, each in zip(origins.tolist(), frames, strict=False):
            for frame in each:
                arguments += [
                    (len(predicates), numbers[role], origin + start, origin + end,
                     origin + head[0] if head else -1)
                    for role, start, end, _, head in frame.arguments
                    if role in numbers
                ]  # fmt: skip
                kind = KINDS.index(frame.kind) + 1
                predicates.append((origin + frame.start, origin + frame.end, kind))
        return cls(
            np.array(predicates, int).reshape(-1, 3), np.array(arguments, int).reshape(-1, 5)
        )


def gap_actions(answers: Answers, tokens: Tokens, gaps: Array) -> Array:
    """Cut where a role has an edge inside a token, and join the tokens of a predicate."""
    actions = np.zeros(len(tokens.chars), np.int8)
    edges = np.searchsorted(tokens.offsets, answers.arguments[:, 2:4]).ravel()
    actions[edges[edges < len(actions)]] = repair.CUT_RIGHT
    repair.make_words_of(actions, *np.searchsorted(tokens.offsets, answers.predicates[:, :2].T))
    wanted = actions[gaps["at"]]
    return np.where((wanted == repair.JOIN) == (gaps["inside"] == 0), wanted, repair.KEEP)


def word_at(words: Array, offsets: Array) -> Array:
    """The first word that ends after each offset, or else the last word."""
    return np.minimum(np.searchsorted(words["end"], offsets, "right"), len(words) - 1)


def predicate_words(answers: Answers, words: Array) -> Array:
    """The word of each frame's predicate, or 0 if it is not exactly one word."""
    starts, ends, _ = answers.predicates.T
    found = word_at(words, starts)
    return found * ((words["start"][found] == starts) & (words["end"][found] == ends))


@compiled
def _find_heads(words: Array, arguments: Array, starts: Array, ends: Array) -> None:
    """Of a span's words, the head is the nearest in the tree to the predicate, then the highest."""
    for k in range(len(arguments)):
        a = arguments[k]
        a.exact = words[a.first].start == starts[k] and words[a.last].end == ends[k]
        a.first, a.last = a.first + (a.first == a.p), a.last - (a.last == a.p)
        while a.first < a.last and words[a.first].punct:
            a.first += 1
        while a.first < a.last and words[a.last].punct:
            a.last -= 1
        if a.first < words[a.p].sentence_first or a.last > words[a.p].sentence_last:
            a.h = 0
        elif not a.first <= a.h <= a.last:
            a.h, best = 0, 1 << 30
            for i in range(a.first, a.last + 1):
                word = words[i]
                size = min(word.right, a.last) - max(word.left, a.first)
                cost = 1000 * distance(words, a.p, i) - size
                if not word.punct and i != a.p and cost <= best:
                    a.h, best = i, cost


def argument_words(answers: Answers, words: Array) -> Array:
    """The arguments of the predicates that are words, as ARGUMENT. `h` is 0 if out of reach."""
    predicates = predicate_words(answers, words)[answers.arguments[:, 0]]
    _, roles, starts, ends, heads = answers.arguments[predicates > 0].T.copy()
    found = np.zeros(len(roles), ARGUMENT)
    found["p"], found["role"] = predicates[predicates > 0], roles
    found["first"], found["last"] = word_at(words, starts), word_at(words, ends - 1)
    found["h"] = word_at(words, heads) * (heads >= 0)
    _find_heads(words, found, starts, ends)
    return found[found["h"] > 0]


def _places(rows: Array, fields: Sequence[str]) -> Array:
    # Other words lie within a sentence of the predicate, so 10 bits hold each.
    place = rows["p"].copy()
    for name in fields:
        place = (place << 10) + rows[name] - rows["p"]
    return place


def look_up(arguments: Array, rows: Array, fields: Sequence[str], wanted: str) -> Array:
    """Field `wanted` of the argument that has each row's predicate and `fields`, or else 0."""
    known = np.append(_places(arguments, fields), np.iinfo(np.int64).max)
    order, asked = np.argsort(known, kind="stable"), _places(rows, fields)
    found = order[np.searchsorted(known[order], asked)]
    return np.append(arguments[wanted], 0)[found] * (known[found] == asked)
