"""Running the tables. Each distinct system is trained once, however many rows show it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..compiled import Array
from ..corpora import Options, Record, read_verb_classes
from ..features.sun2010 import NAMES
from ..judges import Classifier
from ..labelling import label
from ..model import Model
from ..model_file import bundled
from ..records import VERBAL
from ..scoring import f1, shuffle_test, tally
from ..spec import read_system
from ..training import train
from . import analyses
from .analyses import Layout
from .sources import AUTOMATIC, GOLD, Corpora, Sources
from .tables import HEADS_AT_AN_EDGE, PRUNINGS, RANKINGS, ROLES, SUN, TABLES, Row, Table

# A system's name, the kinds of predicate that it learns, and the parses that it reads.
_Setting = tuple[str, tuple[str, ...], str]
Result = dict[str, Any]


class Experiments:
    def __init__(self, corpora: Corpora, systems: Path, report: Callable[[str], None]) -> None:
        overrides = {}
        if corpora.frames:
            options = Options(corpora.encoding)
            read_verb_classes(corpora.frames, options)
            for loss in options.losses:
                report(f"Note: {loss}")
            overrides = {"frame_files": str(corpora.frames), "frame_encoding": corpora.encoding}
        names = {row.system for table in TABLES for row in table.rows if row.system}
        self.specs = {name: read_system(systems / f"{name}.cfg", overrides) for name in names}
        self.sources, self.report = Sources(corpora, report), report
        # Only the finding of support verbs and senses reads it.
        self.lexicon = bundled().lexicon
        self.models: dict[_Setting, Model] = {}
        self.role_classifiers: dict[_Setting, tuple[Layout, Classifier]] = {}

    def _lack(self, setting: _Setting, measure: str = "") -> str | None:
        """What the corpus would need for this setting, if anything."""
        system, kinds, parses = setting
        splits = [split for (of, _), split in self.sources.splits.items() if of == parses]
        if not splits:
            return "gold trees"
        syntax = splits[0].gold[0].syntax
        if (
            parses == GOLD
            and self.specs[system].match == "span"
            and not (syntax and syntax.phrases)
        ):
            return "gold brackets"
        frames = [[frame for each in split.frames(kinds) for frame in each] for split in splits]
        if not all(any(frame.arguments for frame in each) for each in frames):
            return f"{' or '.join(kinds)} predicates"
        if measure == "conll09" and not any(frame.sense for frame in frames[0]):
            return "senses"
        return None

    def _layout(
        self, setting: _Setting, split: str = "train", like: Layout | None = None
    ) -> Layout:
        system, kinds, parses = setting
        spec = self.specs[system].model_copy(update={"kinds": kinds})
        return Layout(spec, self.sources.splits[parses, split], self.lexicon, like)

    def _model(self, setting: _Setting) -> Model:
        if setting not in self.models:
            system, kinds, parses = setting
            began, split = time.process_time(), self.sources.splits[parses, "train"]
            spec = self.specs[system].model_copy(update={"kinds": kinds})
            frames = [record.frames for record in split.gold]
            self.models[setting] = train(spec, split.docs, frames, self.lexicon)
            self.report(
                f"Trained {system} on {parses} parses in {time.process_time() - began:.0f} s"
            )
        return self.models[setting]

    def _counts(self, setting: _Setting, row: Row, name: str) -> tuple[Array, str]:
        """A row's counts for each document of the split `name`, and the measure behind them."""
        if row.task == ROLES:
            if setting not in self.role_classifiers:
                layout = self._layout(setting)
                self.role_classifiers[setting] = layout, analyses.fit_roles(layout)
            layout, classifier = self.role_classifiers[setting]
            return analyses.role_counts(classifier, self._layout(setting, name, layout)), "accuracy"
        model, split, measure = (
            self._model(setting),
            self.sources.splits[setting[2], name],
            row.measure,
        )
        # Segments widen a head over a treebank's tree. A phrase needs no widening, and on raw text
        # the system's own spans are its segments, trimmed as such corpora trim theirs.
        if measure == "segments" and (model.spec.match == "span" or not split.own_tokens):
            measure = "exact"

        def with_frames(records: Any, frames: Any) -> Iterator[Record]:
            return (replace(r, frames=tuple(f)) for r, f in zip(records, frames, strict=True))

        wanted = with_frames(split.gold, split.frames(model.spec.kinds))
        found = with_frames(split.parses, list(label(model, split.docs)))
        return tally(wanted, found, measure)[row.task], measure

    def table(self, table: Table) -> Result:
        rows: list[Result] = []
        counts: dict[int, Array] = {}
        for number, row in enumerate(table.rows, 1):
            result: Result = {"row": number, "label": row.label, "system": row.system}
            rows.append(result)
            result["paper"] = dict(zip("prf"[3 - len(row.paper) :], row.paper, strict=True))
            if not row.system:
                continue
            setting = (row.system, table.kinds, self.sources.stand_in(row.parses))
            if lack := self._lack(setting, row.measure):
                result["needs"] = lack
                continue
            counts[number], result["measure"] = self._counts(setting, row, table.split)
            right, found, gold = total = counts[number].sum(axis=0)
            shares = {"p": right / max(found, 1), "r": right / max(gold, 1), "f": f1(total)}
            shown = "f" if row.task == ROLES else "prf"
            result["ours"] = {name: 100 * float(shares[name]) for name in shown}
            result["gold"] = int(gold)
            result["p_values"] = {
                str(other): shuffle_test(counts[other], counts[number])
                for other in row.against
                if other in counts
            }
        return {"title": table.title, "split": table.split, "rows": rows}

    def _sun(self) -> Result:
        """Tables 3 and 4 and the heads' places, on the training split."""
        rankings: dict[str, Result] = {
            stage: {"title": title, "paper": paper.split(), "ours": {}}
            for stage, (title, paper) in RANKINGS.items()
        }
        heads: Result = {"paper": HEADS_AT_AN_EDGE, "ours": {}}
        for parses in (GOLD, AUTOMATIC):
            if not self._lack(setting := (SUN, (VERBAL,), parses)):
                layout = self._layout(setting)
                shares = analyses.head_positions(layout)
                heads["ours"][parses] = {name: 100 * share for name, share in shares.items()}
                for stage, ranking in rankings.items():
                    ranking["ours"][parses] = {
                        NAMES.get(template, template): bits
                        for template, bits in analyses.rank_features(layout, stage)
                    }
        return {"rankings": list(rankings.values()), "heads": heads}

    def _prunings(self) -> Iterator[Result]:
        for system, kinds, paper in PRUNINGS:
            spec = self.specs[system]
            for parses in (GOLD, AUTOMATIC):
                result: Result = {"pruning": spec.pruning, "kinds": kinds, "parses": parses}
                result |= {"match": spec.match, "paper": paper if parses == GOLD else None}
                if lack := self._lack(setting := (system, kinds, parses)):
                    yield result | {"needs": lack}
                else:
                    effect = analyses.pruning_effect(self._layout(setting))
                    yield result | {"ours": effect | {"recall": 100 * effect["recall"]}}

    def run(self) -> Result:
        """Every table and analysis, fit for JSON. Scores are in per cent."""
        data = [
            {
                "parses": parses,
                "split": name,
                "own_tokens": split.own_tokens,
                "documents": len(split.gold),
            }
            | {"predicates": sum(len(record.frames) for record in split.gold)}
            for (parses, name), split in self.sources.splits.items()
        ]
        tables = [self.table(table) for table in TABLES]
        return {"data": data, "tables": tables, **self._sun(), "prunings": list(self._prunings())}
