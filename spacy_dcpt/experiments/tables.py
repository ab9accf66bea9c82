"""The papers' tables: which system each row runs, on which parses, and what the paper reports."""

from dataclasses import dataclass

from ..records import KINDS, NOMINAL, VERBAL
from .sources import AUTOMATIC, CONLL, GOLD

# Rows of a tally, and the role classifier on the gold brackets.
WHOLE, IDENTIFICATION, ROLES = "all", "identification", "roles"


@dataclass(frozen=True)
class Row:
    label: str
    # A file in configs/systems/, or None for another group's figures, which are only quoted.
    system: str | None
    parses: str
    # P, R and F1 in per cent, or F1 or accuracy alone. Empty for a row that the paper lacks.
    paper: tuple[float, ...] = ()
    # The rows of the table, counted from 1, to test it against.
    against: tuple[int, ...] = ()
    task: str = WHOLE
    measure: str = "segments"


@dataclass(frozen=True)
class Table:
    title: str
    kinds: tuple[str, ...]
    rows: tuple[Row, ...]
    split: str = "test"


_WANG = "Wang and Zhou, Table"
_PARSES = (GOLD, AUTOMATIC)
# Each system's figures on gold parses and on automatic ones.
_FIGURES = {
    "cpt": ((67.86, 73.63, 70.63), (55.95, 66.74, 60.87)),
    "dpt": ((79.61, 58.92, 67.72), (64.36, 49.37, 55.88)),
    "linear": ((79.96, 60.02, 68.57), (66.89, 48.90, 56.50)),
    "spt": ((76.07, 58.26, 65.98), (63.17, 46.30, 53.44)),
    "sv-spt": ((79.64, 62.27, 69.89), (66.06, 50.17, 57.03)),
    "h-sv-spt": ((79.79, 62.86, 70.32), (67.51, 50.91, 58.04)),
    "composite": ((80.85, 67.03, 73.29), (66.59, 55.07, 60.28)),
    "gr": ((79.42, 28.17, 41.59), ()),
    "dw": ((77.80, 52.72, 62.85), ()),
    "grw": ((77.47, 54.22, 63.79), ()),
}
_QUOTED = {"Xue (2008)": (69.60, 57.60), "Li et al. (2009)": (70.63, 58.66)}
# A row's label, its system, and the rows to test it against.
_Rows = tuple[tuple[str, str, tuple[int, ...]], ...]
_STRUCTURES = (("CPT", "cpt", ()), ("DPT", "dpt", (1,)), ("D-CPT", "linear", (1, 2)))
_SCHEMES = (("SPT", "spt", ()), ("SV-SPT", "sv-spt", (1,)), ("H-SV-SPT", "h-sv-spt", (2,)))
_KERNELS = (
    ("Linear", "linear", ()),
    ("Tree", "h-sv-spt", (1,)),
    ("Composite", "composite", (1, 2)),
)
_TREES = (("GR", "gr", ()), ("DW", "dw", ()), ("GRW", "grw", ()), ("D-CPT (SPT)", "spt", (1, 2, 3)))


def _nominal(title: str, parses: str, rows: _Rows, *more: Row) -> Table:
    own = (
        Row(label, f"wang2013-{name}", parses, _FIGURES[name][_PARSES.index(parses)], against)
        for label, name, against in rows
    )
    return Table(f"{_WANG} {title}, {parses} parses", (NOMINAL,), (*own, *more))


def _others(parses: str) -> list[Row]:
    return [Row(name, None, parses, (f[_PARSES.index(parses)],)) for name, f in _QUOTED.items()]


def _conll(label: str, name: str, f1: float | None, *against: int) -> Row:
    paper, measure = ((f1,), "conll09") if f1 else ((), "head")
    return Row(label, f"wang2013-conll09-{name}", CONLL, paper, against, measure=measure)


def _sun(
    label: str, system: str, parses: str, task: str, *paper: float, against: tuple[int, ...] = ()
) -> Row:
    return Row(label, system, parses, paper, against, task, "exact")


SUN, _WORDS, _BASELINE = "sun2010", "sun2010-words", "sun2010-baseline"

TABLES = (
    _nominal("2: structures", GOLD, _STRUCTURES),
    _nominal("3: schemes", GOLD, _SCHEMES),
    _nominal("4: kernels", GOLD, _KERNELS),
    _nominal("5: structures", AUTOMATIC, _STRUCTURES),
    _nominal("6: schemes", AUTOMATIC, _SCHEMES),
    _nominal("7: kernels", AUTOMATIC, _KERNELS),
    *(_nominal("8: other trees", parses, _TREES) for parses in _PARSES),
    *(_nominal("9: other systems", parses, _KERNELS, *_others(parses)) for parses in _PARSES),
    Table(f"{_WANG} 10: roles on heads", KINDS, (
        _conll("SPT", "spt", 76.88),
        _conll("H-SPT", "h-spt", 77.43, 1),
        _conll("Composite", "composite", 78.47, 2),
        Row("Björkelund et al. (2009)", None, CONLL, (78.60,)),
        Row("Meza-Ruiz and Riedel (2009)", None, CONLL, (77.73,)),
        _conll("SPT, without senses", "spt", None),
        _conll("H-SPT, without senses", "h-spt", None, 6),
        _conll("Composite, without senses", "composite", None, 7),
    )),
    Table("Sun, Table 1: the whole system, gold parses", (VERBAL,), (
        _sun("AI", SUN, GOLD, IDENTIFICATION, 98.56, 97.91, 98.24),
        _sun("SRC", SUN, GOLD, ROLES, 95.04),
        _sun("AI + SRC", SUN, GOLD, WHOLE, 93.80, 93.18, 93.49),
        _sun("AI + SRC, baseline features", _BASELINE, GOLD, WHOLE, against=(3,)),
        Row("SRC, Ding and Chang (2008)", None, GOLD, (94.68,)),
        Row("AI + SRC, Xue (2008)", None, GOLD, (93.0, 91.0, 92.0)),
    )),
    Table("Sun, Table 1: the whole system, automatic parses", (VERBAL,), (
        _sun("AI", SUN, AUTOMATIC, IDENTIFICATION),
        _sun("SRC", SUN, AUTOMATIC, ROLES),
        _sun("AI + SRC", SUN, AUTOMATIC, WHOLE),
        _sun("AI + SRC, baseline features", _BASELINE, AUTOMATIC, WHOLE, against=(3,)),
    )),
    Table("Sun, Table 2: word (W) and syntactic (S) features, dev split", (VERBAL,), (
        _sun("AI, gold brackets, W", _WORDS, GOLD, IDENTIFICATION, 82.44, 86.78, 84.55),
        _sun("AI, gold parses, W+S", SUN, GOLD, IDENTIFICATION, 98.69, 98.11, 98.40, against=(1,)),
        _sun("AI, automatic parses, W+S", SUN, AUTOMATIC, IDENTIFICATION, 77.54, 71.62, 74.46,
             against=(2,)),
        _sun("AI, automatic brackets, W", _WORDS, AUTOMATIC, IDENTIFICATION, against=(3,)),
        _sun("SRC, gold tags, W", _WORDS, GOLD, ROLES, 93.93),
        _sun("SRC, gold parses, W+S", SUN, GOLD, ROLES, 95.80, against=(5,)),
        _sun("SRC, automatic parses, W+S", SUN, AUTOMATIC, ROLES, 92.62, against=(5, 6)),
        _sun("SRC, automatic tags, W", _WORDS, AUTOMATIC, ROLES, against=(7,)),
    ), "dev"),
)  # fmt: skip

# Sun's Tables 3 and 4, by stage.
RANKINGS = {
    "identify": (
        "Sun, Table 3: the best features for AI",
        "wv+cct wh+wv+position htr-w htr-p path wh+wv cpath cct path+wv lrw-p",
    ),
    "classify": (
        "Sun, Table 4: the best features for SRC",
        "frame+wv+wh wh+wv+position wh+wv wv+cct lrw-p wi+wj lrw-c wh+position frame+wv htr-p",
    ),
}
HEADS_AT_AN_EDGE = 84.12
# A system for each pruning, the kinds that it is used for, and the recall that its paper reports.
PRUNINGS = (
    ("wang2013-linear", (NOMINAL,), 98.0),
    ("wang2013-cpt", (NOMINAL,), None),
    ("wang2013-conll09-spt", KINDS, None),
    (SUN, (VERBAL,), None),
)
