"""Features for choosing a predicate's sense, after Björkelund, Hafdell and Nugues 2009."""

from . import feature_set

# Over `stages.senses.SENSE`. Every template holds the sense, so one SVM serves every word.
_SENSE = """
    sense sense+p.tag sense+p.dep sense+p.head.word sense+p.head.tag sense+p.subcat
    sense+p.child_deps sense+p.child_tags sense+p.child.word sense+p.prev.word sense+p.next.word
    sense+p.next.tag sense+p.left.word sense+p.right.word sense+p.right.final sense+p.right.cluster
"""

SETS = {"sense.v1": feature_set(_SENSE)}
