"""Frames for people and for other programs: the command's formats, and the same in Python."""

from .coloured import HTML, render
from .labelled import Format, Labelled, word_offsets
from .page import Page
from .rows import CSV, to_rows
from .shapes import HANLP, LTP, to_hanlp, to_ltp
from .table import TABLE

FORMATS: dict[str, Format] = {"table": TABLE, "csv": CSV, "html": HTML, "hanlp": HANLP, "ltp": LTP}

__all__ = [
    "FORMATS",
    "Format",
    "Labelled",
    "Page",
    "render",
    "to_hanlp",
    "to_ltp",
    "to_rows",
    "word_offsets",
]
