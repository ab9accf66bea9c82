"""The one hash behind every stored key. Changing it changes what every stored model means."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..compiled import compiled

NAME = "mulfold64"

SEED = 0x243F6A8885A308D3
_A = np.uint64(0x2545F4914F6CDD1D)
_B = np.uint64(0x5851F42D4C957F2D)


@compiled
def fold(state: Any, value: Any) -> Any:
    """The hash of a sequence, from that of its beginning and its last value, modulo 2**64."""
    # Unsigned, because the compiler is free to assume that signed integers never overflow.
    mixed = ((np.uint64(state) * _A) ^ np.uint64(value)) * _B
    return np.int64(mixed ^ (mixed >> np.uint64(32)))


def hash_values(values: Iterable[int]) -> int:
    """The hash of a sequence of signed 64-bit integers."""
    # Uncompiled, so that constants can be hashed at import without loading machine code.
    state = np.int64(SEED)
    with np.errstate(over="ignore"):
        for value in values:
            state = fold.py_func(state, np.int64(value))  # type: ignore[attr-defined]
    return int(state)


def hash_text(text: str) -> int:
    return hash_values(map(ord, text))
