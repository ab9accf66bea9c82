"""DocBin files, read as records and written in flat memory."""

import json
import shutil
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
import srsly
from spacy.attrs import ENT_IOB, HEAD, SENT_START, SPACY
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from srsly.msgpack import Packer

from ..annotation import PREDICATES_KEY, SPANS_KEY, read_frames, supplied_predicates
from ..annotation.predicates import Supplied
from ..annotation.storage import PACKED_SPAN
from ..corpora.docbin import EXTRA
from ..errors import DcptError, InputError
from .items import Item

# What a DocBin's message holds for some Docs: for each key, a length and packed bytes.
Columns = dict[str, tuple[int, bytes]]

_EMPTY = DocBin()
_ARRAYS = ("tokens", "spaces", "lengths")
_LISTS = ("strings", "cats", "flags", "span_groups", "user_data")
_NAMING = [k for k, attr in enumerate(_EMPTY.attrs) if attr not in (ENT_IOB, HEAD, SENT_START)]


def _fields(doc: Doc) -> dict[str, Any]:
    """Fields that we stored, and the plain values in `user_data` and the Doc's extensions."""
    fields = json.loads(doc.user_data.pop(EXTRA, "{}"))
    for key, value in doc.user_data.items():
        name = key[1] if isinstance(key, tuple) and key[2:] == (None, None) else key
        if isinstance(name, str) and isinstance(value, str | int | float):
            fields.setdefault(name, value)
    return {name: value for name, value in fields.items() if name not in ("text", "error")}


def _predicates(doc: Doc) -> list[Supplied]:
    if (supplied := supplied_predicates(doc)) is not None:
        return supplied
    if SPANS_KEY not in doc.spans:
        raise DcptError(f"--given-predicates needs the spans {PREDICATES_KEY} or {SPANS_KEY}")
    return [(frame.start, frame.end, frame.kind) for frame in read_frames(doc)]


def read_docbin(source: str, data: bytes, given: bool) -> Iterator[Item]:
    """A record for each Doc, with its number for a line."""
    try:
        docs = DocBin().from_bytes(data)
    except (ValueError, KeyError, TypeError):
        raise InputError(source, None, "this is no DocBin, or it is damaged") from None
    for number, doc in enumerate(docs.get_docs(Vocab()), 1):
        item = Item(source, number, doc.text, _fields(doc))
        try:
            item = item._replace(predicates=_predicates(doc) if given else None)
        except DcptError as error:
            item = item.failed(error)
        doc.spans.pop(PREDICATES_KEY, None)
        yield item._replace(doc=doc.to_bytes()) if doc.has_annotation("DEP") else item


def pack(docs: Sequence[Doc]) -> Columns:
    """What `DocBin.add` would store of some Docs, with each string looked up only once."""
    table = np.vstack([doc.to_array([*_EMPTY.attrs, SPACY]) for doc in docs])
    keys = set(np.unique(table[:, _NAMING]).tolist())
    # Not `doc.spans.to_bytes()`, which makes a new packer for each message and is much slower.
    packer, groups = Packer(use_bin_type=True), []
    for doc in docs:
        names: dict[bytes, list[str]] = {}
        for name, group in doc.spans.items():
            rows = [
                (s.id, s.kb_id, s.label, s.start, s.end, s.start_char, s.end_char) for s in group
            ]
            keys.update(key for row in rows for key in row[:3])
            spans = [PACKED_SPAN.pack(*row) for row in rows]
            message = packer.pack({"name": group.name, "attrs": group.attrs, "spans": spans})
            names.setdefault(message, []).append(name)
        groups.append(packer.pack(names))
    strings = docs[0].vocab.strings
    arrays = (table[:, :-1], table[:, -1].astype(bool), np.array([*map(len, docs)], np.int32))
    lists: tuple[list[Any], ...] = (
        [strings[key] for key in keys if key in strings],
        [doc.cats for doc in docs],
        [{"has_unknown_spaces": False}] * len(docs),
        groups,
        [packer.pack(doc.user_data) for doc in docs],
    )
    columns = {key: (a.nbytes, a.tobytes()) for key, a in zip(_ARRAYS, arrays, strict=True)}
    for key, values in zip(_LISTS, lists, strict=True):
        columns[key] = (len(values), b"".join(map(packer.pack, values)))
    return columns


class _Deflating:
    def __init__(self, stream: IO[bytes]) -> None:
        self.stream, self.compressor = stream, zlib.compressobj(1)

    def write(self, data: bytes) -> None:
        self.stream.write(self.compressor.compress(data))


@contextmanager
def writing_docbin(stream: IO[bytes], folder: Any = None) -> Iterator[Any]:
    """A function that adds packed Docs to a DocBin.

    spaCy's own writer holds every Doc in memory. Its file is one compressed msgpack map of
    columns, so here each column grows in a temporary file in `folder`, and they are joined last.
    """
    with ExitStack() as stack:
        spools = {key: stack.enter_context(TemporaryFile(dir=folder)) for key in _ARRAYS + _LISTS}
        sizes = dict.fromkeys(spools, 0)

        def add(columns: Columns) -> None:
            for key, (size, data) in columns.items():
                sizes[key] += size
                spools[key].write(data)
            if sizes["tokens"] >= 1 << 31:
                raise DcptError("One DocBin holds about 20 million words. Use --shard-size.")

        yield add
        out, dumps = _Deflating(stream), srsly.msgpack_dumps
        out.write(bytes([0x80 + 2 + len(spools)]))
        out.write(b"".join(map(dumps, ("version", _EMPTY.version, "attrs", _EMPTY.attrs))))
        for key, spool in spools.items():
            out.write(dumps(key) + struct.pack(">BI", 0xC6 if key in _ARRAYS else 0xDD, sizes[key]))
            spool.seek(0)
            shutil.copyfileobj(spool, out)
        stream.write(out.compressor.flush())
