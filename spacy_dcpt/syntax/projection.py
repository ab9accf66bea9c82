"""Treebank-like phrases from a dependency tree, for text that has no brackets."""

from collections.abc import Iterator, Sequence

from ..compiled import Array
from .phrases import Bracket

_PROJECTS = {
    tag: phrase
    for phrase, tags in {
        "NP": "NN NR NT PN FW URL",
        "VP": "VV VA VC VE",
        "ADVP": "AD CS",
        "ADJP": "JJ",
        "QP": "CD OD M",
        "DP": "DT",
    }.items()
    for tag in tags.split()
}
# These head a phrase in the treebank, whether the parser makes them heads or dependents.
_FUNCTIONAL = {"P": "PP", "LC": "LCP", "DEG": "DNP", "DEC": "CP", "DEV": "DVP"}
# A word that stands alone in one of these relations is no phrase.
_BARE = frozenset(("compound:nn", "compound:vc", "name", "advmod:rcomp", "cop", "NMOD"))
_SUBJECTS = ("nsubj", "csubj", "SBJ")
_COORDINATION = frozenset(("conj", "cc", "CJT", "CJTN"))


class Projector:
    """Projects the words of a batch, whose tags and relations are given as text."""

    def __init__(self, words: Array, tags: Sequence[str], relations: Sequence[str]) -> None:
        self.tags, self.relations = tags, relations
        self.heads, self.left, self.right = (words[f].tolist() for f in ("head", "left", "right"))
        self.dependents: list[list[int]] = [[] for _ in tags]
        for word, punct in enumerate(words["punct"].tolist()):
            if not punct:
                self.dependents[self.heads[word]].append(word)

    def brackets(self, first: int, last: int) -> list[Bracket]:
        """A sentence's phrases. Each word's come outermost first, and the root's before all."""
        found: list[Bracket] = []
        for word in range(first, last + 1):
            own = [
                Bracket(
                    label,
                    min([word, *(self.left[each] for each in held)]),
                    max([word, *(self.right[each] for each in held)]),
                )
                for label, held in self._layers(word)
            ]
            if self.heads[word] or not own:
                found += own
            else:
                found[:0] = [Bracket(own[0].label, first, last), *own[1:]]
        return found

    def _layers(self, word: int) -> Iterator[tuple[str, list[int]]]:
        """The phrases that grow from a word, outermost first, each with the dependents in it."""
        tag, held = self.tags[word], self.dependents[word]
        while held and (marker := self._marker(word, held)):
            yield _FUNCTIONAL[self.tags[marker]], held
            held = [each for each in held if each != marker]
        phrase = _PROJECTS.get(tag)
        if not self.dependents[word] and (not phrase or self.relations[word] in _BARE):
            return
        phrase = phrase or _FUNCTIONAL.get(tag, "XP")
        copula = max((i for i in held if i < word and self.relations[i] == "cop"), default=0)
        if phrase == "VP" or copula:
            for label, within in self._clause(word, held, copula or word):
                yield label, within
            held = [each for each in within if each > copula]
        if phrase != "VP" or copula:
            yield phrase, held

    def _marker(self, word: int, held: list[int]) -> int:
        """The function word at an edge that takes all the rest as its complement, or 0."""
        before, after = held[0], held[-1]
        closes = after > word and self.tags[after] in _FUNCTIONAL and self.tags[after] != "P"
        closes = closes and not self.dependents[after]
        opens = before < word and self.tags[before] == "P" and not self.dependents[before]
        # 在…上 is a PP over an LCP, but 对…的 is a DNP over a PP.
        if opens and not (closes and self.tags[after] != "LC"):
            return before
        return after if closes else 0

    def _clause(self, word: int, held: list[int], verb: int) -> Iterator[tuple[str, list[int]]]:
        """An IP, then VPs that shed in turn the subject, later conjuncts and the adverbials."""
        relations = self.relations
        subject = max(
            (i for i in held if i < verb and relations[i].startswith(_SUBJECTS)), default=0
        )
        if subject or not self.heads[word]:
            yield "IP", held
        held = [each for each in held if each > subject]
        yield "VP", held
        conjuncts = [each for each in held if each > word and relations[each] in _COORDINATION]
        if conjuncts:
            held = [each for each in held if each < conjuncts[0]]
            yield "VP", held
        if held and held[0] < verb:
            yield "VP", [each for each in held if each >= verb]
