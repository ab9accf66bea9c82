"""The tokens of a batch of documents, without their blank characters."""

from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from .. import characters
from ..compiled import Array, columns, compiled
from ..kernel.hashing import SEED, fold
from .labels import CLOSE_QUOTES, OPEN_QUOTES, OPENERS, STOPS

OTHER, HAN, DIGIT, LATIN, PUNCTUATION, BLANK, LINE_BREAK = range(7)

# The longest run of tokens that is labelled as one sentence. Work on a sentence grows with the
# square of its length, so longer ones are cut, and time stays linear in the text.
MAX_SENTENCE = 250

# `start` and `end` index `Tokens.chars`. `head` is a token, itself for a root. `opens` is 1 for the
# first token of a sentence. `shape` has a bit for each class of character in the token.
TOKEN = columns("start end word shape tag dep head opens")
PUNCTUATION_SHAPE = 1 << PUNCTUATION


class Parse(NamedTuple):
    """What a parser says of each token. Offsets count on through the documents of the batch."""

    strings: Array  # the code points of every distinct string, end to end
    bounds: Array  # (strings + 1,)
    labels: Array  # (tokens, 4): the strings that are its text, normal form, tag and relation
    heads: Array
    offsets: Array
    opens: Array  # whether it begins a document


class Tokens(NamedTuple):
    chars: Array  # code points, with letters, digits and punctuation in one width and case
    offsets: Array  # where each of `chars` stands in the batch's text
    table: Array  # of TOKEN


@cache
def _character_table() -> Array:
    """The class of each code point."""
    classes = np.zeros(0x110000, np.uint8)
    for kind, ranges in (
        (HAN, characters.HAN),
        (DIGIT, ((0x30, 0x39), (0xFF10, 0xFF19))),
        (LATIN, ((0x41, 0x5A), (0x61, 0x7A), (0xC0, 0x24F), (0xFF21, 0xFF3A), (0xFF41, 0xFF5A))),
        (PUNCTUATION, characters.PUNCTUATION),
        (BLANK, characters.BLANKS),
        (LINE_BREAK, characters.LINE_BREAKS),
    ):
        for first, last in ranges:
            classes[first : last + 1] = kind
    return classes


@compiled
def _folded(char: Any, kind: int) -> int:
    if kind == DIGIT:
        return ord("0")
    if 0x21 <= char <= 0x7E:
        char += 0xFEE0
    return char + 0x20 if 0xFF21 <= char <= 0xFF3A else char


@compiled
def hash_word(chars: Array, start: int, end: int) -> int:
    """The hash of some folded characters, in which all numbers are alike."""
    state = SEED
    for i in range(start, end):
        if chars[i] != ord("0") or i == start or chars[i - 1] != ord("0"):
            state = fold(state, np.int64(chars[i]))
    return state


@compiled
def _read(
    strings: Array, bounds: Array, labels: Array, heads: Array, token_offsets: Array, opens: Array,
    classes: Array, table: Array,
) -> tuple[Array, Array, int]:  # fmt: skip
    size = 0
    for i in range(len(heads)):
        size += bounds[labels[i, 0] + 1] - bounds[labels[i, 0]]
    chars, offsets = np.empty(size, np.uint32), np.empty(size, np.int64)
    kept = np.empty(len(heads), np.int64)
    count, size, opening = 0, 0, True
    for i in range(len(heads)):
        text, norm = bounds[labels[i, 0]], bounds[labels[i, 1]]
        length = bounds[labels[i, 0] + 1] - text
        if bounds[labels[i, 1] + 1] - norm != length:
            norm = text
        token = table[count]
        token.start, token.shape, opening = size, 0, opening or opens[i] != 0
        breaks = False
        for k in range(length):
            kind = classes[strings[text + k]]
            breaks |= kind == LINE_BREAK
            if kind < BLANK:
                # The normal form carries the Simplified twin of a Traditional character.
                chars[size] = _folded(np.int64(strings[(norm if kind == HAN else text) + k]), kind)
                offsets[size] = token_offsets[i] + k
                token.shape |= 1 << kind
                size += 1
        kept[i] = count if size > token.start else -1
        if size > token.start:
            token.end, token.head, token.opens, opening = size, i, opening, False
            token.word = hash_word(chars, token.start, size)
            token.tag = hash_word(strings, bounds[labels[i, 2]], bounds[labels[i, 2] + 1])
            token.dep = hash_word(strings, bounds[labels[i, 3]], bounds[labels[i, 3] + 1])
            count += 1
        opening |= breaks
    for i in range(count):
        head = heads[table[i].head]
        for _ in range(4):
            head = head if kept[head] >= 0 else heads[head]
        table[i].head = kept[head] if kept[head] >= 0 else i
    return chars[:size], offsets[:size], count


@compiled
def _split_sentences(table: Array) -> None:
    """End sentences at full stops outside quotations. The parser's own ends are often wrong."""
    start, pause, quoted_until = 0, 0, 0
    for i in range(len(table)):
        token = table[i]
        if token.shape != PUNCTUATION_SHAPE or token.word in OPENERS:
            token.opens |= i > quoted_until and table[i - 1].word in STOPS
            pause = i if i and table[i - 1].shape == PUNCTUATION_SHAPE else pause
        if token.opens:
            start, quoted_until = i, 0
        elif i - start == MAX_SENTENCE:
            start = pause if pause > start + MAX_SENTENCE // 2 else i
            table[start].opens = 1
        if token.word in OPEN_QUOTES:
            for ahead in range(i + 1, min(i + MAX_SENTENCE // 2, len(table))):
                if table[ahead].opens or table[ahead].word in OPEN_QUOTES:
                    break
                if table[ahead].word in CLOSE_QUOTES:
                    quoted_until = ahead
                    break


def read_tokens(parse: Parse) -> Tokens:
    table = np.empty(len(parse.heads), TOKEN)
    chars, offsets, count = _read(*parse, _character_table(), table)
    _split_sentences(table[:count])
    return Tokens(chars, offsets, table[:count])


def code_points(strings: list[str]) -> tuple[Array, Array]:
    """Strings laid end to end, and their bounds."""
    joined = np.frombuffer("".join(strings).encode("utf-32-le"), "<u4")
    return joined, np.fromiter(accumulate(map(len, strings), initial=0), np.int64, len(strings) + 1)


def word_hashes(words: list[str]) -> Array:
    """The hashes that these words have as tokens. None may be blank."""
    own = np.arange(len(words))
    labels = np.repeat(own, 4).reshape(-1, 4)
    parse = Parse(*code_points(words), labels, own, own, np.ones_like(own))
    return read_tokens(parse).table["word"].copy()
