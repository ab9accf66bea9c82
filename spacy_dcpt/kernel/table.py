"""A read-only hash table from keys to row numbers."""

import numpy as np

from ..compiled import Array, compiled, prefetch

# A slot holds the top 39 bits of a key above a row number, so a lookup reads one word. Among a
# million stored keys, one unknown key in 500,000 is taken for a stored one.
ROW_BITS = 24
_KEY_BITS = 39
_ROW_MASK = (1 << ROW_BITS) - 1
_EMPTY = np.iinfo(np.int64).max & ~_ROW_MASK
_POSITIVE = np.iinfo(np.int64).max


def shorten(keys: Array) -> Array:
    """The part of each key that a table stores."""
    return (keys & _POSITIVE) >> ROW_BITS


@compiled
def _find(slots: Array, shift: int, keys: Array, rows: Array) -> None:
    one = np.uint64(1)
    for i in range(len(keys)):
        prefetch(slots, (keys[np.uint64(min(i + 32, len(keys) - 1))] & _EMPTY) >> shift)
        key = keys[i] & _EMPTY
        slot = np.uint64(key >> shift)
        # The first two steps take no branch, and are nearly always enough.
        slot += np.uint64(slots[slot] < key) + np.uint64(slots[slot + one] < key)
        while slots[slot] < key:
            slot += one
        found = slots[slot] - key
        rows[i] = found * (found <= _ROW_MASK)


class KeyTable:
    """Numbers sorted, distinct, shortened keys from 1. Row 0 stands for every other key."""

    def __init__(self, keys: Array) -> None:
        if len(keys) > _ROW_MASK:
            raise ValueError(f"{len(keys)} keys, and a table holds {_ROW_MASK}: raise min_count.")
        self.keys = keys
        bits = (2 * len(keys) + 1).bit_length()
        self._shift = ROW_BITS + _KEY_BITS - bits
        order = np.arange(len(keys))
        # Linear probing, with the keys kept in order: each takes the first free slot from its own.
        places = np.maximum.accumulate((keys >> (_KEY_BITS - bits)) - order) + order
        self._slots = np.full(places.max(initial=1 << bits) + 3, _EMPTY)
        self._slots[places] = (keys << ROW_BITS) | (order + 1)

    def find(self, keys: Array) -> Array:
        """The row of each full key, in the shape of `keys`."""
        rows = np.empty(keys.shape, np.int32)
        _find(self._slots, self._shift, keys.ravel(), rows.ravel())
        return rows
