"""Feature templates: conjunctions of integer columns, evaluated a block of rows at a time.

A template joins columns with `+`. A column is a field of the row, followed by any number of steps
through the word table: `h.head.tag` is the tag of the word that governs the row's word `h`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..compiled import Array, compiled, matrix
from ..errors import ModelError
from .hashing import fold, hash_text

_BLOCK = 64


class _Program(NamedTuple):
    loads: Array  # (columns, 2): the column to step from, or -1 for the row; the field to read
    seeds: Array  # (templates,)
    bounds: Array  # (templates + 1,), into `parts`
    parts: Array


@lru_cache(maxsize=64)
def _compile(templates: tuple[str, ...], row: np.dtype[Any], word: np.dtype[Any]) -> _Program:
    loaded: dict[str, int] = {}
    loads: list[tuple[int, int]] = []

    def load(column: str) -> int:
        if column not in loaded:
            source, _, field = column.rpartition(".")
            names = (word if source else row).names or ()
            if field not in names:
                raise ModelError(f"A template reads {column!r}, but there is no column {field!r}.")
            loads.append((load(source) if source else -1, names.index(field)))
            loaded[column] = len(loads) - 1
        return loaded[column]

    parts = [[load(column) for column in template.split("+")] for template in templates]
    return _Program(
        np.array(loads, np.int64).reshape(-1, 2),
        np.array([hash_text(template) for template in templates], np.int64),
        np.cumsum([0, *map(len, parts)], dtype=np.int64),
        np.array([part for each in parts for part in each], np.int64),
    )


@compiled
def _load(loads: Array, rows: Array, words: Array, values: Array) -> None:
    for column in range(len(loads)):
        source, field = loads[column, 0], np.uint64(loads[column, 1])
        if source < 0:
            for i in range(len(rows)):
                values[column, i] = rows[i, field]
        else:
            for i in range(len(rows)):
                values[column, i] = words[np.uint64(values[source, i]), field]


@compiled
def _evaluate(
    loads: Array, seeds: Array, bounds: Array, parts: Array, rows: Array, words: Array, plain: bool
) -> Array:
    keys = np.empty((len(seeds), len(rows)), np.int64)
    values = np.empty((len(loads), min(_BLOCK, len(rows))), np.int64)
    for block in range(0, len(rows), _BLOCK):
        size = min(_BLOCK, len(rows) - block)
        _load(loads, rows[block : block + size], words, values)
        for template in range(len(seeds)):
            out = keys[template, block : block + size]
            for i in range(size):
                out[i] = values[parts[template], i] if plain else seeds[template]
            for part in range(bounds[template], 0 if plain else bounds[template + 1]):
                column_values = values[parts[part]]
                for i in range(size):
                    out[i] = fold(out[i], column_values[i])
    return keys


def template_keys(templates: Sequence[str], rows: Array, words: Array) -> Array:
    """The key of each template for each row, with shape (templates, rows)."""
    program = _compile(tuple(templates), rows.dtype, words.dtype)
    return _evaluate(*program, matrix(rows), matrix(words), False)


def column_values(columns: tuple[str, ...], rows: Array, words: Array) -> Array:
    """The value of each column for each row, with shape (columns, rows)."""
    return _evaluate(*_compile(columns, rows.dtype, words.dtype), matrix(rows), matrix(words), True)
