import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from spacy_dcpt import DcptError, base

NAME, FOLDER = "zh_core_web_md", "zh_core_web_md-3.8.0"


@pytest.fixture
def downloads(monkeypatch, tmp_path):
    """A machine with nothing installed, whose downloads follow a script."""
    script = []

    def download(name, folder):
        unpacked = folder / "package" / "site-packages" / name / FOLDER
        unpacked.mkdir(parents=True)
        time.sleep(0.05)
        if fault := script.pop(0):
            raise fault
        (unpacked / "config.cfg").touch()

    monkeypatch.setenv(base.CACHE_VARIABLE, str(tmp_path))
    monkeypatch.setattr(spacy.util, "is_package", lambda name: False)
    monkeypatch.setattr(base, "_download", download)
    return script


def test_concurrent_callers_fetch_once_and_say_so(downloads, tmp_path, capsys):
    downloads.append(None)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(base.locate, [NAME] * 4)) == {tmp_path / FOLDER}
    assert (base.locate(NAME) / "config.cfg").exists()
    assert capsys.readouterr().err.count("Fetching") == 1


def test_a_broken_fetch_leaves_nothing_and_names_the_fix(downloads, tmp_path):
    downloads.extend([OSError("no route to host"), KeyboardInterrupt(), None])
    (tmp_path / "partial-killed").mkdir()
    with pytest.raises(DcptError, match=f"no route to host.*spacy download {NAME}"):
        base.locate(NAME)
    with pytest.raises(KeyboardInterrupt):
        base.locate(NAME)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]
    assert (base.locate(NAME) / "config.cfg").exists()


def test_an_installed_pipeline_or_a_folder_is_used_as_it_is(downloads, monkeypatch, tmp_path):
    (tmp_path / "config.cfg").touch()
    assert base.locate(str(tmp_path)) == tmp_path
    with pytest.raises(DcptError, match="'zh_mine' is neither"):
        base.locate("zh_mine")
    monkeypatch.setattr(spacy.util, "is_package", lambda name: True)
    assert base.locate(NAME) == NAME
