"""An input record, ready to be labelled."""

import json
import re
from typing import Any, NamedTuple

from ..annotation.predicates import Supplied
from ..corpora import frames_from_json
from ..errors import InputError
from ..records import VERBAL


class Item(NamedTuple):
    source: str
    line: int
    text: str
    extra: dict[str, Any]  # the fields that pass through
    predicates: list[Supplied] | None = None
    doc: bytes | None = None  # a Doc whose tokens and parse are to be kept
    error: str | None = None

    def failed(self, cause: object) -> "Item":
        return self._replace(error=str(InputError(self.source, self.line, str(cause))))


def _predicates(text: str, frames: Any) -> list[Supplied]:
    if not isinstance(frames, list) or not all(isinstance(frame, dict) for frame in frames):
        raise ValueError('--given-predicates needs "frames", a list of objects with start and end')
    kept = ("start", "end", "text")
    frames_from_json(
        text,
        [{k: f[k] for k in kept if k in f} | {"kind": f.get("kind") or VERBAL} for f in frames],
    )
    return [(frame["start"], frame["end"], frame.get("kind") or None) for frame in frames]


def _lone_surrogate(fields: dict[str, Any]) -> str | None:
    found = re.search("[\\ud800-\\udfff]", json.dumps(fields, ensure_ascii=False))
    return found[0] if found else None


def item_from_fields(
    source: str, line: int, fields: dict[str, Any], column: str, given: bool = False
) -> Item:
    """The record whose text is `fields[column]`. If it is bad, it keeps what fields it can."""
    item = Item(source, line, "", {})
    if half := _lone_surrogate(fields):
        whole = {k: v for k, v in fields.items() if k != column and not _lone_surrogate({k: v})}
        cause = f"{half!r} is half of a character (a lone surrogate)"
        return item._replace(extra=_passed(whole)).failed(cause)
    text = fields.get(column)
    if not isinstance(text, str):
        return item._replace(extra=_passed(fields)).failed(
            f'"{column}" is {text!r:.40}, not a string'
            if column in fields
            else f'there is no "{column}". Name the field that holds the text with --column'
        )
    item = Item(source, line, text, _passed({k: v for k, v in fields.items() if k != column}))
    try:
        return item._replace(predicates=_predicates(text, fields.get("frames"))) if given else item
    except ValueError as error:
        return item.failed(error)


def _passed(fields: dict[str, Any]) -> dict[str, Any]:
    """Earlier frames give way to ours. Other fields step aside from the names we write."""
    passed = {}
    for name, value in fields.items():
        if name == "frames" and isinstance(value, list) and all(type(v) is dict for v in value):
            continue
        if name in ("text", "frames", "error"):
            while name in fields:
                name = f"input_{name}"
        passed[name] = value
    return passed
