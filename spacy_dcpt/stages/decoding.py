"""Choosing each frame's arguments, so that none overlaps another, the predicate or its support."""

import numpy as np

from ..compiled import Array, compiled
from ..syntax.labels import CLOSERS, OPENERS


@compiled
def _choose(
    words: Array, spans: Array, roles: Array, order: Array, single: Array, chosen: Array
) -> int:
    count, frame = 0, 0
    for i in order:
        span = spans[i]
        if count and spans[chosen[count - 1]].p != span.p:
            frame = count
        free = not (span.first <= span.p <= span.last)
        free &= not (span.first <= words[span.p].support <= span.last)
        for k in chosen[frame:count]:
            free &= spans[k].last < span.first or spans[k].first > span.last
            free &= roles[k] != roles[i] or not single[roles[i]]
        chosen[count] = i
        count += free
    return count


def choose(words: Array, spans: Array, roles: Array, scores: Array, single: Array) -> Array:
    """The indices of the spans to keep, in text order, taking the best first in each frame.

    `single` says of each role whether a frame may have only one of it.
    """
    chosen = np.empty(len(spans), np.int64)
    order = np.lexsort((-scores, spans["p"]))
    chosen = chosen[: _choose(words, spans, roles, order, single, chosen)]
    return chosen[np.lexsort((spans["first"][chosen], spans["p"][chosen]))]


@compiled
def _offsets(words: Array, spans: Array, out: Array) -> None:
    for i in range(len(spans)):
        span = spans[i]
        first, last, depth, lowest = span.first, span.last, 0, 0
        for k in range(first, last + 1):
            if words[k].punct:
                depth += (words[k].word in OPENERS) - (words[k].word in CLOSERS)
                lowest = min(lowest, depth)
        for _ in range(-lowest):
            first -= words[words[first].prev].word in OPENERS
        for _ in range(depth - lowest):
            last += words[words[last].next].word in CLOSERS
        # A title keeps its marks. Speech does not.
        if (
            words[words[first].prev].word == OPENERS[1]
            and words[words[last].next].word == CLOSERS[1]
        ):
            first, last = first - 1, last + 1
        out[0, i], out[1, i] = words[first].start, words[last].end
        out[2, i], out[3, i] = words[span.h].start, words[span.h].end


def offsets(words: Array, spans: Array) -> Array:
    """The start and end of each span, widened to close its brackets, and of its head: (4, spans)."""
    out = np.empty((4, len(spans)), np.int64)
    _offsets(words, spans, out)
    return out
