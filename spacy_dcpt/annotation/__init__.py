"""Frames on a Doc: how they are stored, and the views that users read."""

from .storage import PREDICATE, SPANS_KEY, read_frames, write_frames
from .views import Argument, Frame, frames

__all__ = ["PREDICATE", "SPANS_KEY", "Argument", "Frame", "frames", "read_frames", "write_frames"]
