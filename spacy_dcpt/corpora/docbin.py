"""Records as spaCy Docs, and files of them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.attrs import DEP, HEAD, IDX, LENGTH, SENT_START, TAG
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from ..annotation import SPANS_KEY, read_frames, write_frames
from ..errors import InputError
from .reading import Options, located
from .record import Phrase, Record, Syntax

CONSTITUENTS = "constituents"
EXTRA = "dcpt_extra"


def record_to_doc(record: Record, vocab: Vocab, spans_key: str = SPANS_KEY) -> Doc:
    """A Doc with exactly the record's text. Without tokens, each character is one."""
    text, syntax = record.text, record.syntax
    # Explicit spaces tell spaCy's corpus reader that it may tokenise the text itself.
    if syntax is None:
        doc = Doc(vocab, words=list(text), spaces=[False] * len(text))
    else:
        following = [start for start, _ in syntax.tokens[1:]] + [len(text)]
        starts = set(syntax.sentence_starts)
        doc = Doc(
            vocab,
            words=[text[start:end] for start, end in syntax.tokens],
            spaces=[end < start for (_, end), start in zip(syntax.tokens, following, strict=True)],
            tags=list(syntax.tags) or None,
            heads=list(syntax.heads) or None,
            deps=list(syntax.relations) or None,
            sent_starts=None if syntax.heads else [i in starts for i in range(len(following))],
        )
        if syntax.phrases:
            doc.spans[CONSTITUENTS] = [Span(doc, a, b, label) for label, a, b in syntax.phrases]
    write_frames(doc, record.frames, spans_key)
    if record.extra:
        doc.user_data[EXTRA] = json.dumps(record.extra)
    return doc


def _syntax(doc: Doc, text: str) -> Syntax | None:
    columns = doc.to_array([IDX, LENGTH, SENT_START, HEAD, TAG, DEP]).T
    starts, lengths, opens, offsets = columns[:4].view("int64").tolist()
    tags, relations = columns[4:].tolist()
    if len(doc) == len(text) and not any(opens[1:] + tags + relations):
        return None
    strings, parsed = doc.vocab.strings, any(relations)
    return Syntax(
        tuple((start, start + length) for start, length in zip(starts, lengths, strict=True)),
        tuple(token for token, flag in enumerate(opens) if flag == 1 or token == 0),
        tuple(strings[tag] for tag in tags) if any(tags) else (),
        tuple(token + offset for token, offset in enumerate(offsets)) if parsed else (),
        tuple(strings[relation] for relation in relations) if parsed else (),
        tuple(Phrase(s.label_, s.start, s.end) for s in doc.spans.get(CONSTITUENTS, ())),
    )


def record_from_doc(doc: Doc, spans_key: str = SPANS_KEY) -> Record:
    text, extra = doc.text, json.loads(doc.user_data.get(EXTRA, "{}"))
    return Record(text, tuple(read_frames(doc, spans_key)), extra, _syntax(doc, text))


def read(path: Path, options: Options) -> Iterator[Record]:
    try:
        docs = DocBin().from_disk(path)
    except (ValueError, KeyError, TypeError):
        raise InputError(path, None, "this is no DocBin, or it is damaged") from None
    with located(path, None):
        for doc in docs.get_docs(Vocab()):
            yield record_from_doc(doc)


def write(records: Iterable[Record], path: Path, losses: Counter[str]) -> None:
    docs, vocab = DocBin(["TAG", "HEAD", "DEP", "SENT_START"], store_user_data=True), Vocab()
    for record in records:
        docs.add(record_to_doc(record, vocab))
    docs.to_disk(path)
