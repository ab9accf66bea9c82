"""How the inner loops are compiled, and the arrays they work on."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

Array = np.ndarray[Any, Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Serial, because numba's threads kill forked workers; cached, so compiled once."""
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def columns(*names: str) -> np.dtype[Any]:
    """A record of named 64-bit integers, which feature templates can refer to."""
    return np.dtype([(name, np.int64) for name in " ".join(names).split()])


def matrix(records: Array) -> Array:
    """Records made of `columns`, seen as a matrix of shape (records, columns)."""
    return records.view(np.int64).reshape(len(records), records.dtype.itemsize // 8)
