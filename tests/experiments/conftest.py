from pathlib import Path

import pytest

from spacy_dcpt.corpora import Options, read_records
from spacy_dcpt.learning import network


@pytest.fixture(autouse=True, scope="module")
def _few_steps():
    """A network takes hundreds of steps however small the corpus, and these tests fit a hundred."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "_LEAST_STEPS", 40)
        yield


@pytest.fixture(scope="session")
def treebank():
    return Path(__file__).parents[1] / "data" / "treebank"


@pytest.fixture(scope="session")
def systems():
    return Path(__file__).parents[2] / "configs" / "systems"


@pytest.fixture(scope="session")
def records(treebank):
    def read(split, pointers=("verbs.txt", "nouns.txt")):
        options = Options(pointers=tuple(treebank / name for name in pointers), split=split)
        return list(read_records(treebank / "bracketed", "ctb", options))

    return read
