"""The figures of docs/accuracy.md. Plots need matplotlib.

    python benchmarks/accuracy.py scores [OTHER.jsonl]
    python benchmarks/accuracy.py ablation [OTHER.jsonl]

`scores` measures the bundled model, and `ablation` trains a system for each row. OTHER is a second
labelled file to measure on.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from opencc import OpenCC
from spacy.language import Language
from spacy.vocab import Vocab

import spacy_dcpt
from spacy_dcpt.annotation import read_frames
from spacy_dcpt.corpora import Record, read_records
from spacy_dcpt.fitting import make_lexicon
from spacy_dcpt.labelling import label
from spacy_dcpt.records import SUPPORT, ArgumentRecord, FrameRecord
from spacy_dcpt.scoring import ROWS, Tally, bootstrap_interval, f1, tally
from spacy_dcpt.scoring.measures import trimmed
from spacy_dcpt.spec import read_system
from spacy_dcpt.training import train

ROOT = Path(__file__).parents[1]
CORPUS, LEXICON = ROOT / "assets" / "corpus", ROOT / "assets" / "lexicon.txt"
HEADLINE = ("all", "nominal", "Sup", "predicates")


def labelled(nlp: Language, texts: Sequence[str]) -> list[Record]:
    return [Record(doc.text, tuple(read_frames(doc))) for doc in nlp.pipe(texts)]


def cell(counts: Any) -> str:
    low, high = bootstrap_interval(counts)
    return f"{100 * f1(counts.sum(0)):.1f} ({100 * low:.0f}–{100 * high:.0f})"


def headline(counts: Tally) -> list[str]:
    return [f"{100 * f1(counts[row].sum(0)):.1f}" for row in HEADLINE]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def outcomes(first: Record, second: Record) -> Iterator[tuple[str, ArgumentRecord]]:
    """What the second labelling makes of each argument of the first."""

    def place(span: FrameRecord | ArgumentRecord) -> tuple[int, int]:
        return trimmed(first.text, span.start, span.end)

    others = {place(frame): frame.arguments for frame in second.frames}
    for frame in first.frames:
        roles = {place(each): each.role for each in others.get(place(frame), ())}
        for argument in (each for each in frame.arguments if each.role != SUPPORT):
            start, end = place(argument)
            if place(frame) not in others:
                yield "predicate not found", argument
            elif (start, end) in roles:
                yield "right" if roles[start, end] == argument.role else "wrong role", argument
            elif any(a < end and start < b for a, b in roles):
                yield "wrong edges", argument
            else:
                yield (
                    f"{'core role' if argument.role[3].isdigit() else 'modifier'} missed",
                    argument,
                )


def plot_calibration(results: dict[str, tuple[list[Record], list[Record]]]) -> None:
    from matplotlib import pyplot
    from sklearn.calibration import calibration_curve

    figure, axes = pyplot.subplots(figsize=(4.2, 4), layout="tight")
    axes.plot([0.3, 1], [0.3, 1], ":", color="grey")
    for name, (gold, found) in results.items():
        judged = [each for pair in zip(found, gold, strict=True) for each in outcomes(*pair)]
        right, scores = [o == "right" for o, _ in judged], [a.score for _, a in judged]
        shares, means = calibration_curve(right, scores, n_bins=10)
        axes.plot(means, shares, "o-", label=name)
        print(f"{name}: mean score {np.mean(scores):.2f}, share right {np.mean(right):.2f}")
    axes.set(xlabel="argument's score", ylabel="share that is right")
    axes.legend()
    figure.savefig(ROOT / "docs" / "images" / "calibration.png", dpi=100)


def scores(sets: dict[str, list[Record]]) -> None:
    nlp, small = spacy_dcpt.load(), spacy_dcpt.load("zh_core_web_sm")
    results = {name: (gold, labelled(nlp, [r.text for r in gold])) for name, gold in sets.items()}
    counts = [tally(*pair) for pair in results.values()]
    row("", *(f"{name} | gold" for name in sets))
    roles = sorted(set(counts[0].rows).intersection(counts[-1].rows).difference(ROWS))
    for name in ("all", "verbal", "nominal", "Sup", "predicates", "nominal predicates", *roles):
        row(name, *(f"{cell(each[name])} | {each[name][:, 2].sum():,}" for each in counts))

    genres = defaultdict(list)
    for path in sorted(CORPUS.glob("test/*.txt")):
        genres[path.stem.split("-")[0]] += read_records(path, "notation")
    for genre, gold in genres.items():
        each = tally(gold, labelled(nlp, [r.text for r in gold]))
        row(genre, len(gold), *(cell(each[name]) for name in ("all", "nominal", "predicates")))

    bare = spacy_dcpt.base.load_base()
    bare.add_pipe("dcpt_srl")
    for name, pipeline, spell in (
        ("load()", nlp, str), ("sm", small, str), ("not prepared", bare, str),
        ("Traditional", nlp, OpenCC("s2tw").convert),
    ):  # fmt: skip
        cells = []
        for gold in sets.values():
            found = labelled(pipeline, [spell(record.text) for record in gold])
            cells += headline(
                tally(gold, [(g.text, f.frames) for g, f in zip(gold, found, strict=True)])
            )
        row(name, *cells)

    for name, (gold, found) in results.items():
        kinds = Counter(o for pair in zip(gold, found, strict=True) for o, _ in outcomes(*pair))
        print(name, {kind: f"{count / kinds.total():.1%}" for kind, count in kinds.most_common()})
    plot_calibration(results)


def ablation(sets: dict[str, list[Record]]) -> None:
    """Each row is trained on one parser's output, but for the last."""
    records = list(read_records(CORPUS / "train", "notation"))
    records = [records[i] for i in np.random.default_rng(0).permutation(len(records))]
    nlp, small = (spacy_dcpt.load(name) for name in ("zh_core_web_md", "zh_core_web_sm"))

    def parse(parser: Language, records: list[Record]) -> list[Any]:
        return list(parser.pipe((record.text for record in records), disable=["dcpt_srl"]))

    docs, frames = parse(nlp, records), [record.frames for record in records]
    parsed = [(gold, parse(nlp, gold)) for gold in sets.values()]
    full = make_lexicon(LEXICON, nlp.vocab)

    def run(
        name: str, changes: dict[str, Any], size: int | None = None, lexicon: Any = full
    ) -> None:
        # Half as many rows as with both parsers want twice the C.
        stages = (
            "repair",
            "predicates",
            "support",
            "identify",
            "first_word",
            "last_word",
            "classify",
        )
        halved = {f"{stage}.C": 4.0 for stage in stages} | {
            f"{stage}.min_count": 2 for stage in stages
        }
        settings = halved | changes if len(docs) == len(records) else changes
        spec = read_system(ROOT / "configs" / "systems" / "default.cfg", settings)
        model, cells = train(spec, docs[:size], frames[:size], lexicon), []
        for gold, own in parsed:
            cells += headline(
                tally(gold, zip((r.text for r in gold), label(model, own), strict=True))
            )
        row(name, *cells)

    row("", *(f"{name} {each}" for name in sets for each in HEADLINE))
    for size in (500, 1000, 2000, 4000, 8000):
        run(f"{size:,} sentences", {}, size)
    run(f"all {len(records):,} sentences", {})
    run("no word classes", {}, lexicon=make_lexicon(None, nlp.vocab))
    run("no vectors", {}, lexicon=make_lexicon(LEXICON, Vocab()))
    run("no mending of tokens", {"repair": None})
    run("no support verbs", {"support_network.threshold": 1})
    run("family pruning", {"pruning": "family.v1"})
    run("subtrees for spans", {"first_word": None, "last_word": None})
    run("no competition", {"rerank": False, "identify.threshold": -0.3})
    run("no tree kernel", {"identify.scheme": None, "classify.scheme": None})
    run("Table 1's features", {f"{s}.features": ["table1.v1"] for s in ("identify", "classify")})
    docs, frames = docs + parse(small, records), frames * 2
    run("both parsers", {})


def main(what: str, other: str | None = None) -> None:
    split = "test" if what == "scores" else "dev"
    sets = {split: list(read_records(CORPUS / split, "notation"))}
    if other:
        sets["real"] = list(read_records(Path(other), "jsonl"))
    {"scores": scores, "ablation": ablation}[what](sets)


if __name__ == "__main__":
    main(*sys.argv[1:])
