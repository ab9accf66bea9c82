"""Bracketed trees: finding them in a file, and what a Record keeps of one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from nltk.tree import Tree

from ..errors import InputError
from ..records import FrameRecord
from ..syntax.heads import category
from .arcs import Arcs
from .reading import files, lines, located
from .record import Phrase, Record
from .relations import Arc, Child, attach_children
from .sentence import ROOT, Sentence

EMPTY_CATEGORY = "-NONE-"
MAX_DEPTH = 200
_MARKUP = re.compile(r"^(?:</?[A-Za-z][^<>]*>\s*)+|(?:\s*</[A-Za-z]+>)+$")
_BARE_BRACKET = re.compile(r"\(PU ([()])\)")
_NODE = re.compile(r"\([A-Z]+ [^()]+\)")
_INDEX = re.compile(r"[-=]\d+")


def escaped(word: str) -> str:
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def parse_tree(brackets: str) -> Tree:
    """One tree, without the node that wraps it."""
    try:
        tree = Tree.fromstring(brackets)
    except ValueError as error:
        raise ValueError(f"this tree is malformed: {' '.join(str(error).split())}") from None
    while tree.label() in ("", "TOP", "ROOT") and len(tree) == 1 and isinstance(tree[0], Tree):
        tree = tree[0]
    return tree


def trees(path: Path, encoding: str) -> Iterator[tuple[int, Tree]]:
    """Each tree of a file with its first line. SGML and text between the trees are passed over."""
    pending: list[str] = []
    depth = first = 0
    for number, raw in lines(path, encoding):
        line = _BARE_BRACKET.sub(lambda match: f"(PU {escaped(match[1])})", _MARKUP.sub("", raw))
        if not pending:
            if not (line.startswith(("(", ")")) or _NODE.search(line)):
                continue
            first = number
        elif raw and not line:
            break
        pending.append(line)
        depth += line.count("(") - line.count(")")
        if depth <= 0:
            with located(path, first):
                tree = parse_tree(" ".join(pending))
            yield first, tree
            pending = []
    if pending:
        raise InputError(path, first, f"this tree lacks {depth} closing bracket(s)")


def to_sentence(tree: Tree) -> Sentence:
    """A tree's words, tags, phrases and dependencies, without its empty categories."""
    words: list[str] = []
    tags: list[str] = []
    phrases: list[Phrase] = []
    arcs: list[Arc] = []

    def visit(node: Tree, depth: int) -> Child | None:
        label, start, place = node.label(), len(words), len(phrases)
        if depth > MAX_DEPTH:
            raise ValueError(f"this tree is more than {MAX_DEPTH} levels deep")
        if len(node) == 1 and isinstance(node[0], str):
            if label == EMPTY_CATEGORY:
                return None
            words.append(node[0].replace("-LRB-", "(").replace("-RRB-", ")"))
            tags.append(category(label))
            return Child(tags[-1], start, words[-1])
        for child in node:
            if isinstance(child, str):
                raise ValueError(f"the word {child} in ({label} ...) has no tag of its own")
        label = _INDEX.sub("", label) or "TOP"
        phrases.append(Phrase(label, start, start))
        children = [found for child in node if (found := visit(child, depth + 1))]
        if not children:
            phrases.pop()
            return None
        phrases[place] = Phrase(label, start, len(words))
        return attach_children(label, children, arcs)

    visit(tree, 0)
    heads, relations = list(range(len(words))), [ROOT] * len(words)
    for word, head, relation in arcs:
        heads[word], relations[word] = head, relation
    return Sentence(words, tags, heads, relations, phrases)


def _with_heads(record: Record) -> tuple[FrameRecord, ...]:
    """The frames with heads from the corpus's own tree, so that no gold label rests on a parser."""
    if not (record.syntax and record.syntax.heads):
        return record.frames
    arcs = Arcs(record.text, record.syntax)
    return tuple(
        frame._replace(arguments=tuple(a._replace(head=arcs.head_of(a)) for a in frame.arguments))
        for frame in record.frames
    )


def replace_brackets(
    records: Iterable[Record], path: Path, encoding: str = "utf-8"
) -> Iterator[Record]:
    """The records with a parser's tags, phrases and derived dependencies in place of their own.

    A tree is found by its words, so one file can serve every split, in any order.
    """
    parses = {}
    for file in files(path):
        for number, tree in trees(file, encoding):
            with located(file, number):
                parse = to_sentence(tree)
            parses[tuple(parse.words)] = parse
    for record in records:
        if record.syntax is None:
            raise InputError(path, None, f"the corpus has no tokens for {record.text[:30]!r}")
        tags: list[str] = []
        relations: list[str] = []
        heads, phrases = [], []
        for first, end in record.syntax.sentences:
            words = tuple(
                record.text[left:right] for left, right in record.syntax.tokens[first:end]
            )
            if words not in parses:
                cause = f"no tree has the words {' '.join(words)!r}: parse the corpus's own tokens"
                raise InputError(path, None, cause)
            parse = parses[words]
            tags += parse.tags
            heads += [head + first for head in parse.heads]
            relations += parse.relations
            phrases += [Phrase(label, a + first, b + first) for label, a, b in parse.phrases]
        syntax = replace(
            record.syntax,
            tags=tuple(tags),
            heads=tuple(heads),
            relations=tuple(relations),
            phrases=tuple(phrases),
        )
        yield replace(record, frames=_with_heads(record), syntax=syntax)
