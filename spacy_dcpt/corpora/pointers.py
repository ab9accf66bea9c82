"""The pointer files of the Chinese PropBank and NomBank: propositions over treebank nodes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from nltk.tree import Tree

from ..records import ArgumentRecord
from .brackets import EMPTY_CATEGORY
from .reading import lines, located
from .record import Range
from .roles import CONTINUED, PREDICATE, normal_role

_FILE_NUMBER = re.compile(r"chtb_(\d+)", re.IGNORECASE)
_LABEL = re.compile(r"(\d+:\d+(?:[*,;&]\d+:\d+)*)-(\S+)")


class Proposition(NamedTuple):
    """A line of a pointer file. `labels` are its pointers, each with its role."""

    path: Path
    line: int
    file: int
    sentence: int
    sense: str
    labels: list[tuple[str, str]]


def file_number(name: str) -> int:
    numbers = _FILE_NUMBER.findall(name)
    if not numbers:
        raise ValueError(f"{name!r} is no treebank file's name, such as chtb_0001.fid")
    return int(numbers[-1])


def _label(field: str) -> tuple[str, str]:
    match = _LABEL.fullmatch(field)
    if match is None:
        raise ValueError(f"{field!r} is no pointer with a role, such as 0:1-ARG0")
    return match[1], normal_role(match[2])


def propositions(path: Path, encoding: str) -> Iterator[Proposition]:
    for number, line in lines(path, encoding):
        if not line:
            continue
        with located(path, number):
            fields = line.split()
            if len(fields) < 7 or not (fields[1] + fields[2]).isdecimal():
                raise ValueError(
                    "expected: file sentence terminal tagger frameset inflection label..."
                )
            file, labels = file_number(fields[0]), [_label(field) for field in fields[6:]]
        yield Proposition(path, number, file, int(fields[1]), fields[4], labels)


class Nodes:
    """Finds a tree's nodes by pointer, as ranges of the words that are not empty."""

    def __init__(self, tree: Tree) -> None:
        self.places = tree.treepositions("leaves")
        tags = (tag for _, tag in tree.pos())
        self.words_before = [0, *accumulate(int(tag != EMPTY_CATEGORY) for tag in tags)]

    def _node(self, pointer: str) -> Range:
        terminal, height = map(int, pointer.split(":"))
        # One step more than the tree is high reaches the wrapper round it.
        if terminal >= len(self.places) or height > len(self.places[terminal]):
            raise ValueError(f"{pointer} is outside its tree of {len(self.places)} terminals")
        node = self.places[terminal][: -1 - height]
        under = [n for n, place in enumerate(self.places) if place[: len(node)] == node]
        return self.words_before[under[0]], self.words_before[under[-1] + 1]

    def _pieces(self, pointers: str) -> list[Range]:
        """The nodes of a split argument, with neighbours joined and empty ones dropped."""
        pieces: list[Range] = []
        for start, end in sorted(map(self._node, re.split("[,;&]", pointers))):
            if pieces and start <= pieces[-1][1]:
                pieces[-1] = pieces[-1][0], max(end, pieces[-1][1])
            elif start < end:
                pieces.append((start, end))
        return pieces

    def spans(self, proposition: Proposition, losses: Counter[str]) -> list[ArgumentRecord]:
        """A trace stands for its antecedent. Further pieces of an argument get the role `C-X`."""
        spans = []
        for pointers, role in proposition.labels:
            overt = [pieces for link in pointers.split("*") if (pieces := self._pieces(link))]
            if not overt:
                losses["arguments that are only an empty category, left out"] += role != PREDICATE
                continue
            losses["further overt members of trace chains, left out"] += len(overt) - 1
            for index, piece in enumerate(overt[0]):
                spans.append(ArgumentRecord(CONTINUED + role if index else role, *piece))
        return spans
