"""Fixtures for every test: caches of their own, the language tools, and the real data if any."""

import gc
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

from adversarial_nli.runtime.cache import CACHE_VARIABLE, cache_root
from adversarial_nli.runtime.garbage import seek_garbage_rarely
from adversarial_nli.sources.locate import SAMPLE_FOLDER

pytest_plugins = ["tests.tiny_models"]

# Set before datasets is imported, which reads its variable once. Subprocesses inherit both.
SCRATCH = Path(tempfile.mkdtemp(prefix="adversarial-nli-tests-"))
os.environ["HF_DATASETS_CACHE"] = str(SCRATCH / "datasets")
os.environ.pop("ADVERSARIAL_NLI_SOURCE", None)

REPOSITORY = Path(__file__).parents[1]
REAL_DATA = Path(os.environ.get("ADVERSARIAL_NLI_TEST_DATA", REPOSITORY.parent / "shared" / "data"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_sessionstart():
    """Give the tests an empty cache that shares only the downloaded spaCy pipeline."""
    pipelines = cache_root() / "spacy"
    pipelines.mkdir(parents=True, exist_ok=True)
    (SCRATCH / "cache").mkdir()
    (SCRATCH / "cache" / "spacy").symlink_to(pipelines)
    os.environ[CACHE_VARIABLE] = str(SCRATCH / "cache")


def pytest_collection_modifyitems(items):
    """Files with many slow tests come first, so that no process is left alone with one."""
    slow = Counter(item.path for item in items if item.get_closest_marker("slow"))
    items.sort(key=lambda item: (-slow[item.path], item.path))


def pytest_collection_finish():
    """Spare each search for garbage the million objects that the imports made."""
    gc.freeze()
    seek_garbage_rarely()


def pytest_unconfigure():
    shutil.rmtree(SCRATCH)


def pytest_runtest_setup(item):
    if item.get_closest_marker("real_data") and not REAL_DATA.is_dir():
        pytest.skip("no real data: set ADVERSARIAL_NLI_TEST_DATA")


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def real_data():
    """The folder that holds `upstream/`, `pairs/` and `checks/`. Mark the test `real_data`."""
    return REAL_DATA


@pytest.fixture(scope="session")
def tools():
    from adversarial_nli.language.tools import Tools

    return Tools()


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


@pytest.fixture
def sample_copy(tmp_path):
    """A source folder that a test may edit."""
    return shutil.copytree(SAMPLE_FOLDER, tmp_path / "source")
