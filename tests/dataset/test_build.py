"""The cache: the same rows however they are built, never stale, and safe to kill or share."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import adversarial_nli
from adversarial_nli import load
from adversarial_nli.dataset import fingerprint
from adversarial_nli.dataset.build import build
from adversarial_nli.dataset.table import TABLE
from adversarial_nli.generation import generate, shards
from adversarial_nli.language.pipeline import SMALL
from adversarial_nli.runtime import code_digest
from adversarial_nli.schema import Skip
from adversarial_nli.sources.fever.retrieval import indexing, retriever
from adversarial_nli.sources.locate import locate
from adversarial_nli.transforms.registry import KINDS, TRANSFORMS, BuiltIn

PACKAGE = Path(adversarial_nli.__file__).parent
KILLED_IN_THE_LAST_FILE = """
import signal
from adversarial_nli.dataset.build import build
from adversarial_nli.sources.fever.retrieval import indexing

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
    monkeypatch.setattr(generate, "SHARD_ROWS", 20)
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
def keys(tmp_path, monkeypatch):
    """A function that gives the fingerprints of a copy of the package, and that copy."""
    package = tmp_path / "adversarial_nli"
    shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(code_digest, "_ROOT", tmp_path)

    def read():
        code_digest.code_digest.cache_clear()
        code_digest._read.cache_clear()
        return {
            n: fingerprint.fingerprint(c, locate("sample"), "test", 1) for n, c in TABLE.items()
        }

    yield read, package
    code_digest.code_digest.cache_clear()


@pytest.mark.parametrize(
    ("file", "added", "rebuilt", "kept"),
    [
        ("transforms/paper/reversal.py", "EDITED = 1", "passive_rev", "snli birthday"),
        ("language/en/lexicon/verbs.tsv", "abut\tsymmetric", "passive person_rev", "fever"),
        ("transforms/kinds/role_swap.py", "EDITED = 1", "role_swap", "snli passive"),
        ("transforms/kinds/entity_swap.py", "EDITED = 1", "entity_swap", "fever role_swap"),
        ("transforms/contrast.py", "EDITED = 1", "role_swap entity_swap", "snli fever"),
        ("language/en/edits/renaming.py", "EDITED = 1", "entity_swap", "snli fever"),
        ("generation/generate.py", "SHARD_ROWS = 1", "passive birthday", "snli fever"),
        ("sources/fever/retrieval/stop_words.txt", "film", "fever birthday", "snli"),
        ("sources/fever/pairing.py", "_MAX_TOKENS = 9", "fever person_rev", "snli"),
        ("sources/fever/pairing.py", '# A comment.\n"""And a docstring."""', "", " ".join(TABLE)),
        ("language/en/lexicon/verbs.tsv", "# A comment.", "", " ".join(TABLE)),
    ],
)
def test_an_edit_rebuilds_what_it_could_change(keys, file, added, rebuilt, kept):
    read, package = keys
    before = read()
    with (package / file).open("a") as stream:
        print(added, file=stream)
    changed = {name for name, key in read().items() if key != before[name]}
    assert changed >= set(rebuilt.split())
    assert changed.isdisjoint(kept.split())


@pytest.mark.parametrize(
    ("file", "changed", "kept"),
    [
        ("transforms/kinds/negation.py", {"negation"}, {"role_swap", "entity_swap", "passive"}),
        ("transforms/contrast.py", set(KINDS), {"passive"}),
        ("language/en/wording/lifted.py", set(KINDS), set()),
    ],
)
def test_an_edit_to_a_kind_or_the_engine_changes_its_shards_key(keys, file, changed, kept):
    read, package = keys

    def versions():
        read()
        return {name: TRANSFORMS[name].version for name in changed | kept}

    before = versions()
    with (package / file).open("a") as stream:
        print("EDITED = 1", file=stream)
    assert {name for name, key in versions().items() if key != before[name]} == changed


def test_a_moved_file_rebuilds_nothing_and_a_lost_one_is_an_error(keys):
    read, package = keys
    before = read()
    (package / "sources/fever/pairing.py").rename(package / "sources/pairing.py")
    with pytest.raises(FileNotFoundError, match="pairing"):
        read()
    for user in package.rglob("*.py"):
        user.write_text(user.read_text().replace("sources.fever.pairing", "sources.pairing"))
    assert read() == before


def test_a_new_key_is_rebuilt(monkeypatch):
    assert rows("passive")["id"]
    monkeypatch.setattr(BuiltIn, "rewrite", lambda *_: Skip("edited"))
    assert rows("passive")["id"]
    monkeypatch.setattr(BuiltIn, "version", "edited")
    assert rows("passive")["id"] == []


def test_an_edited_spacy_pipeline_changes_only_derived_fingerprints(tmp_path, monkeypatch):
    monkeypatch.setenv(SMALL.variable, str(tmp_path))
    keys = {"snli": set(), "passive": set()}
    for weights in ("old", "newer"):
        (tmp_path / "model").write_text(weights)
        for name, seen in keys.items():
            seen.add(fingerprint.fingerprint(TABLE[name], locate("sample"), "test", 1))
    assert (len(keys["snli"]), len(keys["passive"])) == (1, 2)


def test_an_interrupted_transform_resumes_at_its_shard(new_cache, monkeypatch):
    expected = rows("passive")
    new_cache()
    monkeypatch.setattr(generate, "SHARD_ROWS", 20)
    done, apply_transform = [], shards.apply_transform

    def interrupted_once(transform, pairs, *args, **options):
        done.append((transform.name, pairs[0].id))
        if len(done) == 4:
            raise KeyboardInterrupt
        return apply_transform(transform, pairs, *args, **options)

    monkeypatch.setattr(shards, "apply_transform", interrupted_once)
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
