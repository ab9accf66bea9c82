import pytest
import spacy

import spacy_dcpt
from spacy_dcpt.base import locate
from spacy_dcpt.preparation.twin import make_twin


def outline(doc):
    """The frames, in the characters of the clean twin."""
    return [
        (make_twin(f.text).text, f.kind, [(a.role, make_twin(a.text).text) for a in f.arguments])
        for f in doc._.srl_frames
    ]


@pytest.mark.parametrize(
    ("dirty", "clean"),
    [
        ("兩國將繼續擴大在農業領域的投資。", "两国将继续扩大在农业领域的投资。"),
        ("\u3000\u3000图书馆  购买了三台扫描仪。", "图书馆购买了三台扫描仪。"),
        ("团队发布了 Data Hub 2 3.5 版。", "团队发布了Data Hub 2 3.5版。"),
        ("\ufeff警方\u200b调\u200d查了事故原因。", "警方调查了事故原因。"),
        ("兩國擴\u200b大了投資。", "两国扩大了投资。"),
        ("😀孩子们👨‍👩‍👧喜欢❤️动物🎉。", "孩子们喜欢动物。"),
        ("𠮷田先生购买了一辆汽车。", "吉田先生购买了一辆汽车。"),
        ("ＩＢＭ发布了３款产品。", "IBM发布了3款产品。"),
        ("委员会(北京)批准了方案,企业表示欢迎。", "委员会（北京）批准了方案，企业表示欢迎。"),
        ("他 在 2018 年 离开 了 北京 。", "他在2018年离开了北京。"),
    ],
)
def test_dirty_text_gets_the_frames_of_its_twin(nlp, dirty, clean):
    doc = nlp(dirty)
    assert doc.text == dirty
    assert outline(doc) == outline(nlp(clean)) != []
    for frame in doc._.srl_frames:
        for each in (frame, *frame.arguments):
            assert dirty[each.start_char : each.end_char] == each.text


def test_simplified_text_is_left_alone():
    assert make_twin("这部著作的成效显著。").text == "这部著作的成效显著。"
    assert make_twin("他們看著顯著的變化。").text == "他们看着显著的变化。"


def test_a_long_document_has_like_frames(nlp):
    found = outline(nlp("工人更换了水管。" * 200))
    assert found == [("更换", "verbal", [("ARG0", "工人"), ("ARG1", "水管")])] * 200


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\n\n", " \n\u3000", "\u2028"])
def test_a_heading_joins_nothing(nlp, line_break):
    doc = nlp(f"市政公司{line_break}工人更换了水管。")
    assert [sentence.text.strip() for sentence in doc.sents] == ["市政公司", "工人更换了水管。"]
    assert outline(doc) == outline(nlp("工人更换了水管。"))


def test_contexts_pass_through(nlp):
    pairs = nlp.pipe([("兩國簽署了協議。", 1), ("猫追赶老鼠。", 2)], as_tuples=True)
    assert [context for _, context in pairs] == [1, 2]


def test_ones_own_pipeline_with_entities_saved_and_loaded(tmp_path):
    nlp = spacy.load(locate("zh_core_web_sm"))
    nlp.add_pipe("dcpt_srl")
    nlp.add_pipe("merge_entities")
    spacy_dcpt.prepare(spacy_dcpt.prepare(nlp)).to_disk(tmp_path)
    doc = spacy.load(tmp_path)("中國人民銀行 發佈了報告。")
    assert doc.ents[0].text == doc[0].text == "中國人民銀行"
    assert [(span.label_, span.text) for span in doc.spans["dcpt_srl"]] == [
        ("V", "發佈"), ("ARG0", "中國人民銀行"), ("ARG1", "報告"),
    ]  # fmt: skip
    assert not doc.user_data


def test_a_pipeline_without_a_parser_is_refused():
    with pytest.raises(spacy_dcpt.DcptError, match="parser"):
        spacy_dcpt.prepare(spacy.blank("zh"))
