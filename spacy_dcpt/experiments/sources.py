"""A corpus's splits, each with one kind of parse, read and parsed once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotation import supply_predicates
from ..base import DEFAULT_BASE, load_base
from ..corpora import Options, Record, read_records, record_from_doc, record_to_doc
from ..corpora.brackets import replace_brackets
from ..errors import InputError
from ..preparation import prepare
from ..records import FrameRecord

GOLD, AUTOMATIC, CONLL = "gold", "automatic", "conll09"


@dataclass(frozen=True)
class Split:
    """Gold records, and for each a parsed Doc that has its predicates supplied."""

    gold: Sequence[Record]
    docs: Sequence[Doc]
    # Whether the Docs have the corpus's own tokens, or were made from its text.
    own_tokens: bool

    @cached_property
    def parses(self) -> list[Record]:
        return [record_from_doc(doc) for doc in self.docs]

    def frames(self, kinds: Sequence[str]) -> list[tuple[FrameRecord, ...]]:
        return [tuple(f for f in record.frames if f.kind in kinds) for record in self.gold]


def has_trees(records: Iterable[Record]) -> bool:
    return all(record.syntax and record.syntax.heads for record in records)


@cache
def _parser(base: str) -> Language:
    return prepare(load_base(base))


def make_split(records: Sequence[Record], base: str | None) -> Split:
    """With the parses of the pipeline `base`, or without one, with the records' own."""
    if base:
        docs = list(_parser(base).pipe((record.text for record in records), batch_size=256))
    else:
        vocab = Vocab()
        docs = [record_to_doc(replace(record, frames=()), vocab) for record in records]
    for doc, record in zip(docs, records, strict=True):
        supply_predicates(doc, [(frame.start, frame.end, frame.kind) for frame in record.frames])
    return Split(records, docs, not base)


@dataclass(frozen=True)
class Corpora:
    """Where the data are. `corpus` has the folders train, dev and test, or else is a treebank."""

    corpus: Path
    format: str = "notation"
    pointers: tuple[Path, ...] = ()
    brackets: Path | None = None
    frames: Path | None = None
    encoding: str = "utf-8"
    skip_bad_pointers: bool = False
    conll09: tuple[Path, Path] | None = None  # to train on, and to test on
    base: str = DEFAULT_BASE


class Sources:
    def __init__(self, corpora: Corpora, report: Callable[[str], None]) -> None:
        self.corpora, self.report = corpora, report
        self.splits: dict[tuple[str, str], Split] = {}
        # All is read now, so that a faulty file stops the run before any training.
        records = {name: self._main(name) for name in ("train", "dev", "test")}
        for name, found in records.items():
            if corpora.brackets:
                parsed = list(replace_brackets(found, corpora.brackets, corpora.encoding))
                self.splits[AUTOMATIC, name] = make_split(parsed, None)
            if all(map(has_trees, records.values())):
                self.splits[GOLD, name] = make_split(found, None)
        for name, path in zip(("train", "test"), corpora.conll09 or (), strict=False):
            found = self._read(path, "conll09", Options(predicted=True), name)
            self.splits[CONLL, name] = make_split(found, None)
        if not corpora.brackets:
            for name, found in records.items():
                report(f"Parsing the {len(found):,} documents of the {name} split")
                self.splits[AUTOMATIC, name] = make_split(found, corpora.base)

    def _read(self, path: Path, format: str, options: Options, name: str) -> list[Record]:
        records = list(read_records(path, format, options))
        if not any(record.frames for record in records):
            raise InputError(path, None, f"there is no labelled predicate for the {name} split")
        for loss, count in (+options.losses).items():
            self.report(f"Note: {name}: {loss}: {count}")
        return records

    def _main(self, name: str) -> list[Record]:
        corpora = self.corpora
        if corpora.format != "ctb":
            return self._read(
                corpora.corpus / name, corpora.format, Options(corpora.encoding), name
            )
        options = Options(
            corpora.encoding, corpora.pointers, name, skip_bad_pointers=corpora.skip_bad_pointers
        )
        return self._read(corpora.corpus, "ctb", options, name)

    def stand_in(self, parses: str) -> str:
        """The parses to use for those asked for: without CoNLL-2009, the main corpus serves."""
        return AUTOMATIC if parses == CONLL and not self.corpora.conll09 else parses
