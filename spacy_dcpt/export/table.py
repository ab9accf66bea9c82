"""Frames for the terminal."""

import re
from functools import lru_cache

from ..records import FrameRecord
from .labelled import Format, Labelled, field_text, frame_name

# Controls move the cursor or start escape sequences; direction marks reorder the line.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with its control characters spelled out, as in a Python string."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


@lru_cache(maxsize=4096)
def _width(text: str) -> int:
    from wcwidth import wcswidth

    return wcswidth(text)


def _lines(text: str, frames: list[FrameRecord]) -> list[str]:
    # The argument comes last, so that a long one cannot push the other columns out of line.
    names = [printable(frame_name(text, frame)) for frame in frames]
    width = max(4, *map(_width, names))
    role_width = max([8, *(len(each.role) for frame in frames for each in frame.arguments)])
    lines = []
    for name, frame in zip(names, frames, strict=True):
        lead = f"  {name}{' ' * (width - _width(name))}  {frame.kind:7}"
        if not frame.arguments:
            lines.append(lead.rstrip())
        for role, start, end, score, _ in frame.arguments:
            shown = "    " if score is None else f"{score:.2f}"
            lines.append(f"{lead}  {printable(f'{role:{role_width}}  {shown}  {text[start:end]}')}")
            lead = " " * (width + 11)
    return lines


def _render(labelled: Labelled) -> str:
    text, lines = labelled.text, []
    fields = (f" {name}={field_text(value)}" for name, value in labelled.extra.items())
    lead = f"[{labelled.number}{''.join(fields)}] "
    for start, end, frames in labelled.passages():
        lines.append(printable(lead + text[start:end]))
        lines += _lines(text, frames) if frames else ["  (no predicates)"]
        lead = ""
    return "\n".join(lines or [printable(lead) + "(blank)"]) + "\n\n"


TABLE = Format(".txt", _render)
