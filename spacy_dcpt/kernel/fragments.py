"""The subset-tree kernel's feature space: a fragment of n productions counts lambda^(n/2)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..compiled import Array, compiled
from .hashing import fold, hash_text
from .trees import Forest, Tree

# Path trees have tens of fragments, and whole sentences hundreds of millions.
MAX_FRAGMENTS = 1_000_000
_FRAGMENT = hash_text("fragment")


class Fragments(NamedTuple):
    """Sparse rows: tree i has the keys and values from `bounds[i]` to `bounds[i + 1]`."""

    bounds: Array
    keys: Array
    values: Array


@compiled
def _count(nodes: Array, arities: Array, stack: Array) -> Array:
    bounds = np.zeros(len(nodes), np.int64)
    for tree in range(len(nodes) - 1):
        top, total = 0, 0
        for node in range(nodes[tree + 1] - 1, nodes[tree] - 1, -1):
            count = min(arities[node], 1)
            for _ in range(arities[node]):
                top -= 1
                count = min(count * (1 + stack[top]), MAX_FRAGMENTS + 1)
            stack[top] = count
            top += 1
            total += count
        if total > MAX_FRAGMENTS:
            raise ValueError("A tree has over a million fragments: prune it to a shorter path.")
        bounds[tree + 1] = bounds[tree] + total
    return bounds


@compiled
def _enumerate(
    nodes: Array, labels: Array, arities: Array, unit: float, length: float
) -> tuple[Array, Array, Array]:
    work = np.empty((3, len(labels)), np.int64)
    stack, starts, ends = work[0], work[1], work[2]
    bounds = _count(nodes, arities, stack)
    keys, values = np.empty(bounds[-1], np.int64), np.empty(bounds[-1], np.float32)
    for tree in range(len(nodes) - 1):
        top, end, square = 0, bounds[tree], 0.0
        origin, size = nodes[tree], nodes[tree + 1] - nodes[tree]
        for node in range(size - 1, -1, -1):
            start = end
            if arities[origin + node]:
                keys[start], values[start] = fold(_FRAGMENT, labels[origin + node]), unit
                end += 1
            for _ in range(arities[origin + node]):
                top -= 1
                child, so_far = stack[top], end
                for below in range(starts[child], ends[child]):
                    for i in range(start, so_far):
                        keys[end] = fold(keys[i], keys[below])
                        values[end] = values[i] * values[below]
                        end += 1
                for i in range(start, so_far):
                    keys[i] = fold(keys[i], labels[origin + child])
            starts[node], ends[node], stack[top] = start, end, node
            top += 1
            for i in range(start, end):
                square += values[i] * values[i]
            # A fragment recurs only under a node with the same production, which is its first key.
            for twin in range(node + 1, size if end > start else 0):
                if ends[twin] > starts[twin] and keys[starts[twin]] == keys[start]:
                    for i in range(start, end):
                        for j in range(starts[twin], ends[twin]):
                            square += 2 * values[i] * values[j] * (keys[i] == keys[j])
        if length and square:
            factor = length / np.sqrt(square)
            for i in range(bounds[tree], end):
                values[i] *= factor
    return bounds, keys, values


def fragments(forest: Forest, decay: float, length: float = 0.0) -> Fragments:
    """Every fragment of every tree. A nonzero `length` scales each tree's vector to that norm."""
    return Fragments(*_enumerate(*forest, decay**0.5, float(length)))


def fragment_trees(tree: Tree) -> Iterator[Tree]:
    """What the keys of a tree's fragments stand for, in the order that `fragments` gives them."""

    def rooted_at(node: Tree) -> list[Tree]:
        found: list[tuple[Tree, ...]] = [()]
        for child in node.children:
            choices = [Tree(child.label), *rooted_at(child)]
            found = [(*so_far, choice) for choice in choices for so_far in found]
        return [Tree(node.label, children) for children in found if children]

    for node in reversed(list(tree.nodes())):
        yield from rooted_at(node)
