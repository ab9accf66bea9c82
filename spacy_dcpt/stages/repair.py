"""Mending the segmentation where it hides a role: cutting 不是 in two, joining 列 and 为."""

import numpy as np

from ..compiled import Array, columns, compiled, matrix
from ..kernel.table import find_rows
from ..syntax.labels import PART
from ..syntax.lexicon import SORT, Lexicon
from ..syntax.tokens import HAN, TOKEN, Tokens, hash_word

# What can happen at a gap between two characters. A cut names the side that keeps the arcs.
KEEP, CUT_LEFT, CUT_RIGHT, JOIN = range(4)
ACTIONS = 3
_LONGEST = 4

# The hashes of some text round a gap: before it and after it in its words; the two together; the
# two characters next to it; `left` with the word before, and `right` with the word after.
_PIECES = ("left", "right", "both", "pair", "wide_left", "wide_right")
# `at` is the character after the gap. `a` and `b` are the words on its two sides: one word, if the
# gap is `inside` it.
GAP = columns(*_PIECES, *(f"{piece}_sort" for piece in _PIECES), "at a b inside sizes")
_PLAIN_WORD = columns("word tag dep prev next")


@compiled
def _gaps(chars: Array, tokens: Array, gaps: Array) -> int:
    count = 0
    for i in range(len(tokens)):
        token = tokens[i]
        if not token.shape & (1 << HAN):
            continue
        for at in range(token.start, token.end):
            before = i - (at == token.start)
            start = tokens[before].start
            if before < i and (token.opens or tokens[before].shape | token.shape != 1 << HAN):
                continue
            # A long word loses at most a short one from either end.
            if token.end - start > _LONGEST and (before < i or min(at - start, token.end - at) > 2):
                continue
            gap = gaps[count]
            gap.at, gap.a, gap.b, gap.inside = at, before + 1, i + 1, before == i
            gap.sizes = 8 * min(at - start, 4) + min(token.end - at, 4)
            gap.pair = hash_word(chars, at - 1, at + 1)
            gap.wide_left = (
                0 if tokens[before].opens else hash_word(chars, tokens[before - 1].start, at)
            )
            ends = i + 1 == len(tokens) or tokens[i + 1].opens
            gap.wide_right = 0 if ends else hash_word(chars, at, tokens[i + 1].end)
            gap.left, gap.right = hash_word(chars, start, at), hash_word(chars, at, token.end)
            gap.both = hash_word(chars, start, token.end)
            count += 1
    return count


@compiled
def _sort_pieces(gaps: Array, slots: Array, entries: Array) -> None:
    pieces = len(_PIECES)
    keys = np.empty((pieces, len(gaps)), np.int64)
    for piece in range(pieces):
        for i in range(len(gaps)):
            keys[piece, i] = gaps[i, piece]
    rows = find_rows(slots, keys)
    for piece in range(pieces):
        for i in range(len(gaps)):
            gaps[i, pieces + piece] = entries[rows[piece, i], SORT]


def find_gaps(tokens: Tokens, lexicon: Lexicon) -> Array:
    """The gaps inside short Chinese words, and between them."""
    gaps = np.empty(len(tokens.chars), GAP)
    gaps = gaps[: _gaps(tokens.chars, tokens.table, gaps)]
    _sort_pieces(matrix(gaps), lexicon.table.slots, lexicon.entries)
    return gaps


@compiled
def _copy_plain(tokens: Array, words: Array) -> None:
    for i in range(len(tokens)):
        token, word = tokens[i], words[i + 1]
        word.word, word.tag, word.dep = token.word, token.tag, token.dep
        if not token.opens:
            word.prev, words[i].next = i, i + 1


def plain_words(tokens: Tokens) -> Array:
    """A word table of the little that gaps are judged on, before any tree is built."""
    words = np.zeros(len(tokens.table) + 1, _PLAIN_WORD)
    _copy_plain(tokens.table, words)
    return words


@compiled
def choose_actions(gaps: Array, margins: Array, threshold: float, actions: Array) -> None:
    """Set each gap's action to the one with the best margin over the threshold."""
    for i in range(len(gaps)):
        best = threshold
        for action in range(ACTIONS):
            if margins[i, action] > best:
                actions[gaps[i].at], best = action + 1, margins[i, action]


@compiled
def _apply(chars: Array, tokens: Array, actions: Array, mains: Array, mended: Array) -> int:
    """`mains` maps each token to the new token that keeps its arcs."""
    count = 0
    for i in range(len(tokens)):
        token = tokens[i]
        joined = actions[token.start] == JOIN and not token.opens
        first = main = count - joined
        for at in range(token.start, token.end):
            cut = at > token.start and CUT_LEFT <= actions[at] <= CUT_RIGHT
            if cut or (at == token.start and not joined):
                main = count if cut and actions[at] == CUT_RIGHT else main
                new = mended[count]
                new.start, new.shape, new.opens = at, token.shape, token.opens and not cut
                new.tag, new.dep, new.head = PART, PART, i
                count += 1
            mended[count - 1].end = at + 1
        mains[i], new = main, mended[main]
        # Of two joined tokens, the one that governs the other speaks for both.
        if main > first or not joined or new.dep == PART or new.head == i:
            new.tag, new.dep, new.head = token.tag, token.dep, token.head
    for i in range(count):
        new = mended[i]
        new.head, new.word = mains[new.head], hash_word(chars, new.start, new.end)
    return count


def repair(tokens: Tokens, actions: Array) -> Tokens:
    """The tokens after taking `actions`, which has one for the gap before each character."""
    if not (changes := np.count_nonzero(actions)):
        return tokens
    mended = np.empty(len(tokens.table) + changes, TOKEN)
    count = _apply(tokens.chars, tokens.table, actions, np.empty(len(tokens.table), int), mended)
    return tokens._replace(table=mended[:count])


def make_words_of(actions: Array, starts: Array, ends: Array) -> None:
    """Set the actions that make one word of each range of characters."""
    actions[ends[ends < len(actions)]] = CUT_LEFT
    actions[starts] = CUT_RIGHT
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        actions[start + 1 : end] = JOIN
