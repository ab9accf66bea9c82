"""An explanation, as text and as HTML."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..annotation import PREDICATE
from ..export.coloured import frame_row
from ..export.page import Page, as_text
from ..export.table import printable
from ..kernel.trees import Tree
from ..records import SUPPORT, ArgumentRecord, FrameRecord
from ..spec import SystemSpec
from .decision import Decision, Term
from .drawing import tree_lines, tree_svg


def _sum(name: str, terms: Iterable[Term]) -> Term:
    return Term(name, sum(term.weight for term in terms))


@dataclass(frozen=True, repr=False)
class Explanation:
    """`decisions` has the keys `identify` and `classify`, or for a support verb `support`."""

    text: str
    sentence: tuple[int, int]
    frame: FrameRecord
    argument: ArgumentRecord
    decisions: dict[str, Decision]
    spec: SystemSpec
    top: int

    def _title(self) -> str:
        role, start, end, score, _ = self.argument
        predicate = f"{self.text[self.frame.start : self.frame.end]} ({self.frame.kind})"
        return f"{self.text[start:end]} is {role} of {predicate}, with probability {score:.2f}"

    def _question(self, stage: str) -> tuple[str, str]:
        """What the stage decided, and what to set its margin against."""
        margin = f"margin {self.decisions[stage].margin:+.2f}"
        if stage == "identify":
            return "Is it an argument?", f"{margin}; needs {self.spec.identify.threshold:+.2f}"
        if stage == "support":
            return "Is it the support verb?", margin
        rivals = (f"; {role} {weight:+.2f}" for role, weight in self.decisions[stage].rivals[:2])
        return f"Is it {self.argument.role}?", margin + "".join(rivals)

    def _groups(self, stage: str) -> Iterator[tuple[Term, list[Term], list[Term]]]:
        """The parts of the margin, each with its heaviest terms and the sum of any others."""
        decision = self.decisions[stage]
        for name, terms in (("features", decision.features), ("fragments", decision.fragments)):
            if terms:
                shown = [term for term in terms[: self.top] if term.weight]
                rest = terms[len(shown) :]
                others = [_sum(f"{len(rest)} more", rest)] if rest else []
                yield _sum(name, terms), shown, others
        yield Term("bias", decision.bias), [], []

    def _trees(self) -> Iterator[tuple[Tree, dict[str, str]]]:
        """Each distinct tree, and the roles of those of its words that occur in it once."""
        words = [(each.head, each.role) for each in self.frame.arguments if each.role == SUPPORT]
        words += [(self.argument.head, self.argument.role), (self.frame[1:3], PREDICATE)]
        marks = {self.text[slice(*place)]: role for place, role in words if place}
        for tree in dict.fromkeys(each.tree for each in self.decisions.values() if each.tree):
            counts = Counter(node.label for node in tree.nodes())
            yield tree, {word: role for word, role in marks.items() if counts[word] == 1}

    def _note(self) -> str:
        if self.spec.rerank and "classify" in self.decisions:
            network = "a reranking network, which also weighs rival candidates and picks the role"
        else:
            network = "a small network that calibrates them"
        return f"These are the SVMs' margins. The probability comes from\n{network}."

    def __repr__(self) -> str:
        lines = [self._title(), self.text[slice(*self.sentence)]]
        for tree, marks in self._trees():
            lines += ["", *tree_lines(tree, marks)]
        for stage in self.decisions:
            lines += ["", "{} ({})".format(*self._question(stage))]
            for total, terms, others in self._groups(stage):
                lines.append(f"  {total.weight:+.3f}  {total.name}")
                lines += (f"      {weight:+.3f}  {name}" for name, weight in terms + others)
        return "\n".join([*map(printable, lines), "", self._note()])

    def _table(self, stage: str) -> str:
        question, margins = map(as_text, self._question(stage))
        rows = [f"<caption><b>{question}</b> {margins}</caption>"]
        groups = list(self._groups(stage))
        most = max((abs(term.weight) for _, terms, _ in groups for term in terms), default=1)
        for total, terms, others in groups:
            rows.append(f"<tr><th>{total.weight:+.3f}<th><th>{total.name}")
            for name, weight in terms:
                side, width = "for" if weight > 0 else "against", 80 * abs(weight) / most
                bar = f'<i class="{side}" style="width:{width:.0f}px"></i>'
                rows.append(f"<tr><td>{weight:+.3f}<td>{bar}<td>{as_text(name)}")
            rows += (f"<tr><td>{weight:+.3f}<td><td>{name}" for name, weight in others)
        return f"<table>{''.join(rows)}</table>"

    @property
    def page(self) -> Page:
        parts = [
            f"<article><h3>{as_text(self._title())}</h3>",
            f"<dl>{frame_row(self.text, *self.sentence, self.frame)}</dl>",
            *(f"<figure>{tree_svg(tree, marks)}</figure>" for tree, marks in self._trees()),
            *map(self._table, self.decisions),
            f"<footer>{self._note()}</footer></article>\n",
        ]
        return Page("".join(parts))

    def save(self, path: str | Path) -> None:
        """Write the HTML page."""
        self.page.save(path)

    def _repr_html_(self) -> str:
        return self.page._repr_html_()
