"""Narrowing a sentence's words to those that may be predicates."""

import numpy as np

from ..compiled import Array, compiled


@compiled
def shortlist(
    words: Array, rows: Array, margins: Array, threshold: float
) -> tuple[Array, Array, Array]:
    """From the verbal and nominal margins of the words `rows`, those with one over the threshold.

    Returns them; for each, the margins of itself, the words before and after it, and its head; and
    the likelier kind of every word of the table, as 1 + an index into KINDS.
    """
    places, likelier = np.zeros(len(words), np.int64), np.zeros(len(words), np.int64)
    kept, count = np.empty(len(rows), np.int64), 0
    for k in range(len(rows)):
        places[rows[k]], kept[count] = k + 1, rows[k]
        count += max(margins[k, 0], margins[k, 1]) > threshold
    for i in range(len(words)):
        likelier[i] = 1 + (places[i] > 0 and margins[places[i] - 1, 1] > margins[places[i] - 1, 0])
    evidence = np.zeros((count, 8), np.float32)
    for k in range(count):
        word = words[kept[k]]
        for side, i in enumerate((kept[k], word.prev, word.next, word.head)):
            for kind in range(2):
                evidence[k, 2 * side + kind] = margins[places[i] - 1, kind] if places[i] else -1
    return kept[:count], evidence, likelier
