"""Labelling a Doc again, to find the rows that its SVMs saw for one argument."""

import numpy as np
from spacy.tokens import Span

from ..annotation import PREDICATE
from ..annotation.storage import Entry, decode
from ..compiled import Array
from ..errors import DcptError
from ..export import Labelled
from ..labelling import start_walk
from ..model import Model
from ..records import SUPPORT, ArgumentRecord, FrameRecord
from ..walk import Arguments, Walk
from .decision import take_apart
from .naming import Names
from .report import Explanation


class _Replay(Walk):
    """Keeps the rows of one predicate, by stage. Under `result` are those that became arguments."""

    def __init__(self, walk: Walk, predicate: int) -> None:
        super().__init__(walk.model, walk.batch, walk.given, walk.kinds)
        self.predicate = predicate
        self.rows: dict[str, Array] = {}

    def _keep(self, stage: str, rows: Array) -> None:
        own = rows.compress(self.syntax.words["start"][rows["p"]] == self.predicate)
        if len(own):
            self.rows[stage] = own

    def margins(self, stage: str, rows: Array) -> Array:
        if stage in ("support", "identify"):
            self._keep(stage, rows)
        return super().margins(stage, rows)

    def decode(self, found: Arguments) -> Arguments:
        found = super().decode(found)
        self._keep("result", found.spans)
        return found


def _found_again(frames: list[FrameRecord], entry: Entry) -> tuple[FrameRecord, ArgumentRecord]:
    wanted = entry.argument
    for frame in frames:
        for argument in frame.arguments if (frame.start, frame.end) == entry.predicate else ():
            # A stored score has two decimals, and a corpus's argument has none.
            if argument[:3] == wanted[:3] and (
                wanted.score is None or abs(wanted.score - (argument.score or 0)) < 0.01
            ):
                return frame, argument
    raise DcptError(
        f"This pipeline does not give the {wanted.role} at characters {wanted.start}-{wanted.end} "
        "as it is stored: another model labelled it, or the Doc has changed. Label the text again."
    )


def explain_span(model: Model, span: Span, top: int) -> Explanation:
    entry = decode(span) if isinstance(span, Span) else None
    if entry is None or entry.argument.role == PREDICATE:
        raise DcptError(
            f"{span!r} is no argument. Give one of a frame's arguments, or its support."
        )
    if top < 1:
        raise DcptError(f"top is {top}. Give 1 or more.")
    walk = _Replay(start_walk(model, [span.doc]), entry.predicate[0])
    frame, argument = _found_again(next(walk.frames()), entry)
    text, words, rows = span.doc.text, walk.syntax.words, walk.rows
    # By stage: the row, the SVM's classes and the one to explain.
    asked: dict[str, tuple[Array, tuple[str, ...], str]]
    if argument.role == SUPPORT:
        verbs = rows["support"]
        row = verbs[verbs["h"] == words["support"][verbs["p"]]]
        asked = {"support": (row, ("",), "")}
    else:
        place = [each for each in frame.arguments if each.role != SUPPORT].index(argument)
        row, heads = rows["result"][place : place + 1], rows["identify"]
        # Identification saw the candidate before its span's edges were chosen.
        head = heads[np.flatnonzero((heads["h"] == row["h"]) & (heads["node"] == row["node"]))[:1]]
        asked = {"identify": (head, ("",), ""), "classify": (row, model.roles, argument.role)}
    scheme = (*model.tags, *model.relations, *walk.batch.tags, *walk.batch.relations)
    names = Names(text, walk.syntax, row[0], (*scheme, *model.verb_classes.values()))
    decisions = {
        stage: take_apart(model.classifiers[stage], walk.syntax, own, names, classes, chosen)
        for stage, (own, classes, chosen) in asked.items()
    }
    sentence = next(each[:2] for each in Labelled(text, [frame]).passages() if each[2])
    return Explanation(text, sentence, frame, argument, decisions, model.spec, top)
