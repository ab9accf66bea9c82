"""What is measured on gold frames laid over a parse, without training a whole system."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .. import parts
from ..compiled import Array
from ..errors import DcptError
from ..judges import Classifier, feature_keys, templates_of
from ..learning.svm import Lesson
from ..model import Model
from ..parses import check_parsed, read_batch
from ..records import SUPPORT
from ..spec import SystemSpec
from ..stages import gold
from ..stages.candidates import relate, with_spans
from ..stages.prunings import phrases_of
from ..syntax.lexicon import Lexicon
from ..syntax.words import mark_predicates
from ..verb_classes import learn_verb_classes
from ..walk import Given, Walk
from .sources import Split


class Layout:
    """A split as a system sees it, with the gold predicates and support verbs in place.

    `like` is the layout of the training split, whose verb classes and role numbers are then used.
    """

    def __init__(
        self, spec: SystemSpec, split: Split, lexicon: Lexicon, like: "Layout | None" = None
    ) -> None:
        self.spec, self.documents = spec, len(split.docs)
        frames = split.frames(spec.kinds)
        flat = [frame for each in frames for frame in each]
        roles = [a.role for frame in flat for a in frame.arguments if a.role != SUPPORT]
        self.total = len(roles)
        if not roles:
            raise DcptError(
                f"The corpus has no {' or '.join(spec.kinds)} predicate with an argument."
            )
        self.roles: tuple[str, ...] = tuple(dict.fromkeys([*(like.roles if like else ()), *roles]))
        batch = read_batch(split.docs)
        check_parsed(batch)
        answers = gold.Answers.of(frames, batch.origins, self.roles)
        self.classes: dict[int, str] = like.classes if like else {}
        unmended = spec.model_copy(update={"repair": None})
        model = Model(unmended, lexicon, (), (), self.roles, (), False, verb_classes=self.classes)
        self.walk = Walk(model, batch, Given(np.ones(self.documents, np.bool_), answers.predicates))
        self.walk.read()
        self.syntax, words = self.walk.syntax, self.walk.syntax.words
        found = gold.predicate_words(answers, words)
        if not like:
            uses = zip(words["word"][found].tolist(), flat, strict=True)
            self.classes.update(learn_verb_classes(spec, uses, lambda note: None))
        kinds = np.zeros(len(words), np.int64)
        kinds[found] = answers.predicates[:, 2]
        mark_predicates(words, kinds)
        self.predicates = np.unique(found[found > 0])
        arguments = gold.argument_words(answers, words)
        supports = arguments[arguments["role"] == 0]
        words["support"][supports["p"]] = supports["h"]
        self.arguments = arguments[arguments["role"] > 0]

    @cached_property
    def candidates(self) -> tuple[Array, Array]:
        """What the pruning leaves, and whether each is an argument."""
        rows = parts.prunings[self.spec.pruning](self.syntax, self.predicates)
        fields = ("h",) if self.spec.match == "head" else ("first", "last")
        return rows, np.sign(gold.look_up(self.arguments, rows, fields, "role"))

    @cached_property
    def gold_spans(self) -> tuple[Array, Array]:
        """The gold arguments as candidates, whatever the parse makes of them, and their roles."""
        words, found = self.syntax.words, self.arguments
        rows = relate(words, found["p"], found["h"])
        return with_spans(words, rows, found["first"], found["last"]), found["role"].copy()


def pruning_effect(layout: Layout) -> dict[str, float]:
    """The share of arguments that are candidates; candidates and words for each predicate."""
    (rows, labels), words = layout.candidates, layout.syntax.words[layout.predicates]
    return {
        "recall": float(labels.sum() / layout.total),
        "candidates": len(rows) / len(words),
        "words": float((words["sentence_last"] - words["sentence_first"]).mean()),
    }


def head_positions(layout: Layout) -> dict[str, float]:
    """The shares of phrases whose head is their first word, their last word, and either."""
    phrases = phrases_of(layout.syntax).nodes[len(layout.syntax.words) :]
    first, last = (phrases["head"] == phrases[edge] for edge in ("first", "last"))
    shares = {"first": first, "last": last, "either": first | last}
    return {name: float(found.mean()) for name, found in shares.items()}


def _entropy(values: Array) -> float:
    shares = np.unique_counts(values).counts / len(values)
    return float(-(shares * np.log2(shares)).sum())


def mutual_information(values: Array, labels: Array) -> float:
    """The empirical mutual information in bits (Sun 2010, 4.3.1). `labels` count from 0."""
    numbers = np.unique_inverse(values).inverse_indices
    joint = numbers * (labels.max(initial=0) + 1) + labels
    return max(_entropy(numbers) + _entropy(labels) - _entropy(joint), 0.0)


def rank_features(layout: Layout, stage: str) -> Sequence[tuple[str, float]]:
    """The templates of `identify` or `classify`, with their mutual information, highest first."""
    rows, labels = layout.candidates if stage == "identify" else layout.gold_spans
    spec = getattr(layout.spec, stage)
    if not (templates := templates_of(spec)):
        raise DcptError(f"The system's {stage} stage has no features to rank, only a tree kernel.")
    keys = feature_keys(spec, templates, layout.syntax, rows)
    found = (
        (name, mutual_information(each, labels)) for name, each in zip(templates, keys, strict=True)
    )
    return sorted(found, key=lambda item: -item[1])


def fit_roles(train: Layout) -> Classifier:
    """The system's role classifier alone, trained on the gold arguments' own brackets."""
    rows, roles = train.gold_spans
    lesson = Lesson(roles, len(train.roles), np.zeros_like(roles))
    return Classifier.fit(train.spec.classify, train.syntax, rows, lesson, 0)[0]


def role_counts(classifier: Classifier, test: Layout) -> Array:
    """For each document, how many gold arguments get their role, and twice how many it has."""
    rows, roles = test.gold_spans
    right = classifier.margins(test.syntax, rows).argmax(1) + 1 == roles
    owners = test.walk.owners(test.syntax.words["start"][rows["p"]])
    hits, sizes = (np.bincount(each, minlength=test.documents) for each in (owners[right], owners))
    return np.column_stack([hits, sizes, sizes])
