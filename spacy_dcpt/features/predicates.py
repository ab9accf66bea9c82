"""Features for mending the segmentation, and for finding predicates and support verbs."""

from . import feature_set

# Over `stages.repair.GAP`.
_REPAIR = """
    inside+sizes inside+left+right inside+left inside+right inside+pair
    inside+left+right_sort inside+right+left_sort inside+sizes+both_sort
    inside+sizes+left_sort+right_sort inside+sizes+a.tag+b.tag inside+sizes+pair_sort
    inside+sizes+both_sort+right inside+sizes+both_sort+left
    inside+sizes+both_sort+left_sort inside+sizes+both_sort+right_sort
    inside+sizes+wide_left_sort+right_sort inside+sizes+wide_right_sort+left_sort
    inside+left+b.tag+b.dep inside+right+a.tag+a.dep inside+a.prev.word+left
    inside+right+b.next.word inside+sizes+a.prev.tag+a.tag+b.next.tag
    inside+sizes+left_sort+a.prev.tag inside+sizes+right_sort+b.next.tag
"""

# Over the word `p`.
_PREDICATES = """
    p.word p.tag p.dep p.word+p.tag p.word+p.dep p.tag+p.dep+p.head.tag p.tag+p.length+p.shape
    p.initial+p.length p.final+p.length p.final+p.tag p.initial+p.tag
    p.prev.word p.next.word p.prev.word+p.tag p.next.word+p.tag
    p.prev.word+p.word p.word+p.next.word p.prev.tag+p.word p.word+p.next.tag
    p.prev.tag+p.tag+p.next.tag p.prev.prev.tag+p.prev.tag+p.tag p.tag+p.next.tag+p.next.next.tag
    p.prev.prev.word+p.tag p.next.next.word+p.tag p.next.tag+p.next.next.word
    p.head.word+p.dep p.subcat p.tag+p.child_deps p.word+p.object.dep p.object.word
    p.tag+p.clause_first.word+p.next.tag p.voice.word+p.tag+p.next.tag
    p.preposition.word+p.tag+p.next.tag p.tag+p.prev.dep+p.dep+p.next.dep
    p.conjunct.tag+p.conjunct.dep+p.tag p.child.word p.next.final+p.next.tag
"""
_PREDICATES_LEXICON = """
    p.valency+p.nouny+p.adverb p.valency+p.nouny+p.tag p.valency+p.nouny+p.dep
    p.takes+p.supports+p.adverb+p.tag p.nouny+p.next.word p.nouny+p.prev.word
    p.valency+p.prev.word p.valency+p.next.word
    p.nouny+p.prev.tag+p.next.tag p.valency+p.prev.tag+p.next.tag
    p.nouny+p.next.nouny+p.next.valency+p.next.tag p.nouny+p.prev.nouny+p.prev.valency+p.prev.tag
    p.nouny+p.head.supports+p.dep p.nouny+p.prev.supports+p.prev.takes p.valency+p.prev.adverb
    p.nouny+p.next.tag+p.next.next.nouny+p.next.next.next.tag
    p.nouny+p.clause_first.valency+p.next.punct
"""
_PREDICATES_VECTORS = """
    p.vector p.cluster p.cluster+p.tag p.group+p.dep p.group+p.next.tag p.group+p.prev.tag
    p.next.cluster+p.nouny p.prev.cluster+p.nouny p.group+p.next.group p.prev.group+p.group
    p.head.cluster+p.dep p.sort+p.tag p.verb_like+p.noun_like+p.valency+p.tag
    p.initial_sort+p.final_sort+p.length p.sort+p.prev.tag p.sort+p.next.tag
    p.verb_like+p.prev.adverb+p.prev.punct p.noun_like+p.nouny+p.next.sort p.sort+p.prev.sort
    p.noun_like+p.nouny+p.prev.tag+p.next.tag
"""

# Over `stages.candidates.CANDIDATE`, where `h` is the verb.
_SUPPORT = """
    h.word h.word+p.word h.word+path h.word+landmarks h.word+distance+position h.word+p.prev.word
    h.word+p.prev.tag h.word+p.next.tag h.word+h.subject.tag h.word+p.child_deps h.word+p.nouny
    p.word p.word+path p.word+h.supports path short_path+h.tag tag_path
    position+commas+verbs+distance position+verbs+h.kind+p.next.tag landmarks+position
    h.supports+path h.supports+landmarks+position h.supports+p.valency+verbs+commas
    h.supports+h.prev.tag+p.prev.tag h.supports+h.preposition.word h.supports+distance+p.next.word
    h.cluster+position+verbs h.cluster+p.group h.word+p.group h.word+p.valency
    h.subject.tag+p.child_deps+verbs h.prev.word+verbs h.next.word+verbs
"""

SETS = {
    "repair.v1": feature_set(_REPAIR),
    "predicates.v1": feature_set(_PREDICATES),
    "predicates-lexicon.v1": feature_set(_PREDICATES_LEXICON),
    "predicates-vectors.v1": feature_set(_PREDICATES_VECTORS),
    "predicate-network.v1": feature_set(
        """p.tag p.dep p.prev.tag p.next.tag p.head.tag p.prev.prev.tag p.next.next.tag p.valency
        p.nouny p.adverb p.next.nouny p.prev.adverb p.head.supports p.next.dep p.prev.dep
        p.prev.valency p.next.valency p.voice.word p.length p.sort p.verb_like p.noun_like
        p.initial_sort p.final_sort p.prev.sort p.next.sort"""
    ),
    "support.v1": feature_set(_SUPPORT),
}
