"""What the rest of a frame, and the sentence's other frames, say about each candidate."""

import numpy as np

from ..compiled import Array, compiled

_SCALARS = 12


@compiled
def competition(words: Array, spans: Array, strengths: Array) -> Array:
    """For each span, the strongest rival or ally of each sort. `strengths` is 0 or more by role.

    In its own frame: spans inside it, round it and across it; its neighbours; the best other span
    for each role. In other frames: the same span's roles, for its support verb and for the rest;
    spans that cross it; spans that hold its predicate; the arguments of predicates that it holds.
    """
    out = np.zeros((len(spans), _SCALARS + 3 * strengths.shape[1]), np.float32)
    best = np.zeros(len(spans), np.int64)
    roles = strengths.shape[1]
    for i in range(len(spans)):
        for r in range(roles):
            best[i] = r if strengths[i, r] > strengths[i, best[i]] else best[i]
    start = 0
    while start < len(spans):
        end = start
        while end < len(spans) and spans[end].p <= words[spans[start].p].sentence_last:
            end += 1
        for i in range(start, end):
            own, row, p = spans[i], out[i], words[spans[i].p]
            for j in range(start, end):
                other, role = spans[j], best[j]
                strength = strengths[j, role]
                if j == i or strength <= 0:
                    continue
                apart = other.last < own.first or other.first > own.last
                inside = other.first >= own.first and other.last <= own.last
                around = other.first <= own.first and other.last >= own.last
                column = -1
                if other.p == own.p:
                    if apart:
                        column = _SCALARS + role
                        if other.last + 1 == own.first:
                            row[10] = max(row[10], strength)
                        elif other.first == own.last + 1:
                            row[11] = max(row[11], strength)
                    else:
                        column = 0 if inside else 1 if around else 2
                elif inside and around:
                    column = _SCALARS + (roles if other.p == p.support else 2 * roles) + role
                elif not (apart or inside or around):
                    column = 3
                elif other.first <= own.p <= other.last:
                    column = 4 if around else 5
                elif own.first <= other.p <= own.last:
                    column = 6 if inside else 7
                elif not apart:
                    column = 8 if inside else 9
                if column >= 0:
                    row[column] = max(row[column], strength)
        start = end
    return out
