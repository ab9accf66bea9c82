"""The default model's features for arguments."""

from . import feature_set

# Over `stages.candidates.CANDIDATE`.
_SCREEN = """
    path+p.kind short_path+h.tag+position h.word+position+p.kind h.tag+h.dep+position+family
    position+distance+commas+verbs+p.kind+h.tag landmarks+position+p.kind+h.dep
    h.tag+h.next.tag+position+subjects h.prev.tag+h.tag+position+commas
    p.word+position+family p.next.word+position+distance by_support+h.dep+h.head.kind+commas
    h.kind+h.next.word+position
"""

_HEADS = """
    p.kind+path p.kind+short_path+position p.kind+short_path+h.tag p.word+short_path+position
    p.word+position+h.tag p.word+h.word h.word+position+p.kind h.word+short_path
    h.final+position+p.kind h.case.word+position+p.kind h.case.word+p.word h.case.word+short_path
    first.word+position+p.kind last.word+position first.word+last.word first.word+p.word
    first.tag+last.tag+position+p.kind first.prev.word+position+h.tag last.next.word+position+p.kind
    first.prev.tag+last.next.tag+h.tag+position landmarks+position+p.kind+h.tag
    landmarks+position+h.dep landmarks+position+p.word gap+position+p.kind+h.tag
    position+commas+verbs+subjects+h.dep position+short_path+subjects+p.subject.tag
    p.next.word+position+landmarks p.prev.word+position+h.dep p.prev.tag+p.next.tag+position+gap
    p.voice.word+position+h.dep+commas h.voice.word+position+commas+verbs
    h.kind+h.tag+h.dep+position+p.kind h.head.kind+h.dep+position+verbs+commas
    top.word+short_path p.child_deps+position+h.dep h.child_deps+position+p.kind
    size+inner_verbs+inner_commas+position+h.tag p.prev_verb.word+position+verbs+h.dep
    h.next_verb.word+position+verbs+h.dep h.prev_verb.word+position+verbs+commas
    p.clause_first.word+position+commas+h.dep p.clause_first.tag+position+commas+subjects+h.tag
    first.prev.punct+first.prev.kind+last.next.kind+last.next.tag+position+gap
"""
_SUPPORT = """
    by_support+p.support.word+h.dep by_support+p.support.supports+h.tag+h.case.word
    by_support+p.support.word+first.word by_support+short_path by_support+p.word+h.dep
"""
_LEXICON = """
    p.valency+p.kind+short_path+position p.takes+position+h.tag+h.kind p.takes+position+landmarks
    p.valency+p.kind+position+landmarks+p.object.dep h.adverb+position+p.kind+gap
    h.adverb+position+verbs+commas p.takes+first.word+position h.valency+h.nouny+position+p.kind
    p.prev_verb.takes+position+verbs+landmarks h.next_verb.takes+position+verbs+h.dep
    p.valency+p.kind+h.group+position
"""
_VECTORS = """
    h.cluster+position+p.kind p.cluster+position+h.dep+p.kind p.group+h.group+position
    p.word+h.group+position h.group+short_path p.cluster+first.word h.vector+position
    p.vector+position+p.kind
"""

# Over `stages.boundaries.EDGE`.
_EDGES = """
    fit+ties+position+p.kind fit+h.dep+position fit+short_path fit+loose+reach
    edge.word+position outer.word+position+fit edge.tag+outer.tag+position+fit
    edge.word+outer.word edge.word+outer.tag edge.tag+outer.word edge.word+h.word
    outer.word+h.tag+links edge.tag+h.tag+reach outer.tag+outer.kind+position+verbs+links
    edge.tag+edge.kind+verbs+links+position commas+verbs+position+h.kind+outer.punct
    p.word+commas+outer.punct+position p.takes+commas+verbs+position+outer.word
    phrase.dep+loose+ties+position outer_phrase.dep+ties+fit+position
    phrase.dep+outer_phrase.dep+position phrase.tag+phrase.head.tag+loose+h.tag
    gap+position+p.kind+outer.tag gap+reach+position+h.tag balance+outer.word
    prepositions+edge.tag+h.tag+position prepositions+outer.word+position
    outer.next.word+position+outer.tag outer.prev.word+position+outer.tag
    outer.tag+outer.next.tag+outer.next.kind+position outer.tag+outer.prev.tag+outer.prev.kind+position
    edge.tag+edge.next.tag+edge.prev.tag+p.kind edge.word+p.word outer.adverb+edge.adverb+position
    edge.group+outer.group edge.cluster+position outer.cluster+position+p.kind
    h.word+reach+position outer.supports+outer.takes+outer.kind+links+position
    outer.next.clause_first.word+outer.punct+commas+p.takes
"""

SETS = {
    "screen.v1": feature_set(_SCREEN),
    "heads.v1": feature_set(_HEADS),
    "heads-support.v1": feature_set(_SUPPORT),
    "heads-lexicon.v1": feature_set(_LEXICON),
    "heads-vectors.v1": feature_set(_VECTORS),
    "edges.v1": feature_set(_EDGES),
    "spans.v1": feature_set("fit+position+p.kind balance first.prev.word+last.next.word"),
    "network.v1": feature_set(
        """p.kind+position h.tag h.dep p.dep fit gap size commas verbs subjects by_support family
        first.tag last.tag first.prev.tag last.next.tag p.prev.tag p.next.tag p.valency p.takes
        h.adverb h.kind inner_verbs inner_commas balance p.support.supports p.voice.word"""
    ),
}
