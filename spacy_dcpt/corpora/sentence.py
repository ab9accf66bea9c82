"""A sentence as token-based formats see it, and the way to and from a Record.

A Sentence's frames count tokens where a Record's count characters.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..records import NOMINAL, SUPPORT, VERBAL, ArgumentRecord, FrameRecord
from .arcs import Arcs, Tokens
from .reading import Options
from .record import Phrase, Range, Record, Syntax
from .roles import CONTINUED, PREDICATE

ROOT = "ROOT"


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words and their layers, as in Syntax. `spaces` says which words have one after them."""

    words: Sequence[str]
    tags: Sequence[str] = ()
    heads: Sequence[int] = ()
    relations: Sequence[str] = ()
    phrases: Sequence[Phrase] = ()
    spaces: Sequence[bool] = ()


def kind_of(tag: str, arguments: Iterable[ArgumentRecord]) -> str:
    """The kind of a predicate, which no token-based format states."""
    supported = any(argument.role == SUPPORT for argument in arguments)
    return NOMINAL if supported or tag.startswith(("N", "PROPN")) else VERBAL


def frame_of(
    spans: Iterable[ArgumentRecord], tags: Sequence[str], sense: str | None, options: Options
) -> FrameRecord:
    """The frame that has these spans, the first `V` of which is its predicate."""
    predicates: list[ArgumentRecord] = []
    arguments: list[ArgumentRecord] = []
    for span in sorted(spans, key=lambda span: span.start):
        (predicates if span.role.removeprefix(CONTINUED) == PREDICATE else arguments).append(span)
    if not predicates:
        raise ValueError("a proposition has no span marked V or rel")
    options.losses["further pieces of split predicates, left out"] += len(predicates) - 1
    _, start, end, *_ = predicates[0]
    kind = options.kind or kind_of(tags[start] if tags else "", arguments)
    return FrameRecord(kind, start, end, tuple(arguments), sense=sense)


def _layout(sentence: Sentence) -> tuple[str, tuple[Range, ...]]:
    # Chinese has no spaces, but two Latin words or numbers would run together without one.
    spaces = sentence.spaces or [
        (edge := left[-1] + right[0]).isascii() and edge.isalnum()
        for left, right in pairwise(sentence.words)
    ]
    pieces, tokens, start = [], [], 0
    for word, space in zip(
        sentence.words, [*spaces[: len(sentence.words) - 1], False], strict=True
    ):
        pieces.append(word + " " * space)
        tokens.append((start, start + len(word)))
        start += len(word) + space
    return "".join(pieces), tuple(tokens)


def _widened(frame: FrameRecord, arcs: Arcs, losses: Counter[str]) -> FrameRecord:
    arguments = []
    for argument in frame.arguments:
        if argument.role != SUPPORT:
            runs = arcs.segments(argument.start, frame.start)
            losses["broken subtrees, of which the span is the part with the head"] += len(runs) > 1
            run = next(run for run in runs if argument.start in run)
            argument = argument._replace(start=run.start, end=run.stop)
        arguments.append(argument)
    return frame._replace(arguments=tuple(arguments))


def to_record(
    sentence: Sentence,
    frames: Iterable[FrameRecord],
    losses: Counter[str],
    widen: bool = False,
    **extra: Any,
) -> Record:
    """With `widen`, arguments are head words, and get the spans of their subtrees."""
    text, tokens = _layout(sentence)
    tags, heads, relations = tuple(sentence.tags), tuple(sentence.heads), tuple(sentence.relations)
    syntax = Syntax(tokens, (0,), tags, heads, relations, tuple(sentence.phrases))
    arcs = Arcs(text, syntax) if widen else None
    placed: dict[Range, FrameRecord] = {}
    for frame in frames:
        kind, start, end, spans, _, sense = _widened(frame, arcs, losses) if arcs else frame
        place = tokens[start][0], tokens[end - 1][1]
        if place in placed:
            losses["second propositions of one predicate, left out"] += 1
            continue
        arguments = tuple(
            ArgumentRecord(role, tokens[a][0], tokens[b - 1][1], None, head and tokens[head[0]])
            for role, a, b, _, head in sorted(spans, key=lambda span: span.start)
        )
        placed[place] = FrameRecord(kind, *place, arguments, None, sense)
    return Record(text, tuple(placed[place] for place in sorted(placed)), extra, syntax)


def _count_losses(record: Record, losses: Counter[str]) -> None:
    losses["empty documents, left out"] += not record.text
    losses["documents whose other keys were left out"] += bool(record.extra)
    losses["documents whose phrases were left out"] += bool(record.syntax and record.syntax.phrases)
    for frame in record.frames:
        scores = [frame.score, *(argument.score for argument in frame.arguments)]
        losses["scores, left out"] += len(scores) - scores.count(None)


def from_record(
    record: Record, losses: Counter[str]
) -> Iterator[tuple[Sentence, list[FrameRecord]]]:
    """Each sentence with its frames. A record without tokens has one for each character."""
    _count_losses(record, losses)
    if not record.text:
        return
    syntax = record.syntax or Syntax(tuple(pairwise(range(len(record.text) + 1))))
    tokens, sentences = Tokens(syntax.tokens), syntax.sentences
    arcs = Arcs(record.text, syntax) if syntax.heads else None

    def cover(start: int, end: int) -> range:
        run = tokens.covering(start, end)
        losses["spans widened to whole tokens"] += tokens.characters(run) != (start, end)
        return run

    frames: list[dict[int, FrameRecord]] = [{} for _ in sentences]
    for frame in record.frames:
        own = cover(frame.start, frame.end)
        number = bisect_right(syntax.sentence_starts, own.start) - 1
        first, end = sentences[number]
        if own.start in frames[number] or own.stop > end:
            losses["frames that share a token or cross sentences, left out"] += 1
            continue
        arguments = []
        for role, left, right, _, head in frame.arguments:
            run = cover(left, right)
            if run.start < first or run.stop > end:
                losses["arguments outside their predicate's sentence, left out"] += 1
                continue
            if arcs:
                top = arcs.head(*(head or (left, right))) - first
                head = top, top + 1
            arguments.append(ArgumentRecord(role, run.start - first, run.stop - first, None, head))
        frames[number][own.start] = frame._replace(
            start=own.start - first, end=own.stop - first, arguments=tuple(arguments)
        )
    for (first, end), found in zip(sentences, frames, strict=True):
        words = [record.text[left:right] for left, right in syntax.tokens[first:end]]
        heads = [head - first for head in syntax.heads[first:end]]
        sentence = Sentence(words, syntax.tags[first:end], heads, syntax.relations[first:end])
        yield sentence, [found[start] for start in sorted(found)]
