"""The one hash behind every stored key. Changing it changes what every stored model means."""

from collections.abc import Iterable

from ..compiled import compiled

NAME = "mulfold64"

SEED = 0x243F6A8885A308D3
_A = 0x2545F4914F6CDD1D
_B = 0x5851F42D4C957F2D


@compiled
def fold(state: int, value: int) -> int:
    """The hash of a sequence, from that of its beginning and its last value, modulo 2**64."""
    mixed = ((state * _A) ^ value) * _B
    return mixed ^ ((mixed >> 32) & 0xFFFFFFFF)


def hash_values(values: Iterable[int]) -> int:
    """The hash of a sequence of signed 64-bit integers."""
    # Uncompiled, so that constants can be hashed at import without loading machine code.
    state = SEED
    for value in values:
        state = fold.py_func(state, value) & 0xFFFFFFFFFFFFFFFF  # type: ignore[attr-defined]
    return state - (state >> 63 << 64)


def hash_text(text: str) -> int:
    return hash_values(map(ord, text))
