import pytest
from hypothesis import settings

import spacy_dcpt
from spacy_dcpt.base import load_base

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def base():
    """zh_core_web_md as it comes, without ner. Tests must not change its pipes."""
    return load_base()


@pytest.fixture(scope="session")
def nlp():
    return spacy_dcpt.load()
