from hypothesis import given
from hypothesis import strategies as st

from spacy_dcpt.jobs.pieces import pieces


def test_cuts_prefer_line_breaks_then_sentence_ends_then_pauses():
    def first(text):
        return next(pieces(text, None, 10))[1]

    assert first("一二三四五\n六。七，八九十") == "一二三四五\n"
    assert first("一二三四五。”七，八九十") == "一二三四五。”"
    assert first("一二三四五六七，八九十") == "一二三四五六七，"
    assert first("一。二三四五六七八九十") == "一。二三四五六七八九"


@given(st.text("猫狗。，\n", max_size=60), st.sets(st.integers(0, 60)), st.integers(1, 12))
def test_pieces_cover_the_text_and_keep_predicates_whole(text, edges, longest):
    edges = sorted(edge for edge in edges if edge <= len(text))
    predicates = [(a, b, None) for a, b in zip(edges[::2], edges[1::2], strict=False)]
    found = list(pieces(text, predicates, longest))
    assert "".join(piece for _, piece, _ in found) == text
    assert [(by + a, by + b, None) for by, _, own in found for a, b, _ in own] == predicates
    for by, piece, own in found:
        assert text.startswith(piece, by)
        assert all(0 <= a < b <= len(piece) for a, b, _ in own)
        assert len(piece) <= longest or own == [(0, len(piece), None)]
