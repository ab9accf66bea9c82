"""How the inner loops are compiled, and the arrays they work on."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic

Array = np.ndarray[Any, Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Notice(event.Listener):
    """Explains the wait, the one time that a machine has it."""

    def on_start(self, compiling: Any) -> None:
        function = compiling.data["dispatcher"].py_func
        # The first function of every walk.
        if (function.__module__, function.__name__) == ("spacy_dcpt.parses", "_number"):
            print("Compiling spacy-dcpt for this machine, once.", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _Notice())


def compiled(function: _Function) -> _Function:
    """Serial, because numba's threads kill forked workers; cached, so compiled once."""
    dispatcher = numba.njit(function, nogil=True, error_model="numpy")
    # With no folder that it can write to, as in a read-only container, each process compiles.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(_Function, dispatcher)


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])
        return context.get_dummy_value()

    return numba.void(array, index), generate


# In compiled code, `prefetch(array, i)` starts loading a flat index into the cache. A model's
# tables are far larger than that cache, and asking ahead makes a lookup three times as fast.
prefetch = cast(Callable[[Array, Any], None], _prefetch)


def columns(*names: str) -> np.dtype[Any]:
    """A record of named 64-bit integers, which feature templates can refer to."""
    return np.dtype([(name, np.int64) for name in " ".join(names).split()])


def matrix(records: Array) -> Array:
    """Records made of `columns`, seen as a matrix of shape (records, columns)."""
    return np.ndarray((len(records), records.itemsize // 8), np.int64, records)
