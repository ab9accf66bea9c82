"""Candidates: a predicate `p`, a head word `h`, a span of words, and how they are related."""

import numpy as np

from ..compiled import Array, columns, compiled
from ..kernel.hashing import SEED, fold
from ..syntax import labels
from ..syntax.words import Syntax, common_ancestor, distance, dominates

CANDIDATE = columns(
    # `first` and `last` are the span's edges, and `node` is its phrase, if it is one.
    "p h first last node",
    # The lowest word over both, and its dependents towards each.
    "top h_branch p_branch",
    # From `h` to `p`: the relations; the same with conjuncts left out; the tags; the two halves.
    "path short_path tag_path up_path down_path",
    # The arcs up and down; 0 before the predicate and 1 after it; its place by the support verb.
    "family position by_support",
    # Between `h` and `p`, in buckets: words, commas and verbal predicates; the number of subjects.
    "distance commas verbs subjects",
    # Of the span: the words between it and `p`, and the landmarks among them; its size, commas,
    # verbal predicates and unmatched brackets; how its edges lie to those of `h`'s subtree.
    "gap landmarks size inner_commas inner_verbs balance fit",
)

# Fragments multiply with each arc, so the wide pruning bounds the path.
MAX_ARCS = 9
_REACH = 70


@compiled
def bucket(count: int) -> int:
    return count if count < 5 else 5 + (count > 6) + (count > 9) + (count > 14) + (count > 24)


@compiled
def subtree_span(words: Array, p: int, h: int) -> tuple[int, int]:
    """The subtree of `h`, less the predicate's branch and all beyond it, and edge punctuation."""
    first, last, branch = words[h].left, words[h].right, p
    if dominates(words, h, p):
        while words[branch].head != h:
            branch = words[branch].head
    if h < p:
        last = min(last, p - 1, words[branch].left - 1 if words[branch].left > h else p)
    else:
        first = max(first, p + 1, words[branch].right + 1 if words[branch].right < h else p)
    while first < h and words[first].punct:
        first += 1
    while last > h and (words[last].punct or words[last].word == labels.DE):
        last -= 1
    return first, last


@compiled
def _describe_spans(words: Array, candidates: Array) -> None:
    for c in candidates:
        before, after = (c.last, c.p) if c.last < c.p else (c.p, c.first)
        c.gap, c.size = bucket(max(after - before - 1, 0)), bucket(c.last - c.first)
        c.landmarks, count, previous = 0, 0, 0
        for i in range(before + 1, after):
            mark = words[i].landmark
            if mark and mark != previous:
                c.landmarks, count, previous = fold(c.landmarks, mark), count + 1, mark
                if count == 5:
                    break
        first, last = words[c.first], words[c.last]
        c.inner_commas = min(last.commas - first.commas, 2)
        c.inner_verbs = min(last.verbs + (last.kind == 1) - first.verbs, 2)
        c.balance = last.brackets - first.brackets
        own_first, own_last = subtree_span(words, c.p, c.h) if c.h != c.p else (c.h, c.h)
        c.fit = 3 * np.sign(c.first - own_first) + np.sign(c.last - own_last)


@compiled
def _describe_paths(words: Array, candidates: Array, stack: Array) -> None:
    for c in candidates:
        p, h = words[c.p], words[c.h]
        c.top = common_ancestor(words, c.h, c.p)
        path = short = tags = SEED
        i, c.h_branch, c.p_branch = c.h, 0, 0
        while i != c.top:
            word = words[i]
            path, tags = (
                fold(fold(path, word.dep), labels.UP),
                fold(fold(tags, word.tag), labels.UP),
            )
            short = short if word.dep == labels.CONJ and i != c.h else fold(short, word.dep)
            c.h_branch, i = i, word.head
        c.up_path, c.down_path, short = path, SEED, fold(short, labels.DOWN)
        path, tags = fold(path, words[i].dep), fold(tags, words[i].tag)
        i, down = c.p, 0
        while i != c.top:
            stack[down], down, c.p_branch, i = i, down + 1, i, words[i].head
        for k in range(down - 1, -1, -1):
            word = words[stack[k]]
            path = fold(fold(path, labels.DOWN), word.dep)
            tags = fold(fold(tags, labels.DOWN), word.tag)
            short = short if word.dep == labels.CONJ else fold(short, word.dep)
            c.down_path = fold(c.down_path, word.dep)
        c.path, c.short_path, c.tag_path = path, short, tags
        c.family = 8 * min(h.depth - words[c.top].depth, 4) + min(down, 4)
        c.position, c.distance = c.h > c.p, bucket(abs(c.h - c.p))
        c.commas = min(abs(h.commas - p.commas), 3)
        c.verbs = min(abs(h.verbs - p.verbs) - (words[min(c.h, c.p)].kind == 1), 3)
        before, after = min(c.h, c.p), max(c.h, c.p)
        c.subjects = min(words[max(after - 1, before)].subjects - words[before].subjects, 2)
        c.by_support = 0
        if p.support:
            c.by_support = 2 + np.sign(c.h - p.support) + 4 * (h.head == p.support)


def with_spans(words: Array, candidates: Array, first: Array, last: Array) -> Array:
    """The candidates, changed in place to have these spans."""
    candidates["first"], candidates["last"] = first, last
    _describe_spans(words, candidates)
    return candidates


@compiled
def _relate(words: Array, predicates: Array, heads: Array, candidates: Array) -> None:
    for i in range(len(candidates)):
        c = candidates[i]
        c.p, c.h = predicates[i], heads[i]
        c.first, c.last = subtree_span(words, c.p, c.h) if c.h != c.p else (c.h, c.h)
    _describe_paths(words, candidates, np.empty(len(words), np.int64))
    _describe_spans(words, candidates)


def relate(words: Array, predicates: Array, heads: Array) -> Array:
    """Candidates for pairs of words of one sentence, each spanning its head's subtree."""
    candidates = np.zeros(len(heads), CANDIDATE)
    _relate(words, predicates, heads, candidates)
    return candidates


FAMILY, WIDE, SUPPORT = range(3)


@compiled
def _is_family(up: int, down: int) -> bool:
    """Whether a word `up` arcs over the predicate and then `down` arcs is in its family.

    Wang and Zhou's list (section 4): children and grandchildren; the father, with siblings and
    their children and grandchildren; the grandfather, with his children; and his siblings.
    """
    return down <= 2 if up == 0 else down <= 3 if up == 1 else down <= 1 if up == 2 else (
        up == 3 and down == 1
    )  # fmt: skip


@compiled
def _pairs(words: Array, predicates: Array, rule: int) -> tuple[Array, Array]:
    count, room = 0, 1
    for p in predicates:
        room += words[p].sentence_last - words[p].sentence_first
    out = np.empty((2, room), np.int64)
    for p in predicates:
        for h in range(words[p].sentence_first, words[p].sentence_last + 1):
            if h == p or words[h].punct:
                continue
            if rule == FAMILY:
                top = words[common_ancestor(words, p, h)].depth
                keep = _is_family(words[p].depth - top, words[h].depth - top)
            elif rule == WIDE:
                keep = h != words[p].support and abs(h - p) <= _REACH
                keep = keep and distance(words, p, h) <= MAX_ARCS
            else:
                keep = words[h].kind == 1 or words[h].tag in labels.VERBS
                keep = keep and -_REACH // 2 <= h - p <= 8
                keep = keep and distance(words, p, h) <= MAX_ARCS
            out[0, count], out[1, count] = p, h
            count += keep
    return out[0, :count], out[1, :count]


def _prune(syntax: Syntax, predicates: Array, rule: int) -> Array:
    return relate(syntax.words, *_pairs(syntax.words, predicates, rule))


def family(syntax: Syntax, predicates: Array) -> Array:
    """The pruning of Wang and Zhou 2013."""
    return _prune(syntax, predicates, FAMILY)


def wide(syntax: Syntax, predicates: Array) -> Array:
    """Nearly every word of the sentence, so that a wrong arc loses no argument."""
    return _prune(syntax, predicates, WIDE)


def verbs_near(syntax: Syntax, predicates: Array) -> Array:
    """The verbs that could support each of these nouns."""
    return _prune(syntax, predicates, SUPPORT)
