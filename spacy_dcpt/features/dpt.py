"""Table 1 of Wang and Zhou 2013 on a plain dependency tree, which has no POS nodes for `Path`."""

from . import FeatureSet
from .table1 import TABLE_1

_TEMPLATES = (each for name, row in TABLE_1.items() if name != "Path" for each in row)

SETS = {"table1-dpt.v1": FeatureSet(tuple(_TEMPLATES))}
