"""What is known of a word before any context: its classes, and its place among word vectors."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..compiled import Array
from ..errors import InputError
from ..kernel.table import KeyTable, shorten
from .tokens import word_hashes

# Each class of the lexicon file is one bit of a field.
CLASSES = {
    "valency": ("transitive", "agentive", "ergative", "intransitive", "adjective"),
    "nouny": ("nominal", "thing", "noun"),
    "takes": ("clause", "control", "causative", "recipient", "result", "copular", "partner"),
    "supports": ("support-agent", "support-patient"),
    "adverb": ("adv-TMP", "adv-MNR", "adv-NEG", "adv-MOD", "adv-DIS", "adv-ADV"),
}
# From the vectors, fine to coarse: the nearest frequent word, and two clusterings of those.
FIELDS = (*CLASSES, "vector", "cluster", "group")
_CLUSTERS = (800, 100)
_VECTOR_WORDS = 150_000
DIMENSIONS = 32
_BITS = {
    name: (field, 1 << bit)
    for field, names in enumerate(CLASSES.values())
    for bit, name in enumerate(names)
}


@dataclass(frozen=True)
class Lexicon:
    table: KeyTable
    entries: Array  # (words + 1, FIELDS); row 0, for unknown words, is zero
    vectors: Array  # (vectors + 1, DIMENSIONS): their principal components, in 32nds

    def look_up(self, words: Array) -> Array:
        return self.entries.take(self.table.find(words), axis=0)


def read_classes(path: Path) -> dict[str, set[str]]:
    """Each word's classes, from lines of `class: word word ...`."""
    classes = defaultdict(set)
    for number, raw in enumerate(path.read_bytes().splitlines(), 1):
        try:
            line = raw.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise InputError(path, number, "not UTF-8. Save the file as UTF-8.") from None
        if line and not line.startswith("#"):
            name, _, words = line.replace("：", ":").partition(":")
            if name.strip() not in _BITS:
                raise InputError(path, number, f"{name!r} is none of {', '.join(_BITS)}.")
            for word in words.split():
                if not word.isalnum():
                    raise InputError(path, number, f"{word!r} is no word: part words by spaces.")
                classes[word].add(name.strip())
    return dict(classes)


def _summarise(vectors: Array, seed: int) -> tuple[Array, Array]:
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    reduced = PCA(min(96, *vectors.shape), random_state=seed).fit_transform(normalize(vectors))
    clusterings = [
        KMeans(min(count, len(vectors)), max_iter=20, random_state=seed) for count in _CLUSTERS
    ]
    places = [np.arange(len(vectors)), *(k.fit_predict(normalize(reduced)) for k in clusterings)]
    small = np.zeros((len(vectors) + 1, DIMENSIONS), np.int8)
    leading = reduced[:, :DIMENSIONS]
    small[1:, : leading.shape[1]] = np.clip(np.rint(32 * leading / leading.std()), -127, 127)
    return np.column_stack(places) + 1, small


def build_lexicon(
    classes: dict[str, set[str]], vector_rows: dict[str, int], vectors: Array, seed: int = 0
) -> Lexicon:
    """`vector_rows` gives each word's row of `vectors`, with the most frequent words first."""
    common = [word for word in vector_rows if word.isalnum() and len(word) <= 4][:_VECTOR_WORDS]
    words = list(dict.fromkeys([*common, *classes]))
    entries = np.zeros((len(words), len(FIELDS)), np.int16)
    places, small = _summarise(vectors, seed) if common else (None, np.zeros((1, DIMENSIONS)))
    for entry, word in zip(entries, words, strict=True):
        for name in classes.get(word, ()):
            entry[_BITS[name][0]] |= _BITS[name][1]
        if places is not None and word in vector_rows:
            entry[len(CLASSES) :] = places[vector_rows[word]]
    keys, first = np.unique(shorten(word_hashes(words)), return_index=True)
    entries = np.vstack([np.zeros((1, len(FIELDS)), np.int16), entries[first]])
    return Lexicon(KeyTable(keys), entries, small.astype(np.int8))
