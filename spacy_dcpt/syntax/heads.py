"""Head rules for Chinese Treebank phrases, in the manner of Sun and Jurafsky (2004)."""

import re
from collections.abc import Sequence
from functools import lru_cache

# Each phrase: the end that the search starts from, then groups of categories, best first.
_TABLE = {
    "ADJP": "right ADJP,JJ AD",
    "ADVP": "right ADVP,AD CS JJ,NP,PP,P,VA,VV",
    "CLP": "right CLP,M NN,NP",
    "CP": "right CP,IP,VP",
    "DNP": "right DEG,DEC DNP QP",
    "DP": "left DP,DT OD",
    "DVP": "right DEV DVP AD,VP",
    "FRAG": "right VV NR,NN,NT",
    "IP": "right VP IP NP",
    "LCP": "right LCP,LC",
    "LST": "right CD,OD NP,QP",
    "NP": "right NP,NN,NR,NT,PN IP QP",
    "PP": "left P PP",
    "PRN": "left NP,IP,VP,NN,NR,NT",
    "QP": "right QP,CLP CD,OD",
    "UCP": "left IP,NP,VP",
    "VCD": "left VV,VA,VC,VE",
    "VCP": "left VV,VA,VC,VE",
    "VNV": "left VV,VA,VC,VE",
    "VP": "left VV,VA,VC,VE,VCD,VCP,VNV,VPT,VRD,VSB,BA,LB VP",
    "VPT": "left VV,VA",
    "VRD": "left VV,VA",
    "VSB": "right VV,VE",
}
_RULES = {
    phrase: (rule.startswith("left"), [group.split(",") for group in rule.split()[1:]])
    for phrase, rule in _TABLE.items()
}


@lru_cache(maxsize=4096)
def category(label: str) -> str:
    """A label without its function tags and indices: `NP` for `NP-SBJ-1`."""
    return re.split("[-=]", label)[0] or label


def head_child(parent: str, children: Sequence[str]) -> int:
    """Which child heads the phrase. Labels may carry function tags, and a word's is its POS tag.

    Where no rule applies, it is the first child in the rule's direction that is not punctuation.
    """
    from_left, groups = _RULES.get(category(parent), (False, []))
    found = list(enumerate(map(category, children)))[:: 1 if from_left else -1]
    for group in groups:
        for index, child in found:
            if child in group:
                return index
    return next((index for index, child in found if child != "PU"), found[0][0])
