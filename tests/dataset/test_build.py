"""The cache: the same rows however they are built, never stale, and safe to kill or share."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import adversarial_nli
from adversarial_nli import caching, load
from adversarial_nli.dataset import derive, fingerprint
from adversarial_nli.dataset.build import build
from adversarial_nli.dataset.table import TABLE
from adversarial_nli.language.pipeline import PIPELINE_VARIABLE
from adversarial_nli.retrieval import indexing, retriever
from adversarial_nli.schema import Skip
from adversarial_nli.sources.locate import locate

PACKAGE = Path(adversarial_nli.__file__).parent
KILLED_IN_THE_LAST_FILE = """
import signal
from adversarial_nli.dataset.build import build
from adversarial_nli.retrieval import indexing

def write_pages(folder, pages, write=indexing.write_pages):
    write(folder, pages)
    if folder.name.startswith("2"):
        signal.raise_signal(signal.SIGKILL)

indexing.write_pages = write_pages
build("fever", source="sample")
"""


def rows(name, source="sample", **options):
    return load(name, source=source, split="test", **options)[:]


def record_calls(monkeypatch, module, name):
    calls, function = [], getattr(module, name)

    def recorded(*args, **options):
        calls.append(args)
        return function(*args, **options)

    monkeypatch.setattr(module, name, recorded)
    return calls


def test_one_worker_and_two_give_the_same_rows(new_cache, monkeypatch):
    monkeypatch.setattr(derive, "SHARD_ROWS", 20)
    monkeypatch.setattr(retriever, "_SHARD", 5)
    builds = []
    for workers in (1, 2):
        new_cache()
        builds.append([rows(name, workers=workers) for name in TABLE])
    assert builds[0] == builds[1]


def test_the_seed_changes_the_invented_dates_and_not_the_originals():
    assert rows("birthday", seed=1)["premise"] != rows("birthday", seed=2)["premise"]
    assert rows("fever", seed=1) == rows("fever", seed=2)


def test_a_second_load_builds_nothing(monkeypatch):
    first = rows("passive")
    monkeypatch.delattr("adversarial_nli.dataset.builder.row_files")
    assert rows("passive") == first


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("snli", "snli_1.0_test.jsonl", "hedge", "shrub"),
        ("passive", "snli_1.0_test.jsonl", "hedge", "shrub"),
        ("fever", "paper_test.jsonl", "comet", "nova!"),
        ("fever", "wiki-pages/wiki-003.jsonl", "salvaged", "borrowed"),
    ],
)
def test_an_edited_source_is_rebuilt_even_with_its_old_size_and_date(
    sample_copy, name, file, old, new
):
    assert new not in str(rows(name, sample_copy))
    path = sample_copy / file
    stat = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert new in str(rows(name, sample_copy))


@pytest.fixture
def package_copy(tmp_path, monkeypatch):
    """A copy of the package, which fingerprints read afresh in place of the real one."""
    copy = shutil.copytree(PACKAGE, tmp_path / "package", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(caching, "_PACKAGE", copy)
    monkeypatch.setattr(fingerprint, "code_digest", caching.code_digest.__wrapped__)
    return copy


@pytest.mark.parametrize("file", ["transforms/passive.py", "language/words/symmetric_verbs.txt"])
def test_an_edited_transform_or_word_list_is_rebuilt(package_copy, monkeypatch, file):
    assert rows("passive")["id"]
    monkeypatch.setattr(
        derive, "apply_transform", lambda _, pairs, *args, **options: [Skip("edited")] * len(pairs)
    )
    assert rows("passive")["id"]
    with (package_copy / file).open("a") as stream:
        stream.write("edited\n")
    assert rows("passive")["id"] == []


def test_every_file_that_makes_rows_is_in_a_fingerprint():
    patterns = (*fingerprint.DERIVED_CODE, *fingerprint.ORIGINAL_CODE["fever"])
    covered = {path for pattern in patterns for path in PACKAGE.glob(pattern)}
    for folder in ("transforms", "language", "retrieval"):
        files = {path for path in (PACKAGE / folder).rglob("*.*") if path.suffix != ".pyc"}
        assert files - covered == set()


def test_an_edited_spacy_pipeline_changes_only_derived_fingerprints(tmp_path, monkeypatch):
    monkeypatch.setenv(PIPELINE_VARIABLE, str(tmp_path))
    keys = {"snli": set(), "passive": set()}
    for weights in ("old", "newer"):
        (tmp_path / "model").write_text(weights)
        for name, seen in keys.items():
            seen.add(fingerprint.fingerprint(TABLE[name], locate("sample"), "test", 1))
    assert (len(keys["snli"]), len(keys["passive"])) == (1, 2)


def test_an_interrupted_transform_resumes_at_its_shard(new_cache, monkeypatch):
    expected = rows("passive")
    new_cache()
    monkeypatch.setattr(derive, "SHARD_ROWS", 20)
    done, apply_transform = [], derive.apply_transform

    def interrupted_once(name, pairs, *args, **options):
        done.append((name, pairs[0].id))
        if len(done) == 4:
            raise KeyboardInterrupt
        return apply_transform(name, pairs, *args, **options)

    monkeypatch.setattr(derive, "apply_transform", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        rows("passive")
    assert rows("passive") == expected
    assert done[3] == done[4]
    assert len(set(done)) == len(done) - 1


def test_a_killed_index_resumes_at_its_file(new_cache, monkeypatch):
    expected = rows("fever")
    cache = new_cache()
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_THE_LAST_FILE])
    assert killed.returncode == -signal.SIGKILL
    assert list(cache.rglob("*.partial"))
    calls = record_calls(monkeypatch, indexing, "read_pages")
    assert rows("fever") == expected
    assert [file.path.name for (file,) in calls] == ["wiki-003.jsonl"]
    build("fever", source="sample")
    assert not list(cache.rglob("*.partial"))


def test_two_builds_at_once_share_the_work(new_cache, repository):
    expected = rows("fever")
    new_cache()
    command = [sys.executable, repository / "builders" / "build.py", "fever", "--source", "sample"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen(command, **pipes) for _ in range(2)]
    outputs, logs = zip(*(process.communicate() for process in processes), strict=True)
    assert [process.returncode for process in processes] == [0, 0], logs
    assert outputs[0] == outputs[1]
    assert ("".join(logs).count("Building fever"), "".join(logs).count("Indexing")) == (3, 1)
    assert rows("fever") == expected
