"""The output shapes of HanLP 2.1 and LTP 4.2, which count words from 0 within a sentence."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc

from ..annotation import SPANS_KEY
from .labelled import Format, Labelled

# Text, role, first word, and the word after the last.
_Part = tuple[str, str, int, int]
_PREDICATE = "PRED"


def _split_words(labelled: Labelled) -> tuple[list[int], list[int], list[int]]:
    """The words' starts and ends, split at any span's edge, and each sentence's first word."""
    edges = {edge for frame in labelled.frames for edge in (frame.start, frame.end)}
    for frame in labelled.frames:
        edges.update(edge for each in frame.arguments for edge in (each.start, each.end))
    cuts = sorted(edges, reverse=True)
    starts: list[int] = []
    ends, firsts = [], []
    assert labelled.sentences is not None, "this format needs_words"
    for sentence in labelled.sentences:
        firsts.append(len(starts))
        for start, end in sentence:
            starts.append(start)
            while cuts and cuts[-1] < end:
                if (cut := cuts.pop()) > start:
                    ends.append(cut)
                    starts.append(cut)
            ends.append(end)
    return starts, ends, firsts


def _sentences(labelled: Labelled) -> Iterator[tuple[list[str], list[list[_Part]]]]:
    """Each sentence's words and frames. A frame is its predicate and then its arguments."""
    text, (starts, ends, firsts) = labelled.text, _split_words(labelled)
    frames, crossed = [], set()
    for frame in labelled.frames:
        parts = [
            (text[start:end], role, bisect_right(ends, start), bisect_left(starts, end))
            for role, start, end, _, _ in (
                (_PREDICATE, frame.start, frame.end, None, None),
                *frame.arguments,
            )
        ]
        frames.append(parts)
        # A frame that crosses the parser's sentence boundary joins the two sentences.
        _, _, lows, highs = zip(*parts, strict=True)
        crossed.update(firsts[bisect_right(firsts, min(lows)) : bisect_left(firsts, max(highs))])
    words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    places = [parts[0][2] for parts in frames]
    for first, after in pairwise([*(each for each in firsts if each not in crossed), len(words)]):
        own = frames[bisect_left(places, first) : bisect_left(places, after)]
        if first:
            own = [[(t, role, i - first, j - first) for t, role, i, j in parts] for parts in own]
        yield words[first:after], own


def _hanlp(labelled: Labelled) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {"tok/fine": [], "srl": []}
    for words, frames in _sentences(labelled):
        found["tok/fine"].append(words)
        found["srl"].append([sorted(parts, key=lambda part: part[2]) for parts in frames])
    return found


class LtpOutput(dict[str, list[Any]]):
    """Read by key or by attribute, as LTP's own output is."""

    cws = property(lambda self: self["cws"])
    srl = property(lambda self: self["srl"])


def _ltp_frame(parts: list[_Part]) -> dict[str, Any]:
    (predicate, _, index, _), *rest = parts
    arguments = [
        (role if "ARGM" in role else role.replace("ARG", "A"), text, first, after - 1)
        for text, role, first, after in rest
    ]
    return {"index": index, "predicate": predicate, "arguments": arguments}


def _ltp(labelled: Labelled) -> LtpOutput:
    found = LtpOutput(cws=[], srl=[])
    for words, frames in _sentences(labelled):
        found.cws.append(words)
        found.srl.append(list(map(_ltp_frame, frames)))
    return found


def to_hanlp(doc: Doc, key: str = SPANS_KEY) -> dict[str, list[Any]]:
    """The words (`tok/fine`) and frames (`srl`) of each sentence. Ends are exclusive."""
    return _hanlp(Labelled.from_doc(doc, words=True, key=key))


def to_ltp(doc: Doc, key: str = SPANS_KEY) -> LtpOutput:
    """The words (`cws`) and frames (`srl`) of each sentence. Ends are inclusive."""
    return _ltp(Labelled.from_doc(doc, words=True, key=key))


_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode


def _line(shape: Callable[[Labelled], dict[str, Any]], labelled: Labelled) -> str:
    return _encode({**labelled.extra, "text": labelled.text, **shape(labelled)}) + "\n"


HANLP = Format(".jsonl", partial(_line, _hanlp), needs_words=True)
LTP = Format(".jsonl", partial(_line, _ltp), needs_words=True)
