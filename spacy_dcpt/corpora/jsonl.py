"""JSON Lines: a document a line, with offsets in code points."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..records import KINDS, ArgumentRecord, FrameRecord
from .arcs import depths
from .reading import Options, lines, located
from .record import Phrase, Range, Record, Syntax
from .roles import PREDICATE, normal_role

Json = dict[str, Any]


def frames_to_json(text: str, frames: Iterable[FrameRecord]) -> list[Json]:
    """Frames as JSON, with the text of each span. What is unknown is left out."""
    items = []
    for kind, start, end, arguments, score, sense in frames:
        item: Json = {"kind": kind, "start": start, "end": end, "text": text[start:end]}
        if score is not None:
            item["score"] = round(score, 4)
        if sense is not None:
            item["sense"] = sense
        item["arguments"] = roles = []
        for role, start, end, score, head in arguments:
            argument: Json = {"role": role, "start": start, "end": end, "text": text[start:end]}
            if score is not None:
                argument["score"] = round(score, 4)
            if head is not None:
                argument["head"] = list(head)
            roles.append(argument)
        items.append(item)
    return items


def _objects(items: Any, name: str) -> list[Json]:
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValueError(f'"{name}" must be a list of objects')
    return items


def _range(text: str, start: Any, end: Any) -> Range:
    if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
        raise ValueError(
            f"start {start!r} and end {end!r} are no span of a text of {len(text)} characters"
        )
    return start, end


def _span(text: str, item: Json) -> tuple[int, int, float | None]:
    start, end = _range(text, item.get("start"), item.get("end"))
    covered, score = text[start:end], item.get("score")
    if item.get("text", covered) != covered:
        raise ValueError(
            f"characters {start}-{end} are {covered!r}, not {item['text']!r}: "
            "offsets count code points, and the end is exclusive"
        )
    if covered.isspace():
        raise ValueError(f"characters {start}-{end} are blank, so they can have no role")
    if score is not None and not (type(score) in (int, float) and 0 <= score <= 1):
        raise ValueError(f"the score {score!r} is no number from 0 to 1")
    return start, end, score


def _argument(text: str, item: Json) -> ArgumentRecord:
    role, head = item.get("role"), item.get("head")
    if not (role and isinstance(role, str)) or (role := normal_role(role)) == PREDICATE:
        raise ValueError(f'an argument needs a "role" such as ARG0, not {role!r}')
    if head is not None:
        if not isinstance(head, list) or len(head) != 2:
            raise ValueError(f'"head" must be [start, end], not {head!r}')
        head = _range(text, *head)
    return ArgumentRecord(role, *_span(text, item), head)


def frames_from_json(text: str, items: Any) -> tuple[FrameRecord, ...]:
    """Checked frames in text order. A fault raises ValueError with its cause."""
    frames: dict[Range, FrameRecord] = {}
    for item in _objects(items, "frames"):
        start, end, score = _span(text, item)
        kind, sense = item.get("kind"), item.get("sense")
        if kind not in KINDS:
            raise ValueError(f'a frame\'s "kind" is {" or ".join(KINDS)}, not {kind!r}')
        if not isinstance(sense, str | None):
            raise ValueError(f'"sense" must be a string, not {sense!r}')
        if (start, end) in frames:
            raise ValueError(f"the predicate at {start}-{end} has two frames")
        arguments = [_argument(text, a) for a in _objects(item.get("arguments", []), "arguments")]
        arguments.sort(key=lambda argument: argument.start)
        frames[start, end] = FrameRecord(kind, start, end, tuple(arguments), score, sense)
    return tuple(frames[place] for place in sorted(frames))


def _syntax(text: str, item: Any) -> Syntax:
    match item:
        case {"tokens": [*spans]} if all(isinstance(s, list) and len(s) == 2 for s in spans):
            tokens = tuple(_range(text, *span) for span in spans)
        case _:
            raise ValueError('"syntax" needs "tokens", a list of [start, end]')
    edges = pairwise([*tokens, (len(text), 0)])
    if not tokens or tokens[0][0] or any(a > b or text[a:b] not in " " for (_, a), (b, _) in edges):
        raise ValueError("the tokens must cover the text in order, with at most one space between")
    layers: Json = {}
    for name, kind in (("sentence_starts", int), ("tags", str), ("heads", int), ("relations", str)):
        values = item.get(name, [])
        if not isinstance(values, list) or any(type(value) is not kind for value in values):
            raise ValueError(f'"{name}" must be a list of {kind.__name__}')
        if values and name != "sentence_starts" and len(values) != len(tokens):
            raise ValueError(f'"{name}" has {len(values)} values for {len(tokens)} tokens')
        if values:
            layers[name] = tuple(values)
    phrases = []
    for phrase in item["phrases"] if isinstance(item.get("phrases"), list) else ():
        match phrase:
            case [str(label), int(start), int(end)] if 0 <= start < end <= len(tokens):
                phrases.append(Phrase(label, start, end))
            case _:
                raise ValueError(f"the phrase {phrase!r} is no [label, first token, end token]")
    syntax = Syntax(tokens, phrases=tuple(phrases), **layers)
    if syntax.sentence_starts[0] or any(start >= end for start, end in syntax.sentences):
        raise ValueError('"sentence_starts" must be rising token numbers, starting with 0')
    if bool(syntax.heads) != bool(syntax.relations):
        raise ValueError('"heads" and "relations" come together')
    if any(not a <= head < b for a, b in syntax.sentences for head in syntax.heads[a:b]):
        raise ValueError('"heads" count the document\'s tokens from 0, and stay in their sentence')
    depths(syntax.heads)
    return syntax


def record_from_json(item: Any) -> Record:
    if not isinstance(item, dict) or not isinstance(item.get("text"), str):
        raise ValueError('a record is an object with a "text" string')
    extra = dict(item)
    text, frames, syntax = extra.pop("text"), extra.pop("frames", []), extra.pop("syntax", None)
    try:
        (text + json.dumps(extra, ensure_ascii=False) if extra else text).encode()
    except UnicodeEncodeError as error:
        raise ValueError(
            f"{error.object[error.start]!r} is half of a character (a lone surrogate)"
        ) from None
    frames = frames_from_json(text, frames)
    return Record(text, frames, extra, None if syntax is None else _syntax(text, syntax))


def record_to_json(record: Record) -> Json:
    frames = frames_to_json(record.text, record.frames)
    item = {**record.extra, "text": record.text, "frames": frames}
    if record.syntax:
        layers = ((layer.name, getattr(record.syntax, layer.name)) for layer in fields(Syntax))
        item["syntax"] = {name: values for name, values in layers if values}
    return item


def read(path: Path, options: Options) -> Iterator[Record]:
    for number, line in lines(path, options.encoding):
        if line:
            with located(path, number):
                try:
                    item = json.loads(line)
                except json.JSONDecodeError as error:
                    raise ValueError(
                        f"not JSON at column {error.colno} ({error.msg}): "
                        "each line must hold one whole record"
                    ) from None
                record = record_from_json(item)
            yield record


def write(records: Iterable[Record], path: Path, losses: Counter[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for record in records:
            print(json.dumps(record_to_json(record), ensure_ascii=False), file=stream)
