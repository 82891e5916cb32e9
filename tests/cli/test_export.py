"""The `export` command: a folder that others can read, and that loses nothing of the user's."""

import json
import os
import runpy
import shutil
import subprocess
import sys

import pytest
from huggingface_hub import DatasetCard
from markdown_it import MarkdownIt

import adversarial_nli
from adversarial_nli.cli.main import main
from adversarial_nli.dataset.export import card as export_card
from adversarial_nli.dataset.export.metric import METRIC_FILES
from adversarial_nli.dataset.table import TABLE
from adversarial_nli.evaluation.selection import RowSet
from adversarial_nli.schema import CONFIGS, SPLITS, features
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from adversarial_nli.transforms.registry import ALL_CONFIGS, SET_CONFIGS

# Every export has these, whatever its source.
PROSE_FILES = [f"prose/{split}.parquet" for split in SPLITS]
PROSE_FILES += ["tasks/prose.yaml", "tasks/contrast_sets.py"]


def export(folder, source, *flags):
    return main(["export", str(folder), "--source", str(source), *flags])


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def python(code, *words):
    command, offline = [sys.executable, "-c", code, *words], os.environ | {"HF_HUB_OFFLINE": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=offline)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def stored(repository):
    """An export of format 1, cut from the sample's. Every release must open it: never edit it."""
    return repository / "tests" / "fixtures" / "export_v1"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    assert export(folder, "sample") == 0
    return folder


def test_datasets_reads_every_split_without_our_package(exported):
    code = """
import datasets, json, sys
sys.modules["adversarial_nli"] = None
loaded = {name: datasets.load_dataset(sys.argv[1], name) for name in sys.argv[2:]}
print(json.dumps({
    name: {split: [rows.features.to_dict(), rows.to_list()] for split, rows in splits.items()}
    for name, splits in loaded.items()
}))
"""
    built = {name: adversarial_nli.load(name, source="sample") for name in ALL_CONFIGS}
    assert python(code, exported, *ALL_CONFIGS) == {
        name: {
            split: [features(TABLE[name].labels).to_dict(), built[name][split].to_list()]
            for split in SPLITS
        }
        for name in ALL_CONFIGS
    }


def test_the_card_counts_the_rows_of_this_build(exported):
    card = DatasetCard.load(exported / "README.md")
    assert [config["config_name"] for config in card.data.configs] == list(ALL_CONFIGS)
    assert "source `sample`, seed 42" in card.text
    for info in card.data.dataset_info:
        name = info["config_name"]
        rows = adversarial_nli.load(name, source="sample").num_rows
        assert {split["name"]: split["num_examples"] for split in info["splits"]} == rows
        assert f"| `{name}` | {' | '.join(f'{rows[split]:,}' for split in SPLITS)} |" in card.text


def test_the_cards_snippets_run_without_our_package(exported):
    code = """
import contextlib, json, os, sys
sys.modules["adversarial_nli"] = None
os.chdir(sys.argv[1])
with contextlib.redirect_stdout(sys.stderr):
    exec(sys.argv[2])
print(json.dumps([figures["n"], figures["accuracy"], load_dataset(path)["test"]["id"][:]]))
"""
    usage = (exported / "README.md").read_text().split("## Load and score")[1].split("\n## ")[0]
    snippets = [token.content for token in MarkdownIt().parse(usage) if token.info == "python"]
    rows = adversarial_nli.load(ALL_CONFIGS[0], split="test", source="sample")
    share = rows["label"][:].count(0) / len(rows)
    assert python(code, exported, "".join(snippets)) == [len(rows), share, rows["id"][:]]


def test_the_digests_are_those_that_a_run_gives(exported):
    manifest = json.loads((exported / "adversarial_nli.json").read_text())
    card = (exported / "README.md").read_text()
    assert (manifest["source"], "it is not the real build" in card) == ("sample", True)
    for name in ALL_CONFIGS:
        splits = adversarial_nli.load(name, source="sample")
        digests = {split: RowSet(name, rows).rows_digest for split, rows in splits.items()}
        assert manifest["rows_digest"][name] == digests
        assert digests["test"] in card


def test_no_link_in_the_card_dangles(exported):
    blocks = MarkdownIt().parse(DatasetCard.load(exported / "README.md").text)
    tokens = [token for block in blocks for token in block.children or ()]
    targets = [token.attrs[key] for token in tokens for key in {"href", "src"} & {*token.attrs}]
    assert tokens
    assert [target for target in targets if not target.startswith(("https://", "#"))] == []


def test_a_link_into_the_project_becomes_its_path(stored, tmp_path, monkeypatch):
    kept = "[SNLI](https://example.org/snli) [limits](#limits)"
    text = f"{kept} [the figures](docs/a.md#b), [docs/c.md](docs/c.md)"
    monkeypatch.setattr(export_card, "_template", lambda: text)
    assert export(tmp_path, stored) == 0
    assert DatasetCard.load(tmp_path / "README.md").text.strip() == (
        f"{kept} the figures (`docs/a.md` in the project's repository), "
        "`docs/c.md` in the project's repository"
    )


def test_the_stored_export_opens_without_spacy(stored):
    code = """
import json, sys
import adversarial_nli
rows = [adversarial_nli.load(name, split="test", source=sys.argv[1]) for name in sys.argv[2:]]
assert "spacy" not in sys.modules
print(json.dumps([each.to_list() for each in rows]))
"""
    rows = dict(zip(CONFIGS, python(code, stored, *CONFIGS), strict=True))
    assert [len(each) for each in rows.values()] == [2] * len(CONFIGS)
    first = rows["passive_rev"][0]
    assert (first["hypothesis"], first["label"]) == ("A gardener is being trimmed by a hedge.", 2)
    assert first["contrast_hypothesis"] == "A hedge is being trimmed by a gardener."


def test_the_stored_export_of_format_2_holds_whole_sets(stored):
    """It too is cut from the sample's, and never edited."""
    for name in (*CONFIGS, "role_swap", "entity_swap"):
        rows = adversarial_nli.load(name, split="test", source=stored.with_name("export_v2"))
        assert len(rows) == 4
        [set_id] = set(rows["set_id"])
        assert (set_id is not None) == (name in SET_CONFIGS)


def test_the_harness_tasks_score_whole_sets(exported):
    task = runpy.run_path(str(exported / "tasks" / "contrast_sets.py"))
    rows = task["load"]("role_swap")["test"].to_list()[:10]

    def set_accuracy(says_yes):
        likelihoods = {True: [(-1, False), (-2, False)], False: [(-2, False), (-1, False)]}
        marks = [task["marks"](row, likelihoods[says_yes(row)]) for row in rows]
        return task["set_accuracy"]([mark["set_accuracy"] for mark in marks])

    assert set_accuracy(lambda row: row["label"] == 0) == 1
    assert set_accuracy(lambda row: row["label"] == 0 or row is rows[1]) == 0.5
    assert set_accuracy(lambda row: True) == 0


def test_a_newer_format_is_refused_by_name(stored, tmp_path, capsys):
    manifest = shutil.copytree(stored, tmp_path / "newer") / "adversarial_nli.json"
    manifest.write_text(json.dumps({"format_version": 99}))
    assert export(tmp_path / "out", manifest.parent) == 1
    assert "format version 99" in capsys.readouterr().err


def test_a_repeated_export_is_the_same_and_mends_a_broken_one(exported, tmp_path):
    copy = shutil.copytree(exported, tmp_path / "copy")
    for name in ("adversarial_nli.json", "README.md", "birthday/test.parquet"):
        (copy / name).unlink()
    for _ in range(2):
        assert export(copy, "sample") == 0
        assert contents(copy) == contents(exported)


def test_a_source_with_few_files_exports_what_it_can_and_hides_its_path(tmp_path, caplog):
    (source := tmp_path / "downloads").mkdir()
    shutil.copy(SAMPLE_FOLDER / "snli_1.0_test.jsonl", source)
    assert export(tmp_path / "out", source) == 0
    files = contents(tmp_path / "out")
    assert {name for name in files if "/" in name} - set(METRIC_FILES) == {
        *(f"{name}/test.parquet" for name in (*CONFIGS[:3], "role_swap")),
        *("tasks/role_swap.yaml", *PROSE_FILES),
    }
    assert "Leaving out a configuration: fever needs" in caplog.text
    assert not any(str(tmp_path).encode() in content for content in files.values())


@pytest.mark.parametrize("name", ["README.md", "snli/test.parquet", "snli/train.parquet"])
def test_a_file_of_the_users_is_not_replaced_unasked(stored, tmp_path, capsys, name):
    (tmp_path / "snli").mkdir()
    (tmp_path / name).write_text("mine")
    assert export(tmp_path, stored) == 1
    assert "pass --overwrite" in capsys.readouterr().err
    assert contents(tmp_path) == {name: b"mine"}


def test_overwrite_removes_stale_splits_and_nothing_else(exported, stored, tmp_path):
    copy = shutil.copytree(exported, tmp_path / "copy")
    (copy / "snli" / "notes.txt").write_text("mine")
    assert export(copy, stored) == 1
    assert export(copy, stored, "--overwrite") == 0
    assert set(contents(copy)) == {*contents(stored), *METRIC_FILES, *PROSE_FILES, "snli/notes.txt"}


def test_a_model_trains_and_scores_on_an_export_without_spacy(exported, tmp_path):
    code = """
import contextlib, sys
from adversarial_nli.cli.main import main
with contextlib.redirect_stdout(sys.stderr):
    status = main(sys.argv[1:])
assert "spacy" not in sys.modules
print(status)
"""
    flags = "--model hypothesis-only --train-on snli passive --epochs 1 --configs person_rev"
    (vectors := tmp_path / "vectors.txt").write_text("a 0.1 0.2\nis 0.3 0.1\nby 0.2 0.4\n")
    paths = ["--vectors", vectors, "--source", exported, "--output", tmp_path / "run"]
    assert python(code, "run", *flags.split(), *paths) == 0
    results = json.loads((tmp_path / "run" / "results.json").read_text())
    rows = adversarial_nli.load("person_rev", split="test", source="sample")
    assert results["configs"]["person_rev"]["n"] == len(rows)
