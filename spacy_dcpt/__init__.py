"""Chinese semantic role labeling for spaCy."""

from .annotation import Argument, Frame, frames

__all__ = ["Argument", "Frame", "frames"]
