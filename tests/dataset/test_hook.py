import inspect
import os
import subprocess
import sys
from types import SimpleNamespace

import datasets
import pytest

from adversarial_nli import load
from adversarial_nli.dataset.hook import install
from adversarial_nli.dataset.table import DATASET_VERSION
from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.schema import SPLITS
from adversarial_nli.sources.locate import SOURCE_VARIABLE
from adversarial_nli.transforms.registry import ALL_CONFIGS

BARE_CALL = """
from datasets import load_dataset
print(load_dataset("adversarial_nli", "person_rev")["test"]["hypothesis"][:])
"""
IMPORTED_FIRST = """
import sys, adversarial_nli
assert "datasets" not in sys.modules
from datasets import load_dataset
print(len(load_dataset("adversarial_nli", "snli", split="test")))
assert not {"spacy", "transformers"} & set(sys.modules)
"""


def python(code, folder, source="sample"):
    environment = os.environ | {SOURCE_VARIABLE: source, "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture(autouse=True)
def _elsewhere_and_offline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)


def test_the_bare_call_works_in_a_clone(repository):
    expected = load("person_rev", source="sample")["test"]["hypothesis"][:]
    assert python(BARE_CALL, repository) == str(expected) != "[]"


def test_it_works_anywhere_after_importing_the_package(tmp_path):
    assert python(IMPORTED_FIRST, tmp_path) == str(len(load("snli", source="sample")["test"]))


def test_it_shares_one_cache_with_load():
    hooked = datasets.load_dataset("adversarial_nli", "passive", source="sample", seed=3)
    assert hooked.cache_files == load("passive", source="sample", seed=3).cache_files


def attempt(arguments):
    return (
        "import datasets\n"
        f"try: print(datasets.load_dataset('adversarial_nli', 'snli', {arguments}))\n"
        "except Exception as error: print(type(error).__name__, error)"
    )


def test_without_the_package_datasets_finds_no_rows_of_another_source(tmp_path):
    load("snli", source="sample")
    assert python(attempt(""), tmp_path, source="official").startswith("ConnectionError")


@pytest.mark.parametrize("option", ["version", "revision"])
def test_other_rows_than_this_releases_are_refused(option, repository):
    with pytest.raises(UsageError, match=rf"{option}='1\.0\.0'.*{DATASET_VERSION}"):
        datasets.load_dataset("adversarial_nli", "snli", source="sample", **{option: "1.0.0"})
    assert python(attempt(f"{option}='1.0.0'"), repository).startswith("UsageError")


def test_the_present_version_can_be_pinned():
    pinned = datasets.load_dataset(
        "adversarial_nli", "snli", source="sample", version=DATASET_VERSION
    )
    assert pinned.cache_files == load("snli", source="sample").cache_files


def test_the_usual_options_work(tmp_path):
    def rows(**options):
        return list(datasets.load_dataset("adversarial_nli", "snli", source="sample", **options))

    expected = list(load("snli", source="sample", split="test"))
    assert rows(split="test", streaming=True) == expected
    assert rows(split="test[:5]", cache_dir=tmp_path / "mine", num_proc=2) == expected[:5]
    assert list((tmp_path / "mine").rglob("*.arrow"))


def test_configurations_and_splits_can_be_listed():
    assert tuple(datasets.get_dataset_config_names("adversarial_nli")) == ALL_CONFIGS
    names = datasets.get_dataset_split_names("adversarial_nli", "fever", source="sample")
    assert tuple(names) == SPLITS


def test_mistakes_reach_the_caller_unwrapped(sample_copy):
    with pytest.raises(UsageError, match="unknown configuration None"):
        datasets.load_dataset("adversarial_nli", source="sample")
    (sample_copy / "paper_dev.jsonl").write_text("<html>502</html>")
    with pytest.raises(SourceError, match=r"paper_dev\.jsonl, line 1"):
        datasets.load_dataset("adversarial_nli", "fever", source=sample_copy)


@pytest.mark.parametrize("option", ["data_dir", "data_files"])
@pytest.mark.parametrize("in_clone", [False, True])
def test_the_usual_ways_to_name_files_point_to_source(option, in_clone, repository, monkeypatch):
    if in_clone:
        monkeypatch.chdir(repository)
    with pytest.raises(UsageError, match=f"takes no {option}.*source="):
        datasets.load_dataset("adversarial_nli", "snli", source="sample", **{option: "mine"})


@pytest.mark.parametrize("name", ["other", "adversarial_nli"])
def test_other_datasets_are_untouched_even_under_our_name(tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / name / "README.md").write_text("Someone else's data.")
    (tmp_path / name / "train.csv").write_text("word\nhello\n")
    assert list(datasets.load_dataset(name)["train"]) == [{"word": "hello"}]


@pytest.mark.parametrize(
    ("offline", "options", "error"),
    [(False, {}, SourceError), (True, {}, ConnectionError), (False, {"seed": 1}, ValueError)],
)
def test_a_broken_hook_points_to_load(monkeypatch, offline, options, error):
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", offline)
    unhooked = inspect.unwrap(datasets.load.get_dataset_builder_class)
    monkeypatch.setattr(datasets.load, "get_dataset_builder_class", unhooked)
    with pytest.raises(error, match=r"adversarial_nli\.load"):
        datasets.load_dataset("adversarial_nli", "snli", **options)
    assert load("snli", source="sample")["test"].num_rows > 0


def test_a_release_without_the_private_functions_is_left_alone():
    release = SimpleNamespace(load=SimpleNamespace())
    install(release)
    assert vars(release.load) == {}
