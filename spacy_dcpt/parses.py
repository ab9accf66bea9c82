"""The way in: Docs to arrays."""

from collections.abc import Sequence
from itertools import accumulate, compress
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, LENGTH, NORM, ORTH, TAG
from spacy.tokens import Doc

from .compiled import Array, compiled
from .errors import ParseError
from .syntax.tokens import Parse, code_points

_ATTRIBUTES = [ORTH, NORM, TAG, DEP, HEAD, IDX, LENGTH]


class Batch(NamedTuple):
    docs: Sequence[Doc]
    parse: Parse
    origins: Array  # the offset in the batch at which each Doc starts
    tags: set[str]
    relations: set[str]


@compiled
def _number(table: Array, ends: Array) -> tuple[Array, Array, Array, Array, Array, Array]:
    """Number the distinct strings of the Docs' arrays, and count offsets on through the Docs.

    Returns the strings' ids; for each, a Doc that holds it and bits for the columns that it is
    in; the tokens' strings by number; their heads, offsets and openings; and the Docs' origins.
    """
    slots = np.zeros(8 * len(table) + 1, np.int64)
    ids, about = np.empty(4 * len(table), np.uint64), np.empty((2, 4 * len(table)), np.int64)
    labels, places = np.empty((len(table), 4), np.int64), np.empty((3, len(table)), np.int64)
    origins, count = np.zeros(len(ends) + 1, np.int64), 0
    for doc in range(len(ends)):
        origins[doc + 1] = origins[doc]
        for i in range(ends[doc - 1] if doc else 0, ends[doc]):
            for k in range(4):
                slot = np.int64(table[i, k] % np.uint64(len(slots)))
                while slots[slot] and ids[slots[slot] - 1] != table[i, k]:
                    slot = (slot + 1) % len(slots)
                if not slots[slot]:
                    ids[count], about[0, count], about[1, count] = table[i, k], doc, 0
                    slots[slot] = count = count + 1
                labels[i, k] = slots[slot] - 1
                about[1, labels[i, k]] |= 1 << k
            head, offset, length = (
                np.int64(table[i, 4]),
                np.int64(table[i, 5]),
                np.int64(table[i, 6]),
            )
            places[0, i], places[1, i], places[2, i] = i + head, origins[doc] + offset, offset == 0
            # One more than the last token's end, for the space that may follow it.
            origins[doc + 1] = places[1, i] + length + 1
    return ids[:count], about[0, :count], about[1, :count], labels, places, origins


def read_batch(docs: Sequence[Doc]) -> Batch:
    """The parses of some Docs, of which there is at least one."""
    table = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs])
    ends = np.array([*accumulate(map(len, docs))])
    ids, holders, columns, labels, places, origins = _number(table, ends)
    stores = [doc.vocab.strings for doc in docs]
    strings = [stores[k][key] for key, k in zip(ids.tolist(), holders.tolist(), strict=True)]
    tags, relations = (set(compress(strings, (columns & bit).tolist())) for bit in (4, 8))
    return Batch(docs, Parse(*code_points(strings), labels, *places), origins, tags, relations)


def check_parsed(batch: Batch) -> None:
    if "" not in batch.relations and "" not in batch.tags:
        return
    for doc in batch.docs:
        for attribute, what in (("dep", "dependency parse"), ("tag", "part-of-speech tags")):
            if any(not getattr(token, attribute) and not token.is_space for token in doc):
                raise ParseError(
                    f"The Doc {doc[:10].text!r} has no {what}. Put dcpt_srl after a tagger and a "
                    "parser, as in zh_core_web_md, or call spacy_dcpt.load()."
                )
