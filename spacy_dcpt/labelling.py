"""Labelling Docs with a model."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from spacy.tokens import Doc

from .annotation import supplied_predicates
from .errors import ParseError
from .model import Model
from .parses import Batch, check_parsed, read_batch
from .records import KINDS, FrameRecord
from .walk import Given, Walk

# About this many tokens are labelled at a time, which bounds memory whatever the batch size.
_TOKENS = 7000


def _check_scheme(model: Model, batch: Batch) -> None:
    for what, attribute, found, known in (
        ("relations", "dep_", batch.relations, model.known_relations),
        ("tags", "tag_", batch.tags, model.known_tags),
    ):
        unknown = found - known
        # A treebank's rare labels may be missing from its training part, so there it takes a Doc
        # that is mostly unknown labels.
        if unknown and (
            model.closed_scheme
            or any(
                sum(getattr(token, attribute) in unknown for token in doc) > max(len(doc) / 2, 2)
                for doc in batch.docs
            )
        ):
            raise ParseError(
                f"The model was not trained on the {what} {', '.join(sorted(unknown)[:8])}. Use a "
                "parser with the model's label scheme (zh_core_web_md or zh_core_web_sm for the "
                "bundled model), or train a model on this parser's output: see docs/training.md."
            )


def _given(batch: Batch) -> Given | None:
    supplied = [supplied_predicates(doc) for doc in batch.docs]
    if all(each is None for each in supplied):
        return None
    predicates = [
        (origin + start, origin + end, KINDS.index(kind) + 1 if kind else 0)
        for origin, each in zip(batch.origins.tolist(), supplied, strict=False)
        for start, end, kind in each or ()
    ]
    docs = np.array([each is not None for each in supplied])
    return Given(docs, np.array(predicates, np.int64).reshape(-1, 3))


def start_walk(model: Model, docs: Sequence[Doc], kinds: Collection[str] = KINDS) -> Walk:
    batch = read_batch(docs)
    check_parsed(batch)
    _check_scheme(model, batch)
    return Walk(model, batch, _given(batch), set(kinds).intersection(model.spec.kinds))


def _groups(docs: Sequence[Doc]) -> Iterator[Sequence[Doc]]:
    start, tokens = 0, 0
    for end, doc in enumerate(docs, 1):
        tokens += len(doc)
        if tokens >= _TOKENS or end == len(docs):
            yield docs[start:end]
            start, tokens = end, 0


def label(
    model: Model, docs: Sequence[Doc], kinds: Collection[str] = KINDS
) -> Iterator[list[FrameRecord]]:
    """The frames of each Doc. A Doc's result does not depend on the others."""
    for group in _groups(docs):
        yield from start_walk(model, group, kinds).frames()
