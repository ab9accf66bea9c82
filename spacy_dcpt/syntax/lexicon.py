"""What is known of a word before any context: its classes, and its place among word vectors."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
# From the vectors, fine to coarse: the nearest frequent word, and two clusterings of those. Then
# the word's rank, and how like the listed verbs and event nouns it is, all in buckets. `sort` sums
# up a word's classes, or for an unlisted word its likeness and rank.
FIELDS = (*CLASSES, "vector", "cluster", "group", "rank", "verb_like", "noun_like", "sort")
SORT = FIELDS.index("sort")
_CLUSTERS = {"cluster": 800, "group": 100}
_VECTORS = 30_000
_VECTOR_WORDS = 400_000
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
    if not classes:
        raise InputError(path, None, "no words. To train without classes, set lexicon to null.")
    return dict(classes)


def _likeness(evidence: Any, listed: Array) -> Array:
    """How like the listed words each word is, from 1, judged without its own listing."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    if min(listed.sum(), (~listed).sum()) < 10:
        return np.zeros(len(listed))
    judge = LogisticRegression(solver="liblinear", dual=True, tol=0.1, random_state=0)
    odds = cross_val_predict(
        judge, evidence, listed, cv=_folds(len(listed)), method="decision_function"
    )
    return np.digitize(odds, (-5.5, -4, -2.5, -1, 0.5)) + 1


def _folds(size: int) -> list[tuple[Array, Array]]:
    fold = np.arange(size) % 3
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(3)]


def _add_vectors(fields: dict[str, Array], words: list[str], vectors: Array, seed: int) -> Array:
    """Fill in the fields that follow from `vector`, and return the vectors made small."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA
    from sklearn.feature_extraction import FeatureHasher
    from sklearn.preprocessing import normalize

    reduced = PCA(min(96, *vectors.shape), random_state=seed).fit_transform(normalize(vectors))
    for name, count in _CLUSTERS.items():
        means = KMeans(min(count, len(vectors)), max_iter=20, random_state=seed)
        fields[name][:] = np.append(0, means.fit_predict(normalize(reduced)) + 1)[fields["vector"]]
    traits = zip(
        words, *(fields[name].tolist() for name in ("vector", *_CLUSTERS, "rank")), strict=True
    )
    evidence = FeatureHasher(input_type="string").transform(
        (f"<{word[0]}{len(word)}", f">{word[-1]}{len(word)}", f"<{word[0]}", f">{word[-1]}",
         f"v{vector}", f"c{cluster}", f"g{group}", f"r{rank}{len(word)}")
        for word, vector, cluster, group, rank in traits
    )  # fmt: skip
    fields["verb_like"][:] = _likeness(evidence, fields["valency"] > 0)
    fields["noun_like"][:] = _likeness(evidence, fields["nouny"] & _BITS["nominal"][1] > 0)
    small = np.zeros((len(vectors) + 1, DIMENSIONS), np.int8)
    leading = reduced[:, :DIMENSIONS]
    small[1:, : leading.shape[1]] = np.clip(np.rint(32 * leading / leading.std()), -127, 127)
    return small


def build_lexicon(
    classes: dict[str, set[str]], vector_rows: dict[str, int], vectors: Array, seed: int = 0
) -> Lexicon:
    """`vector_rows` gives each word's row of `vectors`, with the most frequent words first."""
    common = [word for word in vector_rows if word.isalnum() and len(word) <= 4][:_VECTOR_WORDS]
    words = list(dict.fromkeys([*common, *classes]))
    entries = np.zeros((len(words), len(FIELDS)), np.int16)
    fields = dict(zip(FIELDS, entries.T, strict=True))
    for entry, word in zip(entries, words, strict=True):
        for name in classes.get(word, ()):
            entry[_BITS[name][0]] |= _BITS[name][1]
    small = np.zeros((1, DIMENSIONS), np.int8)
    if common:
        # The most frequent words' vectors are all that 16 bits can number, and all that is needed.
        rows = np.array([vector_rows.get(word, -1) for word in words])
        fields["vector"][:] = (rows + 1) * (rows < _VECTORS)
        fields["rank"][: len(common)] = np.digitize(
            np.arange(len(common)), (0, 4e3, 2e4, 6e4, 15e4)
        )
        small = _add_vectors(fields, words, vectors[:_VECTORS], seed)
    listed = fields["valency"] + 32 * fields["nouny"] + 256 * fields["adverb"]
    fields["sort"][:] = np.where(listed, listed, -8 * fields["verb_like"] - fields["rank"])
    keys, first = np.unique(shorten(word_hashes(words)), return_index=True)
    return Lexicon(KeyTable(keys), np.insert(entries[first], 0, 0, axis=0), small)
