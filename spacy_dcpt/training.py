"""Fitting a model: one walk over the corpus, in which each stage hands on out-of-fold margins."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from .compiled import Array
from .errors import DcptError
from .judges import Calibrator, Classifier
from .learning.svm import Lesson
from .model import Model
from .parses import Batch, check_parsed, read_batch
from .records import KINDS, SUPPORT, FrameRecord
from .spec import SystemSpec
from .stages import gold, repair, senses
from .syntax.lexicon import Lexicon
from .verb_classes import learn_verb_classes
from .walk import Given, Walk

# A role counts as one to a frame if fewer than this share of its frames have it twice.
_REPEATS = 0.02
_SPAN = ("first", "last")


class _Training(Walk):
    at_a_time = None
    unidentified: Array

    def __init__(
        self, model: Model, batch: Batch, frames: Sequence[Sequence[FrameRecord]], folds: Array,
        seed: int, report: Callable[[str], None],
    ) -> None:  # fmt: skip
        answers = gold.Answers.of(frames, batch.origins, model.roles)
        self.true_frames = [frame for each in frames for frame in each]
        given = Given(np.ones(len(batch.docs), np.bool_), answers.predicates)
        super().__init__(model, batch, given if model.spec.given_predicates else None)
        self.answers, self.folds, self.seed, self.report = answers, folds, seed, report

    @cached_property
    def true_kinds(self) -> Array:
        kinds = np.zeros(len(self.syntax.words), np.int64)
        kinds[gold.predicate_words(self.answers, self.syntax.words)] = self.answers.predicates[:, 2]
        kinds[0] = 0
        return kinds

    @cached_property
    def true_arguments(self) -> Array:
        return gold.argument_words(self.answers, self.syntax.words)

    def _uses(self) -> Iterator[tuple[int, int, FrameRecord]]:
        """Each frame whose predicate is a word, after that word's number and its hash."""
        found = gold.predicate_words(self.answers, self.syntax.words)
        hashes = self.syntax.words["word"][found].tolist()
        yield from (u for u in zip(found.tolist(), hashes, self.true_frames, strict=True) if u[0])

    def read(self) -> None:
        super().read()
        if self.syntax.phrases:
            # In place, because the syntax already holds the model's table.
            uses = ((word, frame) for _, word, frame in self._uses())
            self.model.verb_classes.update(learn_verb_classes(self.spec, uses, self.report))

    def learn_senses(self) -> None:
        uses = [(p, word, frame.sense) for p, word, frame in self._uses() if frame.sense]
        self.model.senses.update(senses.inventory(use[1:] for use in uses))
        self.true_senses = np.zeros(len(self.syntax.words), np.int64)
        for p, _, sense in uses:
            self.true_senses[p] = senses.sense_hash(sense)
        self.choose_senses(np.flatnonzero(self.true_senses))

    def settle_predicates(self, kinds: Array, likelier: Array) -> Array:
        """Go on with the predicates found, right or wrong, and as if given, with those missed."""
        missed = (self.true_kinds > 0) & (kinds == 0)
        kinds[missed], self.certainty[missed] = self.true_kinds[missed], 1
        wanted = super().settle_predicates(kinds, likelier)
        return wanted[np.isin(kinds[wanted], [KINDS.index(kind) + 1 for kind in self.spec.kinds])]

    def knows_support(self, rows: Array) -> bool:
        return bool(self._labels("support", rows)[0].any())

    def _labels(self, stage: str, rows: Array) -> tuple[Array, int]:
        if stage in ("predicates", "predicate_network"):
            return self.true_kinds[rows["p"]], len(KINDS)
        if stage == "sense":
            return self.true_senses[rows["p"]] == rows["sense"], 1
        arguments = self.true_arguments
        if stage in ("support", "support_network"):
            return gold.look_up(arguments[arguments["role"] == 0], rows, ("h",), "exact"), 1
        arguments = arguments[arguments["role"] > 0]
        if stage in ("first_word", "last_word"):
            edge = gold.look_up(arguments, rows, ("h",), stage.removesuffix("_word"))
            return np.where(edge, rows["edge"] == edge, -1), 1
        match = ("h",) if self.spec.match == "head" else _SPAN
        if stage in ("screen", "identify"):
            return np.sign(gold.look_up(arguments, rows, match, "role")), 1
        if self.spec.first_word:
            match = _SPAN
            arguments = arguments[(arguments["exact"] == 1) | (stage == "classify")]
        return gold.look_up(arguments, rows, match, "role"), len(self.model.roles)

    def _lesson(self, stage: str, rows: Array) -> Lesson:
        if stage == "repair":
            labels, classes = gold.gap_actions(self.answers, self.tokens, rows), repair.ACTIONS
            offsets = self.tokens.offsets[rows["at"]]
        else:
            labels, classes = self._labels(stage, rows)
            offsets = self.syntax.words["start"][rows["p"]]
        return Lesson(labels.astype(np.int64), classes, self.folds[self.owners(offsets)])

    def margins(self, stage: str, rows: Array) -> Array:
        asked, plain = len(rows), not (self.spec.rerank or self.spec.first_word)
        if stage == "classify" and plain:
            # As in the papers, roles are learned from every argument, identified or not.
            rows = np.concatenate([rows, self.unidentified])
        began, lesson = time.perf_counter(), self._lesson(stage, rows)
        if stage not in ("repair", "predicates"):
            lesson.labels[self.true_kinds[rows["p"]] == 0] = -1
        if stage == "classify" and not self.spec.rerank:
            lesson.labels[lesson.labels == 0] = -1
        spec = getattr(self.spec, stage)
        classifier, margins = Classifier.fit(spec, self.syntax, rows, lesson, self.seed)
        self.model.classifiers[stage] = classifier
        self._done(stage, lesson, classifier.svm.table.size, began)
        if stage == "identify" and plain:
            if not (margins > spec.threshold).any():
                # In a tiny corpus, no fold may learn enough to find another's arguments.
                margins = classifier.margins(self.syntax, rows)
            self.unidentified = rows[(lesson.labels > 0) & (margins[:, 0] <= spec.threshold)]
        return margins[:asked]

    def probabilities(self, stage: str, rows: Array, evidence: list[Array]) -> Array:
        if not len(rows):
            raise DcptError(f"Nothing is left to train {stage} on. Train on more sentences.")
        began, lesson = time.perf_counter(), self._lesson(stage, rows)
        spec, vectors = getattr(self.spec, stage), self.model.lexicon.vectors
        calibrator = Calibrator.fit(spec, self.syntax, rows, evidence, vectors, lesson, self.seed)
        self.model.calibrators[stage] = calibrator
        self._done(stage, lesson, len(calibrator.network.inner), began)
        return super().probabilities(stage, rows, evidence)

    def _done(self, stage: str, lesson: Lesson, terms: int, began: float) -> None:
        self.report(
            f"{stage:18}{len(lesson.labels):>11,} rows{(lesson.labels > 0).sum():>9,} positive"
            f"{terms:>11,} terms{time.perf_counter() - began:>7.1f} s"
        )


def train(
    spec: SystemSpec,
    docs: Sequence[Doc],
    frames: Sequence[Sequence[FrameRecord]],
    lexicon: Lexicon,
    *,
    labels: tuple[Sequence[str], Sequence[str]] = ((), ()),
    seed: int = 0,
    report: Callable[[str], None] = lambda line: None,
) -> Model:
    """Fit a system to parsed Docs and their frames. A text may recur, with different parses.

    `labels` are the tags and relations that the parser has, which the Docs may not all show.
    """
    counts = Counter(
        (role, min(count, 2))
        for each in frames
        for frame in each
        if frame.kind in spec.kinds
        for role, count in Counter(argument.role for argument in frame.arguments).items()
    )
    roles = tuple(sorted({role for role, _ in counts} - {SUPPORT}))
    if not roles:
        raise DcptError(
            f"The training data has no {' or '.join(spec.kinds)} predicate with an argument. "
            "Write it with `spacy-dcpt convert`, and check `spans_key`."
        )
    single = tuple(role for role in roles if counts[role, 2] < _REPEATS * counts[role, 1])
    batch = read_batch(docs)
    check_parsed(batch)
    tags, relations = sorted({*batch.tags, *labels[0]}), sorted({*batch.relations, *labels[1]})
    model = Model(spec, lexicon, tuple(tags), tuple(relations), roles, single, bool(labels[1]))
    # Every parse of a text falls in one fold.
    texts: dict[str, int] = {}
    folds = np.array([texts.setdefault(doc.text, len(texts)) for doc in docs]) % spec.folds
    training = _Training(model, batch, frames, folds, seed, report)
    training.run()
    if any(frame.sense for frame in training.true_frames):
        training.learn_senses()
    return model
