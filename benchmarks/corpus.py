"""The data card's figures: sizes, agreement, and near-duplicates.

python benchmarks/corpus.py
"""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from spacy_dcpt.corpora import Record, read_records
from spacy_dcpt.scoring import tally

ASSETS = Path(__file__).parents[1] / "assets"


def sizes(groups: dict[str, list[Record]]) -> None:
    print("| | Sentences | Mean length | Verbal | Nominal | With Sup |\n|---|--:|--:|--:|--:|--:|")
    for name, records in groups.items():
        frames = [frame for record in records for frame in record.frames]
        kinds = Counter(frame.kind for frame in frames)
        supported = sum(any(a.role == "Sup" for a in frame.arguments) for frame in frames)
        length = np.mean([len(record.text) for record in records])
        print(
            f"| {name} | {len(records):,} | {length:.0f} | {kinds['verbal']:,} "
            f"| {kinds['nominal']:,} | {supported:,} |"
        )


def near_duplicates(first: list[Record], second: list[Record]) -> list[tuple[str, str]]:
    """Pairs whose character trigrams have a Dice coefficient of 0.5 or more."""
    texts = [record.text for record in first + second]
    grams = CountVectorizer(analyzer="char", ngram_range=(3, 3), binary=True).fit_transform(texts)
    counts = np.asarray(grams.sum(1)).ravel()
    shared = (grams[: len(first)] @ grams[len(first) :].T).tocoo()
    near = 4 * shared.data >= counts[shared.row] + counts[len(first) + shared.col]
    pairs = zip(shared.row[near], shared.col[near], strict=True)
    return [(first[i].text, second[j].text) for i, j in pairs]


def main() -> None:
    splits, genres = defaultdict(list), defaultdict(list)
    for path in sorted(ASSETS.glob("corpus/*/*.txt")):
        records = list(read_records(path, "notation"))
        splits[path.parent.name] += records
        genres[path.stem.split("-")[0]] += records
    whole = [record for records in splits.values() for record in records]
    sizes({**splits, "all": whole, **dict(sorted(genres.items()))})
    words = {r.text[frame.start : frame.end] for r in whole for frame in r.frames}
    lengths = np.array([len(record.text) for record in whole])
    print(
        f"{len(words):,} distinct predicates; {(lengths > 100).sum()} sentences over 100 characters"
    )

    second = list(read_records(ASSETS / "agreement", "notation"))
    first = {record.text: record for record in whole}
    scores = tally([first[record.text] for record in second], second).scores()
    rows = ("predicates", "all", "verbal", "nominal", "Sup")
    print(f"agreement on {len(second)}:", *(f"{row} {100 * scores[row]['f']:.1f}" for row in rows))

    for a, b in (("train", "dev"), ("train", "test"), ("dev", "test")):
        print(f"near-duplicates of {a} in {b}:", near_duplicates(splits[a], splits[b]))


if __name__ == "__main__":
    main()
