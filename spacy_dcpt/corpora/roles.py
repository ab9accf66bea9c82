"""One spelling for each role, and the pieces of a split argument."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..records import SUPPORT, ArgumentRecord

PREDICATE = "V"
CONTINUED = "C-"
MODIFIERS = frozenset(
    "TMP LOC MNR EXT NEG MOD ADV PRP CND BNF DIR TPC DIS FRQ DGR ASP CAU PNC".split()  # noqa: SIM905
)
_ROLE = re.compile(r"((?:[CR]-)*)(?:A(?:RG)?(\d|M)\b|(SUP)(?:-.*)?|(?:REL|V|PRED)$)?(.*)")


@lru_cache(maxsize=1024)
def normal_role(label: str) -> str:
    """`A0` as `ARG0`, `TMP` and `AM-TMP` as `ARGM-TMP`, `rel` as `V`. Others stay as they are."""
    match = _ROLE.fullmatch(label.upper())
    if match is None:
        return label
    prefix, number, support, rest = match.groups()
    if number:
        return f"{prefix}ARG{number}{rest}"
    if support and not rest:
        return prefix + SUPPORT
    if rest in MODIFIERS:
        return f"{prefix}ARGM-{rest}"
    return label if rest or label.upper() == prefix else prefix + PREDICATE


def short_role(role: str) -> str:
    """The CoNLL spelling: `A0`, `AM-TMP`."""
    return re.sub(r"\bARG(?=[\dM]\b)", "A", role)


def join_pieces(arguments: Iterable[ArgumentRecord]) -> list[list[ArgumentRecord]]:
    """Each argument as its pieces. A `C-X` with no `X` before it starts an `X`."""
    joined: list[list[ArgumentRecord]] = []
    last: dict[str, list[ArgumentRecord]] = {}
    for piece in sorted(arguments, key=lambda argument: argument.start):
        role = piece.role.removeprefix(CONTINUED)
        if role == piece.role:
            last[role] = [piece]
        elif role in last:
            last[role].append(piece)
            continue
        else:
            last[role] = [piece._replace(role=role)]
        joined.append(last[role])
    return joined
