"""The default model's features for arguments.

Every template costs a table lookup for every row. Each set is what was left of a longer list after
dropping, a few at a time, the templates whose loss mattered least on held-out sentences.
"""

from . import feature_set

# Over `stages.candidates.CANDIDATE`.
_SCREEN = """
    h.word+position+p.kind h.tag+h.dep+position+family landmarks+position+p.kind+h.dep
    by_support+h.dep+h.head.kind+commas h.adverb+position+verbs+commas
    h.next.word+position+p.kind+distance position+short_path+subjects+p.subject.tag
    first.prev.word+position+h.tag gap+position+p.kind+h.tag p.takes+position+h.tag+h.kind
    landmarks+position+p.takes h.kind+h.next.word+position
"""
_IDENTIFY = """
    h.dep tag_path family position p.kind+short_path+position h.final+position+p.kind
    h.case.word+position+p.kind h.case.word+short_path first.word+last.word
    first.prev.word+position+h.tag last.next.word+position+p.kind landmarks+position+p.kind+h.tag
    landmarks+position+h.dep gap+position+p.kind+h.tag position+commas+verbs+subjects+h.dep
    p.next.word+position+landmarks h.voice.word+position+commas+verbs
    h.kind+h.tag+h.dep+position+p.kind top.word+short_path h.child_deps+position+p.kind
    size+inner_verbs+inner_commas+position+h.tag
    first.prev.punct+first.prev.kind+last.next.kind+last.next.tag+position+gap
    by_support+p.support.word+h.dep by_support+p.support.supports+h.tag+h.case.word
    h.adverb+position+p.kind+gap h.adverb+position+verbs+commas p.cluster+position+h.dep+p.kind
    p.takes+h.clause_first.prev.word+position+commas+h.kind h.next.word+position+p.kind+distance
    position+short_path+subjects+p.subject.tag
    p.clause_first.adverb+p.subject.tag+position+commas+h.dep
    first.prev.tag+last.next.tag+h.tag+position first.word+position+p.kind
    h.head.kind+h.dep+position+verbs+commas h.group+short_path p.takes+position+h.tag+h.kind
    p.prev_verb.takes+position+verbs+landmarks p.prev.word+position+h.dep
    p.takes+p.next.word+position+h.kind+commas first.tag+last.tag+position+p.kind
"""
_CLASSIFY = """
    family position h.case.word+short_path first.word+position+p.kind
    first.tag+last.tag+position+p.kind first.prev.word+position+h.tag
    last.next.word+position+p.kind first.prev.tag+last.next.tag+h.tag+position
    position+short_path+subjects+p.subject.tag p.next.word+position+landmarks
    h.voice.word+position+commas+verbs size+inner_verbs+inner_commas+position+h.tag
    first.prev.punct+first.prev.kind+last.next.kind+last.next.tag+position+gap
    by_support+p.support.supports+h.tag+h.case.word by_support+p.support.word+first.word
    by_support+short_path p.takes+position+landmarks
    p.valency+p.kind+position+landmarks+p.object.dep h.adverb+position+p.kind+gap
    h.adverb+position+verbs+commas p.takes+first.word+position fit+position+p.kind
    first.prev.word+last.next.word p.takes+h.clause_first.prev.word+position+commas+h.kind
    h.preposition.word+position+h.dep+verbs+commas last.final+position+p.kind
    last.cluster+p.kind+position first.prev.word+p.valency+position p.final+position+h.tag
    h.child_deps+position+p.kind landmarks+position+p.kind+h.tag p.cluster+position+h.dep+p.kind
    p.prev.word+position+h.dep first.word+last.tag+p.kind tag_path
    p.takes+p.next.word+position+h.kind+commas h.group+short_path
    p.clause_first.adverb+p.subject.tag+position+commas+h.dep last.word+position
    first.word+last.word p.prev_verb.takes+position+verbs+landmarks
    h.valency+h.nouny+position+p.kind h.tag landmarks+position+p.word p.vector+position+p.kind
    p.child_deps first.word+p.takes+p.valency h.next.word+position+p.kind+distance
    h.kind+h.tag+h.dep+position+p.kind p.tag h.final+position+p.kind
    h.sort+p.kind+position+distance
"""
_NETWORK = """
    p.kind+position h.tag h.dep p.dep fit gap size commas verbs subjects by_support family
    first.tag last.tag first.prev.tag last.next.tag p.prev.tag p.next.tag p.valency p.takes
    h.adverb h.kind inner_verbs inner_commas balance p.support.supports p.voice.word
"""

# Over `stages.boundaries.EDGE`.
_FIRST_WORD = """
    fit+ties+position+p.kind fit+h.dep+position fit+loose+reach edge.word+position
    edge.tag+h.tag+reach commas+verbs+position+h.kind+outer.punct gap+position+p.kind+outer.tag
    gap+reach+position+h.tag balance+outer.word outer.tag+outer.next.tag+outer.next.kind+position
    outer.word+position+fit edge.prev_verb.takes+verbs+gap+position
    outer.tag+outer.kind+position+verbs+links outer.adverb+edge.adverb+position
    outer.word+short_path outer.next.word+position+outer.tag h.final+edge.word
    prepositions+outer.word+position outer_phrase.dep+ties+fit+position
    phrase.dep+loose+ties+position outer.tag+outer.prev.tag+outer.prev.kind+position
    outer.supports+outer.takes+outer.kind+links+position edge.tag+edge.kind+verbs+links+position
    fit+short_path
"""
_LAST_WORD = """
    fit+ties+position+p.kind fit+h.dep+position fit+loose+reach edge.tag+h.tag+reach
    outer.tag+outer.kind+position+verbs+links commas+verbs+position+h.kind+outer.punct
    phrase.dep+loose+ties+position gap+position+p.kind+outer.tag balance+outer.word
    prepositions+edge.tag+h.tag+position outer.adverb+edge.adverb+position
    outer_phrase.dep+ties+fit+position edge.tag+outer.punct+commas+verbs+h.tag+position
    gap+reach+position+h.tag outer.word+position+fit outer.punct+outer.next.next.word+position
    fit+short_path outer.dep+edge.dep+loose edge.word+position
    p.takes+commas+verbs+position+outer.word
"""

SETS = {
    "screen.v1": feature_set(_SCREEN),
    "identify.v1": feature_set(_IDENTIFY),
    "classify.v1": feature_set(_CLASSIFY),
    "network.v1": feature_set(_NETWORK),
    "first-word.v1": feature_set(_FIRST_WORD),
    "last-word.v1": feature_set(_LAST_WORD),
}
