import pytest

from spacy_dcpt.corpora import Options, read_records


@pytest.fixture
def read(tmp_path):
    """Reads text in a format. An option's text becomes a file, and losses go to `read.losses`."""

    def saved(name, text):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def read(format, text, words=None, pointers=None, **settings):
        options = Options(
            words=words and saved("words", words),
            pointers=(saved("pointers", pointers),) if pointers else (),
            **settings,
        )
        records = list(read_records(saved("chtb_0001.fid", text), format, options))
        read.losses = +options.losses
        return records

    return read


@pytest.fixture
def spelled():
    def spelled(record):
        text = record.text
        return [
            " ".join(
                [f.kind, text[f.start : f.end]]
                + [f"{a.role}={text[a.start : a.end]}" for a in f.arguments]
            )
            for f in record.frames
        ]

    return spelled
