"""A text's clean twin: as the text that the segmenter and parser were trained on."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ..characters import BLANKS, HAN, LINE_BREAKS, character_class

_SAME_LENGTH = {
    **{
        code: code - 0xFEE0
        for a, z in ("０９", "ＡＺ", "ａｚ")
        for code in range(ord(a), ord(z) + 1)
    },
    **str.maketrans("()「」『』𠮷", "（）“”‘’吉"),
}
_WIDE = str.maketrans(",;:?!", "，；：？！")


class _Patterns(NamedTuple):
    untidy: re.Pattern[str]
    blanks: re.Pattern[str]
    line_break: re.Pattern[str]
    narrow: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    blank, han = character_class(BLANKS), character_class(HAN)
    return _Patterns(
        re.compile(f"{blank[:-1]}{''.join(map(chr, (*_SAME_LENGTH, *_WIDE)))}]"),
        re.compile(f"{blank}+"),
        re.compile(character_class(LINE_BREAKS)),
        re.compile(f"(?<={han})[,;:?!]|[,;:?!](?={han})"),
    )


@cache
def _converter(name: str) -> Any:
    from opencc import OpenCC

    return OpenCC(name)


def _simplified(text: str) -> str:
    # Taiwan's variants, such as 著 for 着, are right only in text that is Traditional at all.
    if _converter("t2s").convert(text) == text:
        return text
    converted = _converter("tw2s").convert(text)
    if len(converted) == len(text):
        return str(converted)
    return "".join(_converter("tw2s").convert(char)[0] for char in text)


class Twin(NamedTuple):
    text: str
    origins: Sequence[int]  # for each character, its offset in the original


def is_blank(text: str) -> bool:
    return _patterns().blanks.fullmatch(text) is not None


def has_line_break(text: str) -> bool:
    return _patterns().line_break.search(text) is not None


def make_twin(text: str) -> Twin:
    """Blanks go, but for a space at a line break and between Latin words or numbers."""
    patterns = _patterns()
    if not patterns.untidy.search(text):
        return Twin(_simplified(text), range(len(text)))
    text = text.translate(_SAME_LENGTH)
    origins: list[int] = []
    pieces, done = [], 0
    for run in patterns.blanks.finditer(text):
        start, end = run.span()
        pieces.append(text[done:start])
        origins.extend(range(done, start))
        sides = text[start - 1 : start] + text[end : end + 1]
        spaced = sides.isascii() and any(map(str.isspace, run[0]))
        if len(sides) == 2 and (spaced or has_line_break(run[0])):
            pieces.append(" ")
            origins.append(start)
        done = end
    origins.extend(range(done, len(text)))
    joined = "".join(pieces) + text[done:]
    return Twin(_simplified(patterns.narrow.sub(lambda m: m[0].translate(_WIDE), joined)), origins)
