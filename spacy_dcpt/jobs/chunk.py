"""The work on one chunk of records, the same wherever it runs."""

import gc
import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from ..annotation import supply_predicates, write_frames
from ..annotation.predicates import Supplied
from ..corpora import Record, record_from_json, record_to_doc
from ..corpora.docbin import EXTRA
from ..export import Labelled, word_offsets
from ..files.docbin import pack
from ..files.items import Item
from ..files.results import TEXT_FORMATS
from ..loading import labeler_of, load
from ..records import ArgumentRecord, FrameRecord
from .pieces import LONGEST_PIECE, pieces

# The words of the first chunks stay in the vocabulary, up to this many strings, so that the common
# ones need not be made again for every chunk.
_KEPT_STRINGS = 30_000
# Dask may run several threads in a process, and a memory zone belongs to the whole pipeline.
_TURN = Lock()


@dataclass(frozen=True, slots=True)
class Job:
    """All that a worker needs to know, apart from the records."""

    model: str
    format: str
    kinds: tuple[str, ...] = ()  # none for the pipeline's own setting
    keep_parse: bool = False
    fields: tuple[str, ...] = ()  # the columns that pass through to CSV


class Chunk(NamedTuple):
    start: int  # how many records come before it
    items: list[Item]


class Result(NamedTuple):
    start: int
    size: int
    rendered: Any  # text, or a DocBin's columns
    errors: list[str]


class _Done(NamedTuple):
    """A record with what its pieces have given so far."""

    item: Item
    frames: list[FrameRecord]
    sentences: list[list[tuple[int, int]]]
    docs: list[Doc]


class _Piece(NamedTuple):
    done: _Done
    start: int
    text: str
    predicates: list[Supplied] | None
    parsed: Doc | None = None


def _placed(frame: FrameRecord, by: int) -> FrameRecord:
    """The frame at its offset in the whole text, with scores of two decimals as on a Doc."""
    kind, start, end, arguments, certainty, sense = frame
    placed = [
        ArgumentRecord(
            role,
            first + by,
            last + by,
            score and int(score * 100 + 0.5) / 100,
            head and (head[0] + by, head[1] + by),
        )
        for role, first, last, score, head in arguments
    ]
    certainty = certainty and int(certainty * 100 + 0.5) / 100
    return FrameRecord(kind, start + by, end + by, tuple(placed), certainty, sense)


class _Pipeline:
    def __init__(self, job: Job) -> None:
        self.job, self.nlp = job, load(job.model)
        self.labeler = labeler_of(self.nlp)
        self.labeler.kinds = job.kinds or self.labeler.kinds
        # Loaded now, so that a damaged model stops the run and is not blamed on each record.
        _ = self.labeler.srl_model
        place = [pipe for _, pipe in self.nlp.pipeline].index(self.labeler)
        self.later = self.nlp.pipe_names[place:]
        self.keep_parse = job.keep_parse or "parser" not in self.nlp.pipe_factories.values()
        self.most_strings = len(self.nlp.vocab.strings) + _KEPT_STRINGS
        self.form = TEXT_FORMATS.get(job.format)
        threadpool_limits(1)
        # All that is loaded lives as long as the process, so no collection need walk it.
        gc.freeze()

    def zone(self) -> AbstractContextManager[Any]:
        full = len(self.nlp.vocab.strings) > self.most_strings
        return self.nlp.memory_zone() if full else nullcontext()

    def _parsed(self, item: Item) -> Doc | None:
        """The parse that came with a record, if it is to be used."""
        if self.keep_parse and item.doc:
            return Doc(self.nlp.vocab).from_bytes(item.doc)
        if self.keep_parse and item.extra.get("syntax"):
            record = record_from_json({"text": item.text, "syntax": item.extra["syntax"]})
            if record.syntax and record.syntax.heads:
                return record_to_doc(record, self.nlp.vocab)
        return None

    def _pieces(self, records: Sequence[_Done]) -> Iterator[_Piece]:
        longest = min(LONGEST_PIECE, self.nlp.max_length)
        for done in records:
            item = done.item
            if item.error:
                continue
            if (parsed := self._parsed(item)) is not None:
                yield _Piece(done, 0, item.text, item.predicates, parsed)
            else:
                yield from (_Piece(done, *p) for p in pieces(item.text, item.predicates, longest))

    def _label_pieces(self, batch: Sequence[_Piece]) -> None:
        texts = [piece.text for piece in batch if piece.parsed is None]
        # Most formats need no spans on the Doc, so the labeler is asked for plain frames.
        fresh = self.nlp.pipe(texts, batch_size=len(batch), disable=self.later)
        docs = [next(fresh) if piece.parsed is None else piece.parsed for piece in batch]
        for piece, doc in zip(batch, docs, strict=True):
            if piece.predicates is not None:
                supply_predicates(doc, piece.predicates)
        for piece, doc, frames in zip(batch, docs, self.labeler.predict(docs), strict=True):
            done, by = piece.done, piece.start
            done.frames.extend([_placed(frame, by) for frame in frames])
            if self.form is None:
                done.docs.append(doc)
            elif self.form.needs_words:
                found = word_offsets(doc)
                done.sentences.extend(
                    [[(a + by, b + by) for a, b in words] for words in found] if by else found
                )

    def label(self, items: Sequence[Item]) -> list[_Done]:
        records = [_Done(item, [], [], []) for item in items]
        try:
            batch, size = [], 0
            for piece in self._pieces(records):
                batch.append(piece)
                size += len(piece.text)
                if size >= LONGEST_PIECE:
                    self._label_pieces(batch)
                    batch, size = [], 0
            if batch:
                self._label_pieces(batch)
        # Whatever one record upsets in the pipeline, the rest go on.
        except Exception as error:
            if len(items) > 1:
                return [done for item in items for done in self.label([item])]
            cause = error if isinstance(error, ValueError) else repr(error)
            return [_Done(items[0].failed(cause), [], [], [])]
        return records

    def _whole_doc(self, done: _Done) -> Doc:
        docs = done.docs or [record_to_doc(Record(done.item.text), self.nlp.vocab)]
        doc = docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False)
        write_frames(doc, done.frames, self.labeler.spans_key)
        if extra := _extra(done.item):
            doc.user_data[EXTRA] = json.dumps(extra)
        for name in self.later[1:] if done.docs else ():
            doc = self.nlp.get_pipe(name)(doc)
        return doc

    def render(self, records: Sequence[_Done], start: int) -> Any:
        if self.form is None:
            return pack([self._whole_doc(done) for done in records])
        parts = []
        for number, (item, frames, sentences, _) in enumerate(records, start + 1):
            extra = _extra(item)
            if self.job.format == "csv":
                extra = {name: extra.get(name, "") for name in self.job.fields}
            parts.append(self.form.render(Labelled(item.text, frames, extra, number, sentences)))
        return "".join(parts)


def _extra(item: Item) -> dict[str, Any]:
    return item.extra | {"error": item.error} if item.error else item.extra


_pipeline = lru_cache(maxsize=1)(_Pipeline)


def run_chunk(job: Job, chunk: Chunk) -> Result:
    """Label and render a chunk. The pipeline is loaded once in each process."""
    with _TURN:
        pipeline = _pipeline(job)
        with pipeline.zone():
            records = pipeline.label(chunk.items)
            errors = [done.item.error for done in records if done.item.error]
            return Result(chunk.start, len(records), pipeline.render(records, chunk.start), errors)
