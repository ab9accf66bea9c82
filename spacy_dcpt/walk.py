"""The one way through the stages, from a batch of parses to its frames. Training overrides `Walk`
only to fit each learner at the moment that the walk consults it.
"""

from collections.abc import Collection, Iterator
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from . import parts
from .compiled import Array, columns
from .model import Model
from .parses import Batch
from .records import KINDS, NOMINAL, SUPPORT, ArgumentRecord, FrameRecord
from .stages import boundaries, candidates, decoding, repair, senses
from .stages.gold import word_at
from .stages.predicates import shortlist
from .stages.reranking import competition
from .syntax.tokens import Tokens, read_tokens
from .syntax.words import Syntax, build_words, mark_predicates

_PREDICATE = columns("p")
_NOMINAL = KINDS.index(NOMINAL) + 1


class Given(NamedTuple):
    """Predicates that the caller supplies."""

    docs: Array  # whether each Doc has its predicates supplied
    predicates: Array  # (predicates, 3): start and end in the batch; 1 + index into KINDS, or 0


class Arguments(NamedTuple):
    spans: Array  # of CANDIDATE
    roles: Array  # indices into the model's roles
    scores: Array


class Walk:
    syntax: Syntax
    # The candidates of about this many predicates are held at once, however long the Doc.
    at_a_time: int | None = 1000

    def __init__(
        self, model: Model, batch: Batch, given: Given | None = None, kinds: Collection[str] = KINDS
    ) -> None:
        self.model, self.spec, self.batch = model, model.spec, batch
        self.given, self.kinds = given, kinds

    def margins(self, stage: str, rows: Array) -> Array:
        return self.model.classifiers[stage].margins(self.syntax, rows)

    def probabilities(self, stage: str, rows: Array, evidence: list[Array]) -> Array:
        vectors = self.model.lexicon.vectors
        return self.model.calibrators[stage].probabilities(self.syntax, rows, evidence, vectors)

    def read(self) -> None:
        """Build the syntax, over tokens mended so that each predicate is one word."""
        tokens = self.tokens = read_tokens(self.batch.parse)
        if self.spec.repair or self.given:
            tokens = repair.repair(tokens, self._repairs(tokens))
        words = build_words(tokens, self.model.lexicon)
        self.syntax = parts.structures[self.spec.structure](
            self.batch, words, self.model.verb_classes
        )

    def _repairs(self, tokens: Tokens) -> Array:
        actions = np.zeros(len(tokens.chars), np.int8)
        if self.spec.repair:
            self.syntax = Syntax(repair.plain_words(tokens))
            gaps = repair.find_gaps(tokens, self.model.lexicon)
            margins = self.margins("repair", gaps)
            repair.choose_actions(gaps, margins, self.spec.repair.threshold, actions)
        if self.given:
            edges = np.searchsorted(tokens.offsets, self.given.predicates[:, :2].T)
            repair.make_words_of(actions, *edges)
        return actions

    def find_predicates(self) -> Array:
        """The predicates to label. Sets `self.certainty`, the probability that each word is one."""
        words = self.syntax.words
        rows = (words["punct"] == 0).nonzero()[0][1:]
        margins = self.margins("predicates", rows.view(_PREDICATE))
        rows, evidence, likelier = shortlist(words, rows, margins, self.spec.predicates.threshold)
        found = self.probabilities("predicate_network", rows.view(_PREDICATE), [evidence])
        self.certainty = np.zeros(len(words), np.float32)
        self.certainty[rows], likelier[rows] = 1 - found[:, 0], found[:, 1:].argmax(1) + 1
        kinds = likelier * (self.certainty > self.spec.predicate_network.threshold)
        wanted = self.settle_predicates(kinds, likelier)
        mark_predicates(words, kinds)
        return wanted

    def settle_predicates(self, kinds: Array, likelier: Array) -> Array:
        """Overrule `kinds` with the given predicates, and return those whose frames are wanted."""
        words, wanted = self.syntax.words, kinds > 0
        if self.given:
            wanted &= ~self.given.docs[self.owners(words["start"])]
            starts, _, given_kinds = self.given.predicates.T
            given = word_at(words, starts)
            kinds[given] = np.where(given_kinds, given_kinds, likelier[given])
            wanted[given], self.certainty[given] = True, 1
        return wanted.nonzero()[0]

    def knows_support(self, rows: Array) -> bool:
        """Whether there were support verbs to learn from, as a corpus of verbs has none."""
        return "support" in self.model.classifiers

    def find_support(self, predicates: Array) -> None:
        """Link nouns to their support verbs. Sets `self.support_scores`, by noun."""
        words = self.syntax.words
        rows = candidates.verbs_near(self.syntax, predicates[words["kind"][predicates] == _NOMINAL])
        self.support_scores = np.zeros(len(words), np.float32)
        if not (len(rows) and self.knows_support(rows)):
            return
        evidence = [self.margins("support", rows), *(self.certainty[rows[a], None] for a in "ph")]
        found = self.probabilities("support_network", rows, evidence)[:, 1]
        likely = (found > self.spec.support_network.threshold).nonzero()[0]
        # In rising order, so that each noun is left with its best verb.
        likely = likely[found[likely].argsort(kind="stable")]
        nouns = rows["p"][likely]
        words["support"][nouns], self.support_scores[nouns] = rows["h"][likely], found[likely]

    def screen(self, predicates: Array) -> Array:
        """The candidates that the pruning leaves, and after it a cheap SVM."""
        rows = parts.prunings[self.spec.pruning](self.syntax, predicates)
        if self.spec.screen:
            rows = rows.compress(self.margins("screen", rows)[:, 0] > self.spec.screen.threshold)
        return rows

    def identify(self, predicates: Array) -> tuple[Array, Array]:
        """The spans that may be arguments, and the evidence for each so far."""
        rows = self.screen(predicates)
        margins = self.margins("identify", rows)
        kept = margins[:, 0] > self.spec.identify.threshold
        rows, margins = rows.compress(kept), margins.compress(kept, 0)
        if not self.spec.first_word:
            return rows, margins
        words = self.syntax.words
        sides: list[Array] = []
        for stage, step in (("first_word", -1), ("last_word", 1)):
            edges = boundaries.find_edges(words, rows, step)
            sides += edges, self.margins(stage, edges)
        (heads, first, last), evidence = boundaries.best_spans(
            rows, margins, self.spec.beam, *sides
        )
        return candidates.with_spans(words, rows.take(heads), first, last), evidence

    def classify(self, spans: Array, evidence: Array) -> Arguments:
        words, margins = self.syntax.words, self.margins("classify", spans)
        strengths = np.maximum(margins + 1, 0)
        frames = spans["p"][:, None]
        seen = [evidence, self.certainty[frames], self.support_scores[frames], strengths]
        if self.spec.rerank:
            seen.append(competition(words, spans, strengths))
        found = self.probabilities("network", spans, seen)[:, 1:]
        roles = (found if self.spec.rerank else margins).argmax(1)
        return Arguments(spans, roles, found[np.arange(len(spans)), roles])

    def decode(self, found: Arguments) -> Arguments:
        limits = self.spec.network.threshold, self.model.is_single
        kept = decoding.choose(self.syntax.words, *found, *limits)
        return Arguments(found.spans.take(kept), found.roles[kept], found.scores[kept])

    def run(self) -> tuple[Array, Arguments]:
        self.read()
        predicates = self.find_predicates()
        self.find_support(predicates)
        groups = [predicates]
        if self.at_a_time and len(predicates) > self.at_a_time:
            # Whole sentences, since a sentence's frames inform each other.
            sentences = self.syntax.words["sentence_first"][predicates]
            firsts = np.unique(np.searchsorted(sentences, sentences[:: self.at_a_time]))
            groups = np.split(predicates, firsts[1:])
        found = [self.decode(self.classify(*self.identify(group))) for group in groups]
        if len(found) == 1:
            return predicates, found[0]
        return predicates, Arguments(*map(np.concatenate, zip(*found, strict=True)))

    def choose_senses(self, predicates: Array) -> dict[int, int]:
        """For each predicate whose word has several senses, the place of the best among them."""
        rows = senses.choices(self.model.senses, self.syntax.words, predicates)
        return senses.best_ranks(rows, self.margins("sense", rows)[:, 0]) if len(rows) else {}

    def _senses(self, predicates: Array, frames: Array) -> Iterator[str]:
        ranks, texts = self.choose_senses(predicates), [doc.text for doc in self.batch.docs]
        for p, (doc, _, start, end, *_) in zip(predicates.tolist(), frames.tolist(), strict=True):
            unseen = [f"{texts[doc][start:end]}.01"]
            yield self.model.senses.get(int(self.syntax.words["word"][p]), unseen)[ranks.get(p, 0)]

    def owners(self, offsets: Array) -> Array:
        """The Doc that each offset into the batch falls in."""
        return np.searchsorted(self.batch.origins[:-1], offsets, "right") - 1

    def frames(self) -> Iterator[list[FrameRecord]]:
        """The frames of each Doc.

        They are made a Doc at a time, because a batch's worth would outlive Python's young
        generations and bring on full collections.
        """
        predicates, (spans, roles, scores) = self.run()
        frames, places = decoding.locate(self.syntax.words, self.batch.origins, predicates, spans)
        starts, ends, *head = places.tolist()
        names = map(self.model.roles.__getitem__, roles.tolist())
        heads = zip(*head, strict=True)
        arguments = map(ArgumentRecord, names, starts, ends, scores.tolist(), heads)
        done = 0
        found: list[FrameRecord] = []
        for doc, kind, start, end, verb, verb_end, size, score, support, sense in zip(
            *frames.T.tolist(),
            self.certainty[predicates].tolist(),
            self.support_scores[predicates].tolist(),
            self._senses(predicates, frames) if self.model.senses else repeat(None),
            strict=False,
        ):
            while done < doc:
                yield found
                done, found = done + 1, []
            own = [*islice(arguments, size)]
            if support:
                own.append(ArgumentRecord(SUPPORT, verb, verb_end, support, (verb, verb_end)))
                own.sort(key=lambda argument: argument.start)
            if KINDS[kind - 1] in self.kinds:
                found.append(FrameRecord(KINDS[kind - 1], start, end, tuple(own), score, sense))
        yield found
        yield from ([] for _ in self.batch.docs[done + 1 :])
