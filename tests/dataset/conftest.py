import shutil

import pytest

from adversarial_nli.sources.locate import SAMPLE_FOLDER
from adversarial_nli.storage import CACHE_VARIABLE, cache_root


@pytest.fixture
def sample_copy(tmp_path):
    """A source folder that a test may edit."""
    return shutil.copytree(SAMPLE_FOLDER, tmp_path / "source")


@pytest.fixture
def new_cache(tmp_path_factory, monkeypatch):
    """A function that moves to empty caches, which share only the spaCy pipeline."""
    pipelines = cache_root() / "spacy"

    def move():
        cache = tmp_path_factory.mktemp("cache")
        (cache / "spacy").symlink_to(pipelines)
        monkeypatch.setenv(CACHE_VARIABLE, str(cache))
        monkeypatch.setenv("HF_DATASETS_CACHE", str(cache / "datasets"))
        monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", cache / "datasets")
        return cache

    return move
