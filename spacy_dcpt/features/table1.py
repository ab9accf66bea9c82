"""The 14 features of Wang and Zhou 2013, Table 1. A word and its tag are a template each."""

from . import FeatureSet

TABLE_1 = {
    "Dependent word and its POS tag": ("h.word", "h.tag"),
    "Dependency relation type": ("h.dep",),
    "Predicate word and its POS tag": ("p.word", "p.tag"),
    "Head word and its POS tag": ("h.head.word", "h.head.tag"),
    "DepSubCat": ("p.subcat",),
    "DeprelPath": ("path",),
    "POSPath": ("tag_path",),
    "Path": ("h.tag+path+p.tag",),
    "Family membership": ("family",),
    "ChildDepSet": ("p.child_deps",),
    "ChildPOSSet": ("p.child_tags",),
    "SiblingDepSet": ("p.sibling_deps",),
    "SiblingPOSSet": ("p.sibling_tags",),
    "Position": ("position",),
}

SETS = {"table1.v1": FeatureSet(tuple(each for row in TABLE_1.values() for each in row))}
