"""A read-only hash table from keys to row numbers."""

import numpy as np

from ..compiled import Array, compiled, prefetch

# A slot holds the top 39 bits of a key above a row number, so a lookup reads one word. Among a
# million stored keys, one unknown key in 500,000 is taken for a stored one.
ROW_BITS = 24
_ROW_MASK = (1 << ROW_BITS) - 1
_EMPTY = np.iinfo(np.int64).max & ~_ROW_MASK
_POSITIVE = np.iinfo(np.int64).max
_SLOTS_PER_KEY = 1.8
_OVERFLOW = 256
_AHEAD = 32


def shorten(keys: Array) -> Array:
    """The part of each key that a table stores."""
    return (keys & _POSITIVE) >> ROW_BITS


@compiled
def _home(key: int, size: int) -> int:
    return ((key & _POSITIVE) >> 32) * size >> 31


@compiled
def find_rows(slots: Array, keys: Array) -> Array:
    """`KeyTable.find` for compiled code. The last slot holds how many of them are homes."""
    flat, size, one = keys.ravel(), slots[-1], np.uint64(1)
    rows = np.empty(len(flat), np.int32)
    for i in range(min(_AHEAD, len(flat))):
        prefetch(slots, _home(flat[i], size))
    for i in range(len(flat)):
        prefetch(slots, _home(flat[np.uint64(min(i + _AHEAD, len(flat) - 1))], size))
        key = flat[i] & _EMPTY
        slot = np.uint64(_home(key, size))
        # The first two steps take no branch, and are nearly always enough.
        slot += np.uint64(slots[slot] < key) + np.uint64(slots[slot + one] < key)
        while slots[slot] < key:
            slot += one
        found = slots[slot] - key
        rows[i] = found * (found <= _ROW_MASK)
    return rows.reshape(keys.shape)


@compiled
def _fill(keys: Array, slots: Array) -> None:
    """Linear probing, with the keys kept in order: each takes the first free slot from its home."""
    place = -1
    for row in range(len(keys)):
        place = max(place + 1, _home(keys[row] << ROW_BITS, slots[-1]))
        if place >= len(slots) - 3:
            raise ValueError("The keys of a table are not spread as hashes are.")
        slots[place] = keys[row] << ROW_BITS | row + 1


class KeyTable:
    """Numbers sorted, distinct, shortened keys from 1. Row 0 stands for every other key."""

    def __init__(self, keys: Array) -> None:
        if len(keys) > _ROW_MASK:
            raise ValueError(f"{len(keys)} keys, and a table holds {_ROW_MASK}: raise min_count.")
        self.size, homes = len(keys), int(_SLOTS_PER_KEY * len(keys))
        self.slots = np.full(homes + _OVERFLOW, _EMPTY)
        self.slots[-1] = homes
        _fill(keys, self.slots)

    @property
    def keys(self) -> Array:
        slots = self.slots[:-1]
        return slots[slots != _EMPTY] >> ROW_BITS

    def find(self, keys: Array) -> Array:
        """The row of each full key, in the shape of `keys`."""
        return find_rows(self.slots, keys)
