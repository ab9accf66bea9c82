"""The way in: Docs to arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, LENGTH, NORM, ORTH, TAG
from spacy.tokens import Doc

from .compiled import Array
from .errors import ParseError
from .syntax.tokens import Parse, code_points

_ATTRIBUTES = [ORTH, NORM, TAG, DEP, HEAD, IDX, LENGTH]


class Batch(NamedTuple):
    docs: Sequence[Doc]
    parse: Parse
    origins: Array  # the offset in the batch at which each Doc starts
    tags: set[str]
    relations: set[str]


def read_batch(docs: Sequence[Doc]) -> Batch:
    """The parses of some Docs, of which there is at least one."""
    arrays = [doc.to_array(_ATTRIBUTES).reshape(-1, len(_ATTRIBUTES)) for doc in docs]
    table = np.concatenate(arrays).view(np.int64)
    sizes = [len(array) for array in arrays]
    # One more than the last token's end, for the space that may follow it.
    origins = np.cumsum([0, *(a[-1, 5] + a[-1, 6] + 1 if len(a) else 0 for a in arrays)], dtype=int)
    owners = np.repeat(np.arange(len(docs)), sizes)
    ids, labels = np.unique(table[:, :4].ravel(), return_inverse=True)
    labels = labels.reshape(-1, 4)
    stores = [doc.vocab.strings for doc in docs]
    holders = np.empty(len(ids), int)
    holders[labels] = owners[:, None]
    pairs = zip(ids.view(np.uint64).tolist(), holders.tolist(), strict=True)
    strings = [stores[holder][key] for key, holder in pairs]
    tags, relations = ({strings[i] for i in set(labels[:, k].tolist())} for k in (2, 3))
    heads, offsets = np.arange(len(table)) + table[:, 4], table[:, 5] + origins[owners]
    parse = Parse(*code_points(strings), labels, heads, offsets, table[:, 5] == 0)
    return Batch(docs, parse, origins, tags, relations)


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
