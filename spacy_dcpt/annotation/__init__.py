"""Frames on a Doc: how they are stored, and the views that users read."""

from .predicates import PREDICATES_KEY, supplied_predicates, supply_predicates
from .storage import PREDICATE, SPANS_KEY, read_frames, write_frames
from .views import Argument, Frame, frames

__all__ = [
    "PREDICATE",
    "PREDICATES_KEY",
    "SPANS_KEY",
    "Argument",
    "Frame",
    "frames",
    "read_frames",
    "supplied_predicates",
    "supply_predicates",
    "write_frames",
]
