"""The features of Sun 2010, by the paper's names. Each group is a feature set.

There wv is the predicate, ck the candidate, and wi, wj and wh its first, last and head word.
"""

from ..stages.phrase_columns import phrase_columns
from . import FeatureSet

# Section 3.1, parted into what needs no tree and what does, for Table 2.
_BASELINE_WORDS = {
    "wv": "p.word",
    "wi": "first.word",
    "wj": "last.word",
    "wi+wj": "first.word+last.word",
    "POS of wv": "p.tag",
    "verb class": "verb_class",
    "position": "position",
    "first character": "p.initial",
    "last character": "p.final",
    "word length": "p.length",
    "first character+length": "p.initial+p.length",
    "last character+length": "p.final+p.length",
    "first character+position": "p.initial+position",
    "last character+position": "p.final+position",
    "frame": "frame",
    "frame+wv": "frame+p.word",
    "frame+first character": "frame+p.initial",
    "frame+verb class": "frame+verb_class",
}
_BASELINE_SYNTAX = {
    "wh": "head.word",
    "POS of wh": "head.tag",
    "subcategorization frame": "subcat",
    "phrase type": "category",
    "path": "phrase_path",
    "frame+ck": "frame+category",
    "head word of PP": "pp_head.word",
    "POS of head word of PP": "pp_head.tag",
    "category of left sibling": "left_category",
    "category of right sibling": "right_category",
    "rewrite rule of ck": "rule",
    "rewrite rule of parent": "parent_rule",
}
# Section 3.2.
_WORDS = {
    "wv-1": "p.prev.word",
    "wv+1": "p.next.word",
    "wi-1": "first.prev.word",
    "wj+1": "last.next.word",
    "POS of wv-1": "p.prev.tag",
    "POS of wv+1": "p.next.tag",
    "POS of wv-2": "p.prev.prev.tag",
    "POS of wv+2": "p.next.next.tag",
    "POS of wi-1": "first.prev.tag",
    "POS of wi": "first.tag",
    "POS of wj": "last.tag",
    "POS of wj+1": "last.next.tag",
    "POS of wi+2": "first.next.next.tag",
    "POS of wj-2": "last.prev.prev.tag",
    "length of ck": "length",
    "word before LC": "before_lc.word",
    "POS before LC": "before_lc.tag",
    "NT": "has_nt",
    "POS of wi+POS of wj": "first.tag+last.tag",
    "wv+position": "p.word+position",
}
# Section 3.3.
_SYNTAX = {
    "category of parent": "parent_category",
    "head word of parent": "parent_head.word",
    "POS of head word of parent": "parent_head.tag",
    "head word of left sibling": "left_head.word",
    "POS of head word of left sibling": "left_head.tag",
    "head word of right sibling": "right_head.word",
    "POS of head word of right sibling": "right_head.tag",
    "lrw-c": "lrw_c",
    "lrw-p": "lrw_p",
    "left path": "left_path",
    "right path": "right_path",
    "cpath": "cpath",
    "clustered right path": "right_cpath",
    "cct": "cct",
    "htr-p": "htr_p",
    "htr-w": "htr_w",
    "verb class+ck": "verb_class+category",
    "wh+wv": "head.word+p.word",
    "wh+position": "head.word+position",
    "wh+wv+position": "head.word+p.word+position",
    "path+wv": "phrase_path+p.word",
    "wh+right path": "head.word+right_path",
    "wv+left path": "p.word+left_path",
    "frame+wv+wh": "frame+p.word+head.word",
    "wv+cct": "p.word+cct",
}
_GROUPS = {
    "sun-baseline-words.v1": _BASELINE_WORDS,
    "sun-baseline-syntax.v1": _BASELINE_SYNTAX,
    "sun-words.v1": _WORDS,
    "sun-syntax.v1": _SYNTAX,
}

SETS = {name: FeatureSet(tuple(group.values()), phrase_columns) for name, group in _GROUPS.items()}
NAMES = {template: name for group in _GROUPS.values() for name, template in group.items()}
