"""The notation of assets/GUIDELINES.md: a sentence, then a line for each predicate."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from ..records import NOMINAL, SUPPORT, VERBAL, ArgumentRecord, FrameRecord
from .reading import Options, blocks, located
from .record import Range, Record

_KINDS = {"V": VERBAL, "N": NOMINAL}
_MODIFIERS = "TMP LOC MNR EXT NEG MOD ADV PRP CND BNF DIR TPC DIS"
_ROLES = {
    **{str(number): f"ARG{number}" for number in range(4)},
    **{name: f"ARGM-{name}" for name in _MODIFIERS.split()},
    SUPPORT: SUPPORT,
}
_PREDICATE_LINE = re.compile(rf"[VN] [^\s|]+\|({'|'.join(_ROLES)}) ")
_NUMBERED = re.compile(r"(.+)#(\d+)")


def _matches(text: str, parts: list[str]) -> Iterator[Range]:
    """From each place where the first part stands, the shortest stretch that has them all."""
    start = text.find(parts[0])
    while start >= 0:
        end = start
        for part in parts:
            found = text.find(part, end)
            if found < 0:
                return
            end = found + len(part)
        yield start, end
        start = text.find(parts[0], start + 1)


def _places(text: str, piece: str) -> list[Range]:
    numbered = _NUMBERED.fullmatch(piece)
    body = numbered[1] if numbered else piece
    places = list(_matches(text, [body] if body in text else body.split("…"))) if body else []
    if numbered:
        places = [place for nth, place in enumerate(places, 1) if nth == int(numbered[2])]
    if not places:
        raise ValueError(f"{piece!r} is not in the sentence")
    return places


def _frame(text: str, line: str) -> FrameRecord:
    (letter, _, word), *fields = (field.partition(" ") for field in line.split("|"))
    if letter not in _KINDS:
        raise ValueError("a predicate line starts with 'V ' or 'N ', and a blank line ends a block")
    (start, end), *others = _places(text, word)
    if others:
        raise ValueError(f"{word} occurs {len(others) + 1} times: name one, as in {word}#1")
    wanted = []
    for name, _, piece in fields:
        if name not in _ROLES or (name == SUPPORT and _KINDS[letter] == VERBAL):
            raise ValueError(f"{name!r} is no role of a {_KINDS[letter]} predicate")
        wanted.append((_ROLES[name], piece, _places(text, piece)))
    # The least ambiguous pieces choose first, and leave the others what remains.
    wanted.sort(key=lambda item: (len(item[2]), -len(item[1])))
    taken = [ArgumentRecord(letter, start, end)]
    for role, piece, places in wanted:
        places.sort(key=lambda place: max(start - place[1], place[0] - end))
        for left, right in places:
            if not any(left < other.end and other.start < right for other in taken):
                taken.append(ArgumentRecord(role, left, right))
                break
        else:
            raise ValueError(f"{piece!r} overlaps the predicate or another argument")
    arguments = sorted(taken[1:], key=lambda argument: argument.start)
    return FrameRecord(_KINDS[letter], start, end, tuple(arguments))


def read(path: Path, options: Options) -> Iterator[Record]:
    for (first, text), *rest in blocks(path, options.encoding):
        if _PREDICATE_LINE.match(text):
            raise InputError(path, first, "a predicate line must follow its sentence, with no gap")
        frames: dict[int, FrameRecord] = {}
        for number, line in rest:
            with located(path, number):
                frame = _frame(text, line)
                if frame.start in frames:
                    raise ValueError(f"{text[frame.start : frame.end]} is listed twice")
                frames[frame.start] = frame
        yield Record(text, tuple(frames[start] for start in sorted(frames)))
