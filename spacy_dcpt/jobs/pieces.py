"""Cutting a long text where the parser loses least by it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ..annotation.predicates import Supplied
from ..characters import LINE_BREAKS, character_class

# The parser's memory grows with a text, and the segmenter's time faster than that.
LONGEST_PIECE = 20_000

# The last line break, else sentence end, else pause.
_CUTS = [
    re.compile(f".*{end}", re.S)
    for end in (character_class(LINE_BREAKS), "[。！？!?][”’」』）》】)]*", r"[，；、,;\s]")
]


def pieces(
    text: str, predicates: Sequence[Supplied] | None, longest: int
) -> Iterator[tuple[int, str, list[Supplied] | None]]:
    """Each piece's offset, text and own predicates. There is at least one piece."""
    start, ordered = 0, sorted(predicates or (), key=lambda predicate: predicate[:2])
    while True:
        end = min(start + longest, len(text))
        if end < len(text):
            cuts = (cut.match(text, start + longest // 2, end) for cut in _CUTS)
            end = next((cut.end() for cut in cuts if cut), end)
        own = ordered[bisect_left(ordered, (start,)) : bisect_left(ordered, (end,))]
        if own and own[-1][1] > end:
            end = own.pop()[0] if own[-1][0] > start else own[-1][1]
        shifted = [(first - start, last - start, kind) for first, last, kind in own]
        yield start, text[start:end], None if predicates is None else shifted
        if end == len(text):
            return
        start = end
