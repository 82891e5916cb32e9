"""A user's text is kept under their output or nowhere, and a stopped job still resumes."""

import json
import stat
import tempfile
from dataclasses import replace

import pytest

from adversarial_nli import augment, score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import InputError
from adversarial_nli.generation import generate
from adversarial_nli.runtime.work_folder import work_folder

SECRET = "Zorvath"
TEXT = f"Ivo {SECRET} hired Nora Velt in 2011."
ROW = {"premise": TEXT, "hypothesis": f"Ivo {SECRET} hired Nora Velt.", "label": "entailment"}


def accept(premises, hypotheses):
    return [True] * len(premises)


def holding_secret(*folders):
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [path for path in files if SECRET.encode() in path.read_bytes()]


@pytest.fixture
def cache(new_cache):
    return new_cache()


@pytest.fixture
def temporary(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "data").mkdir()
    (file := tmp_path / "data" / "test.jsonl").write_text(json.dumps(ROW))
    return file


@pytest.mark.parametrize(
    "work",
    [
        lambda pairs: score(accept, documents=TEXT).configs["documents"].n,
        lambda pairs: score(accept, dataset=pairs.parent).configs["data"].n,
        lambda pairs: len(augment(documents=TEXT)),
        lambda pairs: len(augment(pairs, transforms=["passive", "person_rev"])),
        lambda pairs: main(["augment", str(pairs), "--output", str(pairs) + ".csv"]) == 0,
    ],
    ids=["score documents", "score a folder", "augment documents", "augment pairs", "command"],
)
def test_finished_work_leaves_no_text_behind(work, pairs, cache, temporary):
    assert work(pairs)
    assert holding_secret(cache, temporary) == []


def test_documents_that_give_no_set_leave_nothing_either(temporary):
    with pytest.raises(InputError, match="no contrast set"):
        augment(documents=f"{SECRET} sleeps.")
    assert list(temporary.glob("adversarial-nli-*")) == []


def test_a_run_keeps_the_work_on_its_present_documents_in_its_output(cache, tmp_path, monkeypatch):
    first = score(accept, documents=TEXT, output=tmp_path)
    assert holding_secret(cache) == []
    with monkeypatch.context() as patch:
        patch.delattr("adversarial_nli.generation.shards.apply_transform")
        again = score(accept, documents=TEXT, output=tmp_path, overwrite=True)
    assert again.configs == first.configs
    score(accept, documents=TEXT.replace(SECRET, "Lund"), output=tmp_path, overwrite=True)
    assert holding_secret(tmp_path) == []


class Stopping:
    name, version = "stopping", "1"

    def __init__(self, at=None):
        self.at, self.read = at, []

    def rewrite(self, pair, analysis, rng):
        if pair.id == self.at:
            raise KeyboardInterrupt
        self.read.append(pair.id)
        return replace(pair, hypothesis=f"Surely {pair.hypothesis}")


def test_stopped_work_is_private_and_resumes_but_for_a_damaged_shard(cache, temporary, monkeypatch):
    monkeypatch.setattr(generate, "SHARD_ROWS", 1)
    rows = [ROW | {"id": name, "hypothesis": f"Plan {name} failed."} for name in "abc"]
    with pytest.raises(KeyboardInterrupt):
        augment(rows, transforms=Stopping(at="c"), workers=1)
    [folder] = temporary.glob("adversarial-nli-*")
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert len(holding_secret(cache, temporary)) == len(holding_secret(folder)) == 2
    next(file for file in holding_secret(folder) if "Plan a" in file.read_text()).write_text("[[{")
    assert len(augment(rows, transforms=(resumed := Stopping()), workers=1)) == 3
    assert resumed.read == ["a", "c"]
    assert not folder.exists()


def test_two_jobs_at_once_do_not_remove_each_others_work(temporary):
    with work_folder("key") as first:
        first.mkdir()
        with work_folder("key") as second:
            assert second != first
        assert first.exists()
    assert list(temporary.iterdir()) == []


def test_a_link_in_the_place_of_the_folder_is_not_followed(temporary, tmp_path):
    with work_folder("key") as usual:
        pass
    usual.parent.symlink_to(tmp_path)
    with work_folder("key") as folder:
        assert not folder.resolve().is_relative_to(tmp_path)
