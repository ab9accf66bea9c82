"""The word table: one record for each word, with all that templates can read of it.

Words are numbered from 1. Word 0 is all zeros, and is where a link to no word leads.
"""

from typing import Any, NamedTuple

import numpy as np

from ..compiled import Array, columns, compiled, matrix
from ..kernel.hashing import SEED, fold
from ..kernel.table import find_rows
from . import labels
from .lexicon import FIELDS, SORT, Lexicon
from .tokens import PUNCTUATION_SHAPE, Tokens, hash_word

WORD = columns(
    "word shape tag dep length punct",
    # Its first and last characters, and what the lexicon says of those as words.
    "initial final initial_sort final_sort",
    *FIELDS,
    # Links to other words: in the text; in the tree; the edges of the subtree, and of the sentence.
    "prev next head child sibling left right sentence_first sentence_last",
    # Its first `case` dependent, subject, last object or complement, and the head of its chain
    # of conjuncts; the first and last words between the commas round it.
    "case subject object conjunct clause_first clause_last",
    # The relations of its dependents in order after its own, and sets of relations and tags.
    "subcat child_deps child_tags sibling_deps sibling_tags",
    # The last of 把, 被 and 的's likes before it in its clause, and the last preposition.
    "voice preposition",
    # Its depth, its place in pre-order, the last such place below it, and the commas and open
    # brackets before it, and the subjects up to it.
    "depth order order_end commas brackets subjects",
    # Known once predicates are: 0 or 1 + an index into KINDS; its support verb; the nearest
    # verbal predicates; how many of those come before it; what it is as a landmark, if anything.
    "kind support prev_verb next_verb verbs landmark",
    # Where it stands in the batch's text.
    "start end",
)
_LEXICAL = (WORD.names or ()).index(FIELDS[0])


class Syntax(NamedTuple):
    """The words of a batch, and whatever else its structure adds, such as phrases."""

    words: Array
    phrases: Any = None


@compiled
def _copy_tokens(chars: Array, offsets: Array, tokens: Array, words: Array) -> None:
    first = 1
    for i in range(1, len(words)):
        token, word = tokens[i - 1], words[i]
        word.word, word.shape, word.tag, word.dep = token.word, token.shape, token.tag, token.dep
        word.initial = hash_word(chars, token.start, token.start + 1)
        word.final = hash_word(chars, token.end - 1, token.end)
        word.length = min(token.end - token.start, 5)
        word.punct = token.shape == PUNCTUATION_SHAPE
        word.start, word.end = offsets[token.start], offsets[token.end - 1] + 1
        word.head = token.head + 1
        if i == len(tokens) or tokens[i].opens:
            for k in range(first, i + 1):
                words[k].sentence_first, words[k].sentence_last = first, i
                words[k].prev, words[k].next = (k - 1) * (k > first), (k + 1) * (k < i)
            first = i + 1


@compiled
def _join_trees(words: Array, first: int, last: int) -> int:
    """Make one tree of a sentence, whatever the parser made of it, and return its root."""
    for i in range(first, last + 1):
        if words[i].head == i:
            words[i].head = 0
        elif not first <= words[i].head <= last:
            words[i].head, words[i].dep = 0, labels.ROOT
    root = 0
    for i in range(first, last + 1):
        above, steps = i, 0
        while above and steps <= last - first:
            above, steps = words[above].head, steps + 1
        if above:  # a cycle
            words[i].head = 0
        if not words[i].head and (
            not root or (words[i].tag in labels.VERBS and words[root].tag not in labels.VERBS)
        ):
            root = i
    for i in range(last, first - 1, -1):
        word = words[i]
        if i != root:
            word.head = word.head or root
            word.sibling, words[word.head].child = words[word.head].child, i
    return root


@compiled
def _describe_family(words: Array, parent: int) -> None:
    word = words[parent]
    word.subcat = fold(SEED, word.dep)
    i = word.child
    while i:
        child = words[i]
        same_dep = same_tag = earlier_dep = earlier_tag = False
        other = word.child
        while other:
            if other != i and words[other].dep == child.dep:
                same_dep, earlier_dep = True, earlier_dep or other < i
            if other != i and words[other].tag == child.tag:
                same_tag, earlier_tag = True, earlier_tag or other < i
            other = words[other].sibling
        # A set is the exclusive or of its members, so taking one out is one more.
        word.child_deps ^= 0 if earlier_dep else child.dep
        word.child_tags ^= 0 if earlier_tag else child.tag
        child.sibling_deps = 0 if same_dep else child.dep
        child.sibling_tags = 0 if same_tag else child.tag
        word.subcat = fold(word.subcat, child.dep)
        if child.dep == labels.CASE and not word.case:
            word.case = i
        elif child.dep in labels.SUBJECTS:
            word.subject = i
        elif child.dep == labels.OBJECT or child.dep == labels.CCOMP:
            word.object = i
        i = child.sibling
    i = word.child
    while i:
        words[i].sibling_deps ^= word.child_deps
        words[i].sibling_tags ^= word.child_tags
        i = words[i].sibling


@compiled
def _walk_tree(words: Array, root: int, order: int) -> None:
    i, descending = root, True
    while i:
        word = words[i]
        if descending:
            word.order, order = order, order + 1
            word.depth, word.left, word.right = words[word.head].depth + 1, i, i
            word.conjunct = words[word.head].conjunct if word.dep == labels.CONJ else i
            _describe_family(words, i)
            if word.child:
                i = word.child
                continue
        word.order_end = order - 1
        if word.head and not (word.punct and not word.child):
            head = words[word.head]
            head.left, head.right = min(head.left, word.left), max(head.right, word.right)
        i, descending = word.sibling or word.head, word.sibling != 0


@compiled
def _walk_text(words: Array, first: int, last: int) -> None:
    commas, brackets, voice, preposition, clause = 0, 0, 0, 0, first
    for i in range(first, last + 1):
        word = words[i]
        brackets -= brackets > 0 and word.word in labels.CLOSERS
        word.commas, word.brackets = commas, min(brackets, 2)
        word.voice, word.preposition = voice, preposition
        word.subjects = words[word.prev].subjects + (word.dep in labels.SUBJECTS)
        brackets += word.word in labels.OPENERS
        if word.tag == labels.BA or word.tag in labels.PASSIVES or word.word == labels.DE:
            voice = i
        elif word.tag == labels.PREPOSITION:
            preposition = i
        if word.word in labels.COMMAS or i == last:
            for k in range(clause, i + 1):
                words[k].clause_first = clause
                words[k].clause_last = max(i - word.punct, clause)
            commas, voice, preposition, clause = commas + 1, 0, 0, i + 1


@compiled
def _look_up(words: Array, table: Array, slots: Array, entries: Array) -> None:
    """`table` is `words` as a matrix."""
    keys = np.empty((3, len(words)), np.int64)
    for i in range(len(words)):
        keys[0, i], keys[1, i], keys[2, i] = words[i].word, words[i].initial, words[i].final
    rows = find_rows(slots, keys)
    for i in range(1, len(words)):
        for field in range(entries.shape[1]):
            table[i, _LEXICAL + field] = entries[rows[0, i], field]
        words[i].initial_sort = entries[rows[1, i], SORT]
        words[i].final_sort = entries[rows[2, i], SORT]


@compiled
def _describe(words: Array) -> None:
    first = 1
    while first < len(words):
        last = words[first].sentence_last
        _walk_tree(words, _join_trees(words, first, last), first)
        _walk_text(words, first, last)
        first = last + 1


def build_words(tokens: Tokens, lexicon: Lexicon) -> Array:
    words = np.zeros(len(tokens.table) + 1, WORD)
    _copy_tokens(*tokens, words)
    _describe(words)
    _look_up(words, matrix(words), lexicon.table.slots, lexicon.entries)
    return words


@compiled
def _landmark(word: Any) -> int:
    """What is noted of a word that stands between a predicate and a candidate."""
    if word.word in labels.COMMAS or word.word == labels.DE:
        return word.word
    if word.kind == 1:
        return 1
    if word.tag in labels.NOUNS:
        return 2
    if word.tag == labels.COORDINATOR or word.word == labels.LIST_COMMA:
        return 3
    marks = word.tag in (labels.PREPOSITION, labels.BA) or word.tag in labels.PASSIVES
    return word.tag if marks else 0


@compiled
def mark_predicates(words: Array, kinds: Array) -> None:
    """Record which words are predicates: `kinds` is 0, or 1 + an index into KINDS, for each."""
    verb, count = 0, 0
    for i in range(1, len(words)):
        verb = verb if words[i].prev else 0
        words[i].kind, words[i].prev_verb, words[i].verbs = kinds[i], verb, count
        words[i].landmark = _landmark(words[i])
        if kinds[i] == 1:
            verb, count = i, count + 1
    for i in range(len(words) - 1, 0, -1):
        verb = verb if words[i].next else 0
        words[i].next_verb = verb
        verb = i if kinds[i] == 1 else verb


@compiled
def dominates(words: Array, above: int, below: int) -> bool:
    """Whether `below` is `above` or in its subtree."""
    return words[above].order <= words[below].order <= words[above].order_end


@compiled
def common_ancestor(words: Array, first: int, second: int) -> int:
    while not dominates(words, first, second):
        first = words[first].head
    return first


@compiled
def distance(words: Array, first: int, second: int) -> int:
    """The number of arcs between two words of a sentence."""
    top = common_ancestor(words, first, second)
    return words[first].depth + words[second].depth - 2 * words[top].depth
