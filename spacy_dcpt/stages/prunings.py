"""The prunings whose candidates are not subtrees: phrases (Sun 2010, 2.1), and bare head words."""

from dataclasses import dataclass

import numpy as np

from ..compiled import Array, compiled
from ..errors import DcptError
from ..kernel.hashing import hash_text
from ..syntax.phrases import Phrases
from ..syntax.words import Syntax
from .candidates import family, relate, with_spans

_DNP = hash_text("DNP")


def phrases_of(syntax: Syntax) -> Phrases:
    if syntax.phrases is None:
        raise DcptError('This system reads phrases. Set structure = "constituents.v1" in [system].')
    return syntax.phrases


@compiled
def _commanders(nodes: Array, predicates: Array, under_de: bool, out: Array) -> int:
    count = 0
    for p in predicates:
        above = p
        while nodes[above].parent:
            sister = nodes[nodes[above].parent].child
            while sister:
                node = sister * (sister != above)
                while node and nodes[node].inner_first <= nodes[node].inner_last:
                    out[0, count], out[1, count], count = p, node, count + 1
                    opened = under_de and node == sister and nodes[node].label == _DNP
                    node = nodes[node].child * opened
                sister = nodes[sister].right
            above = nodes[above].parent
    return count


@dataclass(frozen=True)
class CCommand:
    """The sisters of the predicate and of each phrase over it, but for punctuation."""

    # Also the phrase before 的 in a DNP, since corpora differ on whether 的 is part of an argument.
    under_de: bool = False

    def __call__(self, syntax: Syntax, predicates: Array) -> Array:
        words, nodes = syntax.words, phrases_of(syntax).nodes
        room = (words["sentence_last"][predicates] - words["sentence_first"][predicates]).sum()
        out = np.empty((2, 2 * room), np.int64)
        owners, found = out[:, : _commanders(nodes, predicates, self.under_de, out)]
        first, last = nodes["inner_first"][found], nodes["inner_last"][found]
        candidates = relate(words, owners, nodes["head"][found].clip(first, last))
        candidates["node"] = found
        return with_spans(words, candidates, first, last)


def family_heads(syntax: Syntax, predicates: Array) -> Array:
    """The family pruning with roles on single words, so that one argument may lie under another."""
    candidates = family(syntax, predicates)
    return with_spans(syntax.words, candidates, candidates["h"], candidates["h"])
