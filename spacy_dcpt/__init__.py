"""Chinese semantic role labeling for spaCy."""

from .annotation import Argument, Frame, frames
from .errors import DcptError
from .loading import load
from .preparation import prepare

__all__ = ["Argument", "DcptError", "Frame", "frames", "load", "prepare"]
