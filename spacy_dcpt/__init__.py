"""Chinese semantic role labeling for spaCy."""

from .annotation import Argument, Frame, frames
from .errors import DcptError
from .explanation import explain
from .export import render, to_hanlp, to_ltp, to_rows
from .loading import load
from .preparation import prepare

__all__ = [
    "Argument",
    "DcptError",
    "Frame",
    "explain",
    "frames",
    "load",
    "prepare",
    "render",
    "to_hanlp",
    "to_ltp",
    "to_rows",
]
