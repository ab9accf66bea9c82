import io
import json

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_dcpt.annotation import read_frames
from spacy_dcpt.corpora import frames_to_json
from spacy_dcpt.files.docbin import writing_docbin
from spacy_dcpt.files.items import Item
from spacy_dcpt.jobs import chunk

TEXTS = ["", "兩國將繼續擴大在農業領域的投資。", " ", "\u3000图书馆  购买了三台扫描仪。😀", "！"]


@pytest.fixture
def run(nlp, monkeypatch):
    monkeypatch.setattr(chunk, "load", lambda _: nlp)
    chunk._pipeline.cache_clear()
    yield lambda texts, name="jsonl": chunk.run_chunk(
        chunk.Job("", name),
        chunk.Chunk(0, [Item("a", n, text, {}) for n, text in enumerate(texts, 1)]),
    )
    chunk._pipeline.cache_clear()


def records(result):
    return [json.loads(line) for line in result.rendered.splitlines()]


def docs(*results):
    stream = io.BytesIO()
    with writing_docbin(stream) as write:
        for result in results:
            write(result.rendered)
    return list(DocBin().from_bytes(stream.getvalue()).get_docs(Vocab()))


def test_results_are_those_of_the_python_api(run, nlp):
    expected = [frames_to_json(text, read_frames(nlp(text))) for text in TEXTS]
    assert any(expected)
    assert [record["frames"] for record in records(run(TEXTS))] == expected


def test_a_docbin_equals_spacys_own(run, nlp):
    own = DocBin().from_bytes(DocBin(docs=nlp.pipe(TEXTS)).to_bytes()).get_docs(Vocab())
    ours = docs(run(TEXTS[:1], "docbin"), run(TEXTS[1:], "docbin"))
    for a, b in zip(ours, own, strict=True):
        assert a.to_json() == b.to_json()
        assert [token.norm_ for token in a] == [token.norm_ for token in b]
    assert docs() == []


def test_a_document_beyond_max_length(run, nlp, monkeypatch):
    monkeypatch.setattr(nlp, "max_length", 100)
    text = "工人更换了水管。" * 200
    (record,) = records(run([text]))
    frames = [frame for frame in record["frames"] if frame["text"] == "更换"]
    assert [frame["start"] for frame in frames] == list(range(2, len(text), 8))
    for frame in frames:
        assert [a["text"] for a in frame["arguments"]] == ["工人", "水管"]
        assert all(text[slice(*a["head"])] == a["text"] for a in frame["arguments"])
    (doc,) = docs(run([text], "docbin"))
    assert doc.text == text and frames_to_json(text, read_frames(doc)) == record["frames"]
    (shaped,) = records(run([text], "hanlp"))
    assert "".join(word for words in shaped["tok/fine"] for word in words) == text


def test_a_record_that_upsets_the_pipeline_is_the_only_loss(run):
    result = run(["工人更换了水管。", "\ud800", "工人更换了水管。"])
    first, bad, last = records(result)
    assert first == last and first["frames"]
    assert bad["frames"] == [] and result.errors == [bad["error"]]
    assert bad["error"].startswith("a:2: ")


def test_the_vocabulary_stops_growing(run, nlp, monkeypatch):
    monkeypatch.setattr(chunk, "_KEPT_STRINGS", -1)
    before = len(nlp.vocab.strings)
    for batch in range(3):
        texts = [f"工人更换了 zq{batch}x{n} 水管。" for n in range(20)]
        assert [doc.text for doc in docs(run(texts, "docbin"))] == texts
    assert len(nlp.vocab.strings) == before
