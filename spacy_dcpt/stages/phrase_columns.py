"""What Sun 2010 reads of a candidate phrase and its predicate. docs/papers.md defines each."""

from functools import cache

import numpy as np

from ..compiled import Array, columns, compiled, matrix
from ..errors import DcptError
from ..kernel.hashing import SEED, fold, hash_text
from ..syntax import labels
from ..syntax.words import Syntax
from .candidates import CANDIDATE
from .prunings import phrases_of

_SHARED = CANDIDATE.names or ()
PHRASE_CANDIDATE = columns(
    *_SHARED,
    # From words and tags alone. `before_lc` is a word.
    "verb_class frame length has_nt before_lc",
    # Words: the heads of the phrase, of its parent and siblings, and of a PP's complement.
    "head parent_head left_head right_head pp_head",
    "category parent_category left_category right_category",
    "subcat rule parent_rule lrw_c lrw_p htr_p htr_w",
    "phrase_path left_path right_path cpath right_cpath cct",
)
_NT, _PP, _CANDIDATE, _VERB, _NOUN = map(hash_text, ("NT", "PP", "C", "V", "N"))
_class_hash = cache(hash_text)


@compiled
def _largest_inside(nodes: Array, first: int, last: int, p: int) -> int:
    """The highest, widest node among these words that does not hold the predicate."""
    best, width, word = 0, -1, first
    while word <= last:
        node = word
        while nodes[node].parent:
            above = nodes[nodes[node].parent]
            if (
                above.inner_first < first
                or above.inner_last > last
                or above.first <= p <= above.last
            ):
                break
            node = nodes[node].parent
        if node != p and nodes[node].last - nodes[node].first >= width:
            best, width = node, nodes[node].last - nodes[node].first
        word = nodes[node].last + 1
    return best


@compiled
def _rule(words: Array, nodes: Array, node: int, lexical: bool) -> int:
    state, child = fold(SEED, nodes[node].label), nodes[node].child
    while child:
        state = fold(state, nodes[child].label)
        if lexical and child == nodes[node].head_child:
            state = fold(state, words[nodes[node].head].word)
        child = nodes[child].right
    return state


@compiled
def _thread(nodes: Array, node: int, goal: int) -> int:
    """The categories of two nodes and of the largest nodes between them, from left to right."""
    state = fold(SEED, nodes[node].label)
    while node != goal:
        while not nodes[node].right:
            node = nodes[node].parent
        node = nodes[node].right
        while node != goal and nodes[node].last >= nodes[goal].first:
            node = nodes[node].child
        state = fold(state, nodes[node].label)
    return state


@compiled
def _describe_paths(nodes: Array, rows: Array) -> None:
    for c in rows:
        node, path, clustered = c.node, SEED, SEED
        while not nodes[node].first <= c.p <= nodes[node].last:
            path = fold(fold(path, nodes[node].label), labels.UP)
            clustered = fold(fold(clustered, nodes[node].cluster), labels.UP)
            node = nodes[node].parent
        top = nodes[node]
        c.left_path = c.phrase_path = fold(path, top.label)
        c.cpath = fold(clustered, top.cluster)
        c.right_path, c.right_cpath = fold(SEED, top.label), fold(SEED, top.cluster)
        while node != c.p:
            node = nodes[node].child
            while nodes[node].last < c.p:
                node = nodes[node].right
            c.phrase_path = fold(fold(c.phrase_path, labels.DOWN), nodes[node].label)
            c.right_path = fold(fold(c.right_path, labels.DOWN), nodes[node].label)
            c.cpath = fold(fold(c.cpath, labels.DOWN), nodes[node].cluster)
            c.right_cpath = fold(fold(c.right_cpath, labels.DOWN), nodes[node].cluster)
        before = nodes[c.node].last < c.p
        c.cct = _thread(nodes, c.node, c.p) if before else _thread(nodes, c.p, c.node)


@compiled
def _describe_phrases(words: Array, nodes: Array, rows: Array) -> None:
    for c in rows:
        c.node = c.node or _largest_inside(nodes, c.first, c.last, c.p)
        node = nodes[c.node]
        parent, left, right = nodes[node.parent], nodes[node.left], nodes[node.right]
        c.head, c.category = node.head, node.label
        c.parent_head, c.parent_category = parent.head, parent.label
        c.left_head, c.left_category = left.head, left.label
        c.right_head, c.right_category = right.head, right.label
        c.rule, c.lrw_c = _rule(words, nodes, c.node, False), _rule(words, nodes, c.node, True)
        c.parent_rule = _rule(words, nodes, node.parent, False)
        c.lrw_p = _rule(words, nodes, node.parent, True)
        c.subcat = _rule(words, nodes, nodes[c.p].parent, False)
        if node.label == _PP:
            complement = nodes[nodes[node.head_child].right]
            localized = words[complement.head].tag == labels.LOCALIZER and complement.child
            c.pp_head = nodes[complement.child].head if localized else complement.head
        trace = SEED
        while node.child:
            trace, node = fold(fold(trace, node.label), labels.DOWN), nodes[node.head_child]
        c.htr_p, c.htr_w = fold(trace, node.label), fold(trace, words[c.head].word)


@compiled
def _describe_words(words: Array, rows: Array) -> None:
    for c in rows:
        c.length = c.last - c.first + 1
        c.before_lc = words[c.last].prev * (words[c.last].tag == labels.LOCALIZER)
        c.frame, previous, p = SEED, 0, words[c.p]
        for i in range(min(c.first, p.clause_first), max(c.last, p.clause_last, c.p) + 1):
            tag, mark = words[i].tag, 0
            if i == c.p:
                mark = _VERB
            elif c.first <= i <= c.last:
                mark, c.has_nt = _CANDIDATE, c.has_nt | (tag == _NT)
            elif tag in labels.NOUNS:
                mark = _NOUN
            elif tag == labels.BA or tag in labels.PASSIVES:
                mark = tag
            if mark and mark != previous:
                c.frame, previous = fold(c.frame, mark), mark


def phrase_columns(syntax: Syntax, candidates: Array) -> Array:
    """The candidates as PHRASE_CANDIDATE. One that is no phrase stands for the largest in it."""
    if candidates.dtype != CANDIDATE:
        raise DcptError("Sun's features describe arguments: use them in identify and classify.")
    words, (nodes, classes) = syntax.words, phrases_of(syntax)
    rows = np.zeros(len(candidates), PHRASE_CANDIDATE)
    matrix(rows)[:, : len(_SHARED)] = matrix(candidates)
    verbs, places = np.unique(words["word"][rows["p"]], return_inverse=True)
    rows["verb_class"] = np.array([_class_hash(classes.get(v, "")) for v in verbs.tolist()])[places]
    _describe_words(words, rows)
    _describe_phrases(words, nodes, rows)
    _describe_paths(nodes, rows)
    return rows
