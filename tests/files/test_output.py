import pytest

from spacy_dcpt.errors import DcptError
from spacy_dcpt.files.output import replacing


def test_a_failure_keeps_the_old_file_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "out.txt"
    path.touch(mode=0o600)
    with replacing(path) as temporary:
        temporary.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("name", ["in/a.txt", "in/../in/a.txt", "link.txt", "in/new/b.txt"])
def test_an_input_is_never_the_output(tmp_path, name):
    source = tmp_path / "in" / "a.txt"
    source.parent.mkdir()
    source.write_text("kept")
    (tmp_path / "link.txt").symlink_to(source)
    with pytest.raises(DcptError, match="input"), replacing(tmp_path / name, [source.parent]):
        pass
    assert source.read_text() == "kept"
