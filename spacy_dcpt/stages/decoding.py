"""Choosing each frame's arguments, so that none overlaps another, the predicate or its support."""

import numpy as np

from ..compiled import Array, compiled
from ..syntax.labels import CLOSERS, OPENERS, TITLE_MARKS


@compiled
def choose(
    words: Array, spans: Array, roles: Array, scores: Array, threshold: float, single: Array
) -> Array:
    """The indices of the spans to keep, in text order, taking the best first in each frame.

    The spans are in the order of their predicates. `single` says of each role whether a frame may
    have only one of it.
    """
    chosen, tried = np.empty(len(spans), np.int64), np.zeros(len(spans), np.int64)
    count, end = 0, 0
    while end < len(spans):
        start, frame, p = end, count, spans[end].p
        while end < len(spans) and spans[end].p == p:
            end += 1
        while True:
            best = -1
            for i in range(start, end):
                if (
                    not tried[i]
                    and scores[i] >= threshold
                    and (best < 0 or scores[i] > scores[best])
                ):
                    best = i
            if best < 0:
                break
            span, tried[best] = spans[best], 1
            free = not (span.first <= p <= span.last or span.first <= words[p].support <= span.last)
            for k in chosen[frame:count]:
                free &= spans[k].last < span.first or spans[k].first > span.last
                free &= roles[k] != roles[best] or not single[roles[best]]
            if free:
                place, count = count, count + 1
                while place > frame and spans[chosen[place - 1]].first > span.first:
                    chosen[place], place = chosen[place - 1], place - 1
                chosen[place] = best
    return chosen[:count]


@compiled
def _with_brackets(words: Array, first: int, last: int) -> tuple[int, int]:
    """A span widened to close its brackets."""
    depth, lowest = 0, 0
    for k in range(first, last + 1):
        if words[k].punct:
            depth += (words[k].word in OPENERS) - (words[k].word in CLOSERS)
            lowest = min(lowest, depth)
    for _ in range(-lowest):
        first -= words[words[first].prev].word in OPENERS
    for _ in range(depth - lowest):
        last += words[words[last].next].word in CLOSERS
    # A title keeps its marks. Speech does not.
    title = (words[words[first].prev].word, words[words[last].next].word) == TITLE_MARKS
    return first - title, last + title


@compiled
def locate(words: Array, origins: Array, predicates: Array, spans: Array) -> tuple[Array, Array]:
    """Frames and their arguments, in offsets into their own Docs.

    A row for each frame: its Doc and kind; its start and end; those of its support verb; and the
    number of its arguments. A column for each argument: its start and end, and its head's.
    """
    frames, arguments = (
        np.empty((len(predicates), 7), np.int64),
        np.empty((4, len(spans)), np.int64),
    )
    doc, i = 0, 0
    for k in range(len(predicates)):
        word, row = words[predicates[k]], frames[k]
        while word.start >= origins[doc + 1]:
            doc += 1
        origin, verb = origins[doc], words[word.support]
        row[0], row[1], row[2], row[3] = doc, word.kind, word.start - origin, word.end - origin
        row[4], row[5], row[6] = verb.start - origin, verb.end - origin, 0
        while i < len(spans) and spans[i].p == predicates[k]:
            first, last = _with_brackets(words, spans[i].first, spans[i].last)
            head = words[spans[i].h]
            arguments[0, i], arguments[1, i] = words[first].start - origin, words[last].end - origin
            arguments[2, i], arguments[3, i] = head.start - origin, head.end - origin
            i, row[6] = i + 1, row[6] + 1
    return frames, arguments
