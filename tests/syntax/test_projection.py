import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_dcpt import parts
from spacy_dcpt.constituents import with_phrases
from spacy_dcpt.kernel.hashing import hash_text
from spacy_dcpt.parses import read_batch
from spacy_dcpt.stages.phrase_columns import phrase_columns
from spacy_dcpt.syntax.lexicon import build_lexicon
from spacy_dcpt.syntax.tokens import read_tokens
from spacy_dcpt.syntax.words import build_words

LABELS = {hash_text(x): x for x in ("IP", "VP", "NP", "PP", "LCP", "DNP", "CP", "ADVP")}


def project(words, tags, heads, deps):
    batch = read_batch(
        [Doc(Vocab(), words, [False] * len(words), tags=tags, heads=heads, deps=deps)]
    )
    table = build_words(read_tokens(batch.parse), build_lexicon({}, {}, np.empty((0, 0))))
    return with_phrases(batch, table, {})


@pytest.mark.parametrize(
    ("parse", "tree"),
    [
        (
            "他/PN/4/nsubj 在/P/2/case 会/NN/4/nmod:prep 上/LC/2/case 发言/VV/4/ROOT",
            "(IP (NP 他) (VP (PP 在 (LCP (NP 会) 上)) (VP 发言)))",
        ),
        (
            "他/PN/3/SBJ 在/P/3/LOC 家/NN/1/COMP 休息/VV/3/ROOT",
            "(IP (NP 他) (VP (PP 在 (NP 家)) (VP 休息)))",
        ),
        (
            "这/PN/5/nsubj 是/VC/5/cop 我/PN/3/nsubj 买/VV/5/acl 的/DEC/3/mark 书/NN/5/ROOT",
            "(IP (NP 这) (VP 是 (NP (CP (IP (NP 我) (VP 买)) 的) 书)))",
        ),
        (
            "对/P/1/case 水质/NN/3/nmod 的/DEG/1/case 调查/NN/3/ROOT",
            "(NP (DNP (PP 对 (NP 水质)) 的) 调查)",
        ),
        (
            "猫/NN/1/nsubj 吃/VV/1/ROOT 鱼/NN/1/dobj ，/PU/1/punct 睡/VV/1/conj",
            "(IP (NP 猫) (VP (VP 吃 (NP 鱼)) ， (VP 睡)))",
        ),
    ],
)
def test_a_parse_projects_treebank_phrases(parse, tree):
    words, tags, heads, deps = map(list, zip(*(w.split("/") for w in parse.split()), strict=True))
    nodes = project(words, tags, list(map(int, heads)), deps).phrases.nodes

    def show(node):
        if node <= len(words):
            return words[node - 1]
        children = sorted(np.flatnonzero(nodes["parent"] == node), key=nodes["first"].__getitem__)
        return f"({LABELS[nodes['label'][node]]} {' '.join(map(show, children))})"

    assert show(len(words) + 1) == tree


@given(st.data())
def test_any_parse_gives_candidates_that_tile_the_sentence(data):
    size = data.draw(st.integers(1, 12))

    def each(values):
        return data.draw(st.lists(st.sampled_from(values), min_size=size, max_size=size))

    words, order = each(["猫", "追", "，"]), data.draw(st.permutations(range(size)))
    heads = {word: data.draw(st.sampled_from(order[: i or 1])) for i, word in enumerate(order)}
    tags = each(["NN", "VV", "P", "LC", "DEG", "AD", "PU", "odd"])
    deps = each(["nsubj", "cop", "conj", "dep", "compound:nn"])
    syntax = project(words, tags, [heads[i] for i in range(size)], deps)
    for p in range(1, size + 1):
        rows = phrase_columns(syntax, parts.prunings["c-command.v1"](syntax, np.array([p])))
        covered = [i for row in rows for i in range(row["first"], row["last"] + 1)]
        wanted = [i for i in range(1, size + 1) if i != p and words[i - 1] != "，"]
        assert sorted(i for i in covered if words[i - 1] != "，") == wanted
