"""Labelled corpora: one Record type, and the formats it is read from and written to."""

from .docbin import CONSTITUENTS, record_from_doc, record_to_doc
from .formats import read_records, write_records
from .framesets import read_verb_classes
from .jsonl import frames_from_json, frames_to_json, record_from_json, record_to_json
from .reading import Options
from .record import Phrase, Record, Syntax

__all__ = [
    "CONSTITUENTS",
    "Options",
    "Phrase",
    "Record",
    "Syntax",
    "frames_from_json",
    "frames_to_json",
    "read_records",
    "read_verb_classes",
    "record_from_doc",
    "record_from_json",
    "record_to_doc",
    "record_to_json",
    "write_records",
]
