"""Predicate senses: each word's senses in the corpus, and a choice among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from ..compiled import Array, columns
from ..kernel.hashing import hash_text

# A predicate, and one sense of its word: that sense's hash, and its place in the word's list.
SENSE = columns("p sense rank")
Inventory = Mapping[int, Sequence[str]]

sense_hash = lru_cache(maxsize=1 << 14)(hash_text)


def inventory(uses: Iterable[tuple[int, str]]) -> dict[int, list[str]]:
    """The senses of each hashed word, commonest first."""
    senses = defaultdict(list)
    for (word, sense), _ in Counter(uses).most_common():
        senses[word].append(sense)
    return dict(senses)


def choices(senses: Inventory, words: Array, predicates: Array) -> Array:
    """A row for each sense of each predicate that has more than one."""
    rows = [
        (p, sense_hash(sense), rank)
        for p, word in zip(predicates.tolist(), words["word"][predicates].tolist(), strict=True)
        if len(senses.get(word, ())) > 1
        for rank, sense in enumerate(senses[word])
    ]
    return np.array(rows, SENSE)


def best_ranks(rows: Array, margins: Array) -> dict[int, int]:
    """The place of each predicate's best sense. Of equals it is the commoner."""
    rising = rows[np.lexsort((-rows["rank"], margins))]
    return dict(zip(rising["p"].tolist(), rising["rank"].tolist(), strict=True))
