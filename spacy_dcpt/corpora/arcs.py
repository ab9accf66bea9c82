"""From an argument's span to its head word and back, over a dependency tree."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby

from ..records import ArgumentRecord
from .record import Range, Syntax


def is_filler(character: str) -> bool:
    """Punctuation and spaces, which do not count at the edges of a span."""
    return unicodedata.category(character)[0] in "PZ"


def depths(heads: Sequence[int]) -> list[int]:
    """Each token's distance from its root. Heads that form no tree raise ValueError."""
    found = [0 if head == token else -1 for token, head in enumerate(heads)]
    for token in range(len(heads)):
        path = []
        while found[token] < 0:
            path.append(token)
            if len(path) > len(heads):
                raise ValueError(f"the heads form a cycle through word {token + 1}")
            token = heads[token]
        for depth, below in enumerate(reversed(path), found[token] + 1):
            found[below] = depth
    return found


class Tokens:
    """Finds tokens by character offsets."""

    def __init__(self, tokens: Sequence[Range]) -> None:
        self.starts, self.ends = [start for start, _ in tokens], [end for _, end in tokens]

    def covering(self, start: int, end: int) -> range:
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def characters(self, tokens: Sequence[int]) -> Range:
        return self.starts[tokens[0]], self.ends[tokens[-1]]


class Arcs(Tokens):
    """A record's dependency trees."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        super().__init__(syntax.tokens)
        self.text, self.heads, self.depths = text, syntax.heads, depths(syntax.heads)
        self.children: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            if head != token:
                self.children[head].append(token)

    def _is_filler(self, token: int) -> bool:
        return all(map(is_filler, self.text[self.starts[token] : self.ends[token]]))

    def head(self, start: int, end: int) -> int:
        """The highest word over these characters, and the last of equals."""
        tokens = self.covering(start, end)
        words = [token for token in tokens if not self._is_filler(token)] or tokens
        return min(reversed(words), key=self.depths.__getitem__, default=tokens.stop - 1)

    def head_of(self, argument: ArgumentRecord) -> Range:
        """The argument's own head, or else the tree's."""
        return argument.head or self.characters([self.head(argument.start, argument.end)])

    def segments(self, head: int, predicate: int) -> list[range]:
        """The runs of tokens under `head`, less the branch that holds the predicate.

        This is the conversion of Johansson and Nugues (2008). Punctuation at the edges of a run
        is left out.
        """
        if head == predicate:
            return [range(head, head + 1)]
        branch = predicate
        while self.depths[branch] > self.depths[head] + 1:
            branch = self.heads[branch]
        below = [head]
        for token in below:
            below.extend(child for child in self.children[token] if child != branch)
        runs = []
        for _, run in groupby(enumerate(sorted(below)), lambda item: item[1] - item[0]):
            words = [token for _, token in run if token == head or not self._is_filler(token)]
            if words:
                runs.append(range(words[0], words[-1] + 1))
        return runs
