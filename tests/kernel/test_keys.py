import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_dcpt.compiled import columns
from spacy_dcpt.errors import ModelError
from spacy_dcpt.kernel.fragments import fragments
from spacy_dcpt.kernel.hashing import SEED, fold, hash_text, hash_values
from spacy_dcpt.kernel.table import KeyTable, shorten
from spacy_dcpt.kernel.templates import template_keys
from spacy_dcpt.kernel.trees import Forest, Tree
from spacy_dcpt.syntax.tokens import word_hashes

integers = st.integers(-(2**63), 2**63 - 1)
ROWS = np.array([(1, 7), (2, 7)], columns("h size"))
WORDS = np.array([(0, 0), (2, 10), (0, 20)], columns("head tag"))


def test_golden_keys():
    """Stored models depend on these values, on every platform."""
    assert hash_text("合作") == 2109215766481796299
    assert template_keys(["h.head.tag+size"], ROWS, WORDS)[0, 0] == 8005022947131823164
    assert fragments(Forest.pack([Tree.parse("(NN 合作)")]), 0.5).keys[0] == -3843527926857379286


@given(integers, integers)
def test_compiled_and_plain_hashes_agree(first, second):
    assert fold(fold(SEED, first), second) == hash_values([first, second])


def test_templates_step_through_the_word_table():
    seed = hash_text("h.head.tag+size")
    keys = template_keys(["size", "h.head.tag+size"], np.tile(ROWS, 100), WORDS)
    assert keys[1].tolist() == [fold(fold(seed, 20), 7), fold(fold(seed, 0), 7)] * 100
    assert len(set(keys[0])) == 1


def test_an_unknown_column_is_named():
    with pytest.raises(ModelError, match="'colour'"):
        template_keys(["h.colour"], ROWS, WORDS)


@given(st.lists(integers), st.lists(integers))
def test_the_table_finds_what_a_dict_finds(stored, others):
    keys = np.unique(shorten(np.array(stored, np.int64)))
    rows = {key: row for row, key in enumerate(keys.tolist(), 1)}
    asked = np.array(stored + others, np.int64)
    assert KeyTable(keys).find(asked).tolist() == [rows.get(k, 0) for k in shorten(asked).tolist()]


@given(st.text("甲乙丙丁戊己，。", min_size=1, max_size=40))
def test_words_of_any_length_hash_as_their_text(word):
    assert word_hashes([word]).tolist() == [hash_text(word)]
