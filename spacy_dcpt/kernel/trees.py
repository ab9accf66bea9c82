"""Labelled trees, and the subset-tree kernel as Collins and Duffy define it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ..compiled import Array
from .hashing import hash_text


@dataclass(frozen=True, slots=True)
class Tree:
    label: str
    children: tuple["Tree", ...] = ()

    @classmethod
    def parse(cls, brackets: str) -> "Tree":
        """The tree that prints as `brackets`."""
        open_nodes: list[list[Tree]] = [[]]
        for token in re.findall(r"[()]|[^\s()]+", brackets):
            if token == "(":
                open_nodes.append([])
            elif token == ")":
                label, *children = open_nodes.pop()
                open_nodes[-1].append(cls(label.label, tuple(children)))
            else:
                open_nodes[-1].append(cls(token))
        return open_nodes[0][0]

    def __str__(self) -> str:
        return (
            f"({self.label} {' '.join(map(str, self.children))})" if self.children else self.label
        )

    def nodes(self) -> Iterator["Tree"]:
        """This node and all below it, in pre-order."""
        yield self
        for child in self.children:
            yield from child.nodes()

    @property
    def production(self) -> tuple[str, ...]:
        return (self.label, *(child.label for child in self.children))


def subset_tree_kernel(first: Tree, second: Tree, decay: float) -> float:
    """The unnormalised kernel of Wang and Zhou 2013, section 5.1. `decay` is lambda."""

    @cache
    def common(a: Tree, b: Tree) -> float:
        if not a.children or a.production != b.production:
            return 0.0
        product = decay
        for pair in zip(a.children, b.children, strict=True):
            product *= 1 + common(*pair)
        return product

    return sum(common(a, b) for a in first.nodes() for b in second.nodes())


class Forest(NamedTuple):
    """Trees packed in pre-order: tree i is the nodes from `bounds[i]` to `bounds[i + 1]`."""

    bounds: Array
    labels: Array  # hashed
    arities: Array

    @classmethod
    def pack(cls, trees: Sequence[Tree]) -> "Forest":
        nodes = [list(tree.nodes()) for tree in trees]
        return cls(
            np.cumsum([0, *map(len, nodes)], dtype=np.int64),
            np.array([hash_text(node.label) for each in nodes for node in each], np.int64),
            np.array([len(node.children) for each in nodes for node in each], np.int64),
        )

    def tree(self, index: int, names: Mapping[int, str]) -> Tree:
        """One tree again, given the text of its hashed labels."""
        stack: list[Tree] = []
        for node in reversed(range(self.bounds[index], self.bounds[index + 1])):
            children = tuple(stack.pop() for _ in range(self.arities[node]))
            stack.append(Tree(names[int(self.labels[node])], children))
        return stack[0]
