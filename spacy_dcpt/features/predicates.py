"""Features for mending the segmentation, and for finding predicates and support verbs."""

from . import feature_set

# Over `stages.repair.GAP`.
_REPAIR = """
    inside+left inside+right inside+sizes+both_sort inside+sizes+a.tag+b.tag inside+sizes+pair_sort
    inside+sizes+both_sort+left_sort inside+sizes+left_sort+a.prev.tag
    inside+sizes+both_sort+right_sort inside+sizes+right_sort+b.next.tag
    inside+sizes+a.dep+b.dep+both_sort inside+sizes+left_sort+right_sort inside+wide_left
    inside+sizes+pair_sort+both_sort+a.tag inside+left+right_sort inside+sizes
    inside+left+a.prev.tag+b.next.tag inside+sizes+wide_right_sort+left_sort
    inside+a.prev.word+left inside+sizes+wide_left_sort+right_sort inside+wide_right
    inside+right+b.next.word inside+left+b.tag+right_sort inside+sizes+both_sort+left
    inside+sizes+a.prev.tag+a.tag+b.next.tag inside+right+a.prev.tag+b.next.tag
    inside+left+b.tag+b.dep inside+right+left_sort
"""

# Over the word `p`.
_PREDICATES = """
    p.brackets+p.preposition.tag p.prev.word+p.next.next.word p.prev.shape+p.next.shape+p.tag p.dep
    p.tag+p.length+p.shape p.initial+p.length p.final+p.length p.prev.word p.next.word
    p.prev.prev.tag+p.prev.tag+p.tag p.prev.prev.word+p.tag p.subcat p.tag+p.child_deps
    p.preposition.word+p.tag+p.next.tag p.child.word p.valency+p.nouny+p.adverb
    p.valency+p.nouny+p.tag p.takes+p.supports+p.adverb+p.tag
    p.nouny+p.next.nouny+p.next.valency+p.next.tag p.nouny+p.prev.supports+p.prev.takes
    p.valency+p.prev.adverb p.nouny+p.clause_first.valency+p.next.punct p.vector p.cluster
    p.prev.cluster+p.nouny p.sort+p.tag p.initial_sort+p.final_sort+p.length p.sort+p.prev.tag
    p.sort+p.next.tag p.next.sort+p.tag p.next.vector+p.nouny p.head.cluster+p.dep
    p.next.cluster+p.nouny p.group+p.next.tag p.verb_like+p.prev.adverb+p.prev.punct
    p.nouny+p.prev.word p.next.tag+p.next.next.word p.valency+p.next.word p.prev.tag+p.word p.tag
    p.sort+p.child_tags p.tag+p.dep+p.head.tag p.final+p.tag p.word+p.subject.tag+p.object.tag
    p.initial+p.tag p.next.next.word+p.tag p.next.final+p.next.tag p.voice.word+p.tag+p.next.tag
    p.valency+p.prev.word p.tag+p.clause_first.word+p.next.tag p.nouny+p.next.word
    p.word+p.prev.sort p.prev.word+p.next.word p.nouny+p.prev.nouny+p.prev.valency+p.prev.tag
    p.sort+p.prev.sort p.noun_like+p.nouny+p.next.sort p.object.word p.word+p.next.sort
    p.word+p.next.tag p.nouny+p.head.supports+p.dep p.cluster+p.tag p.prev.sort+p.tag
    p.word+p.object.dep p.group+p.next.group p.prev.word+p.word p.word
"""
_PREDICATE_NETWORK = """
    p.tag p.dep p.prev.tag p.next.tag p.head.tag p.prev.prev.tag p.next.next.tag p.valency p.nouny
    p.adverb p.next.nouny p.prev.adverb p.head.supports p.next.dep p.prev.dep p.prev.valency
    p.next.valency p.voice.word p.length p.sort p.verb_like p.noun_like p.initial_sort p.final_sort
    p.prev.sort p.next.sort
"""

# Over `stages.candidates.CANDIDATE`, where `h` is the verb.
_SUPPORT = """
    path short_path+h.tag position+commas+verbs+distance position+verbs+h.kind+p.next.tag
    landmarks+position h.supports+p.valency+verbs+commas h.supports+h.preposition.word
    h.cluster+position+verbs p.next.punct+p.next.kind+verbs+commas+h.sort h.vector+verbs tag_path
    h.clause_first.tag+h.prev.tag+h.supports+verbs h.word+landmarks h.word+h.next.tag+distance
    h.next.word+verbs h.supports+landmarks+position h.word+h.valency+p.dep h.word+p.next.word
    h.word+p.valency h.cluster+p.group h.subject.tag+p.child_deps+verbs h.word+p.noun_like+p.nouny
"""

SETS = {
    "repair.v1": feature_set(_REPAIR),
    "predicates.v1": feature_set(_PREDICATES),
    "predicate-network.v1": feature_set(_PREDICATE_NETWORK),
    "support.v1": feature_set(_SUPPORT),
}
