"""Frames as plain data, apart from any Doc. Offsets are code points, end exclusive."""

from typing import NamedTuple

VERBAL, NOMINAL = "verbal", "nominal"
KINDS = (VERBAL, NOMINAL)
SUPPORT = "Sup"


# Named tuples, because one is built for every role on the hot path, where a frozen dataclass
# costs three times as much.
class ArgumentRecord(NamedTuple):
    """A role's span. The support verb has the role `Sup`; `C-X` continues the last `X`."""

    role: str
    start: int
    end: int
    score: float | None = None
    head: tuple[int, int] | None = None


class FrameRecord(NamedTuple):
    """A predicate and its arguments, in text order."""

    kind: str
    start: int
    end: int
    arguments: tuple[ArgumentRecord, ...] = ()
    score: float | None = None
    sense: str | None = None
