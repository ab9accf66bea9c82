import pytest

from spacy_dcpt.syntax.heads import head_child


@pytest.mark.parametrize(
    ("parent", "children", "head"),
    [
        ("NP-OBJ", "NN NN", 1),
        ("NP", "DNP NP-PN ETC", 1),
        ("IP", "NP-SBJ-1 VP PU", 1),
        ("VP", "ADVP PP-LOC VP PU VP", 2),
        ("VP", "VV AS NP-OBJ VP", 0),
        ("VP", "BA IP", 0),
        ("PP", "ADVP P NP", 1),
        ("LCP", "NP LC", 1),
        ("DNP", "NP DEG", 1),
        ("CP", "IP DEC", 0),
        ("UNKNOWN", "X Y PU", 1),
        ("PRN", "PU PU", 0),
    ],
)
def test_head_child(parent, children, head):
    assert head_child(parent, children.split()) == head
