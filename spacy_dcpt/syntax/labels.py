"""The tags and relations that the code itself tests for, hashed."""

from ..kernel.hashing import hash_text


def _hashed(labels: str) -> tuple[int, ...]:
    return tuple(map(hash_text, labels.split()))


ROOT, PART, CONJ, CASE, OBJECT, CCOMP = _hashed("ROOT part conj case dobj ccomp")
SUBJECTS = _hashed("nsubj nsubjpass nsubj:xsubj")
VERBS = _hashed("VV VC VE VA")
NOUNS = _hashed("NN NR PN")
PREPOSITION, LOCALIZER, COORDINATOR, BA = _hashed("P LC CC BA")
PASSIVES = _hashed("LB SB")
UP, DOWN = _hashed("↑ ↓")

COMMAS = _hashed("， ； ： 。 ！ ？")
STOPS = _hashed("。 ！ ？")
OPENERS = _hashed("“ 《 （ ‘ 「 『 【 〈 〔 ［")
CLOSERS = _hashed("” 》 ） ’ 」 』 】 〉 〕 ］")
TITLE_MARKS = _hashed("《 》")
OPEN_QUOTES = _hashed("“ 「")
CLOSE_QUOTES = _hashed("” 」")
LIST_COMMA = hash_text("、")
DE = hash_text("的")
