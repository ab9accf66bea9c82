"""The example of Wang and Zhou 2013, with the paper's own parse."""

from functools import reduce
from operator import xor

import numpy as np
import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_dcpt import parts
from spacy_dcpt.features.table1 import TABLE_1
from spacy_dcpt.kernel.hashing import fold, hash_text, hash_values
from spacy_dcpt.kernel.templates import template_keys
from spacy_dcpt.parses import read_batch
from spacy_dcpt.stages.candidates import family, relate
from spacy_dcpt.syntax.dcpt import Scheme
from spacy_dcpt.syntax.lexicon import build_lexicon
from spacy_dcpt.syntax.tokens import MAX_SENTENCE, read_tokens
from spacy_dcpt.syntax.words import Syntax, build_words

WORDS = ["中国", "进出口", "银行", "与", "企业", "加强", "合作"]
TAGS = ["NR", "NN", "NN", "CC", "NN", "VV", "NN"]
DEPS = ["NMOD", "NMOD", "SBJ", "CJTN", "CJT", "ROOT", "COMP"]
NAMES = {hash_text(label): label for label in WORDS + TAGS + DEPS}


def syntax_of(words, heads, tags=None, deps=None):
    size = len(words)
    doc = Doc(
        Vocab(), words, [False] * size, tags=tags or ["NN"] * size, heads=heads,
        deps=deps or ["dep"] * size,
    )  # fmt: skip
    lexicon = build_lexicon({}, {}, np.empty((0, 0)))
    return Syntax(build_words(read_tokens(read_batch([doc]).parse), lexicon))


@pytest.fixture
def example():
    syntax = syntax_of(WORDS, [2, 2, 5, 2, 3, 5, 5], TAGS, DEPS)
    syntax.words["support"][7] = 6
    return syntax, relate(syntax.words, np.array([7]), np.array([5]))


def test_the_whole_dcpt(example):
    assert str(Scheme(whole=True)(*example).tree(0, NAMES)) == (
        "(ROOT (VV 加强) (SBJ (NN 银行) (NMOD (NR 中国)) (NMOD (NN 进出口)) "
        "(CJTN (CC 与) (CJT (NN 企业)))) (COMP (NN 合作)))"
    )


@pytest.mark.parametrize(
    ("scheme", "tree"),
    [
        ("spt", "(ROOT (SBJ (CJTN (CJT (NN 企业)))) (COMP (NN 合作)))"),
        ("sv-spt", "(ROOT (VV 加强) (SBJ (CJTN (CJT (NN 企业)))) (COMP (NN 合作)))"),
        ("h-spt", "(ROOT (SBJ (CJTN (CC 与) (CJT (NN 企业)))) (COMP (NN 合作)))"),
        ("h-sv-spt", "(ROOT (VV 加强) (SBJ (CJTN (CC 与) (CJT (NN 企业)))) (COMP (NN 合作)))"),
        ("dw", "(加强 (银行 (与 企业)) 合作)"),
        ("gr", "(ROOT (SBJ (CJTN CJT)) COMP)"),
        ("grw", "(ROOT (加强 (SBJ (银行 (CJTN (与 (CJT 企业))))) (COMP 合作)))"),
    ],
)
def test_schemes(example, scheme, tree):
    assert str(parts.schemes[f"{scheme}.v1"](*example).tree(0, NAMES)) == tree


def test_a_support_verb_off_the_path_brings_its_own(example):
    syntax, _ = example
    syntax.words["support"][3] = 6
    forest = Scheme(support=True)(syntax, relate(syntax.words, np.array([3]), np.array([1])))
    assert str(forest.tree(0, NAMES)) == "(ROOT (VV 加强) (SBJ (NN 银行) (NMOD (NR 中国))))"


def test_table_1(example):
    def sequence(text):
        return hash_values(map(hash_text, text.split()))

    def members(*labels):
        return reduce(xor, map(hash_text, labels), 0)

    path, noun = sequence("CJT ↑ CJTN ↑ SBJ ↑ ROOT ↓ COMP"), hash_text("NN")
    expected = {
        "Dependent word and its POS tag": [[hash_text("企业")], [noun]],
        "Dependency relation type": [[hash_text("CJT")]],
        "Predicate word and its POS tag": [[hash_text("合作")], [noun]],
        "Head word and its POS tag": [[hash_text("与")], [hash_text("CC")]],
        "DepSubCat": [[sequence("COMP")]],
        "DeprelPath": [[path]],
        "POSPath": [[sequence("NN ↑ CC ↑ NN ↑ VV ↓ NN")]],
        "Path": [[noun, path, noun]],
        # A sibling's grandchild: three arcs below the word that is one above the predicate.
        "Family membership": [[8 * 3 + 1]],
        "ChildDepSet": [[members()]],
        "ChildPOSSet": [[members()]],
        "SiblingDepSet": [[members("SBJ")]],
        "SiblingPOSSet": [[members("NN")]],
        "Position": [[0]],
    }
    syntax, candidates = example
    assert list(TABLE_1) == list(expected)
    for feature, templates in TABLE_1.items():
        pairs = zip(templates, expected[feature], strict=True)
        keys = [reduce(fold, values, hash_text(template)) for template, values in pairs]
        assert template_keys(templates, candidates, syntax.words)[:, 0].tolist() == keys, feature


def test_family_pruning():
    governors = {
        "great-grandfather": "great-grandfather", "great-uncle": "great-grandfather",
        "far-cousin": "great-uncle", "grandfather": "great-grandfather", "uncle": "grandfather",
        "cousin": "uncle", "father": "grandfather", "sibling": "father", "nephew": "sibling",
        "grandnephew": "nephew", "far-nephew": "grandnephew", "self": "father", "child": "self",
        "grandchild": "child", "far-child": "grandchild",
    }  # fmt: skip
    names = list(governors)
    syntax = syntax_of(names, [names.index(governor) for governor in governors.values()])
    kept = {names[h - 1] for h in family(syntax, np.array([names.index("self") + 1]))["h"]}
    assert kept == {
        "father", "grandfather", "great-uncle", "uncle", "sibling", "nephew", "grandnephew",
        "child", "grandchild",
    }  # fmt: skip


def test_a_span_leaves_out_the_predicates_branch():
    words = syntax_of(["那", "养殖", "的", "新鲜", "生蚝"], [4, 4, 1, 4, 4]).words
    (candidate,) = relate(words, np.array([2]), np.array([5]))
    assert (candidate["first"], candidate["last"]) == (4, 5)


def test_cycles_and_endless_sentences_still_give_trees():
    size = 3 * MAX_SENTENCE
    words = syntax_of(["货"] * size, [(i + 1) % size for i in range(size)]).words[1:]
    assert set(words["sentence_last"] - words["sentence_first"]) == {MAX_SENTENCE - 1}
    assert (words["head"] == 0).sum() == 3
    assert syntax_of(["甲", "乙"], [1, 0]).words["depth"].tolist() == [0, 1, 2]
