"""The `augment` command: its files, its printed yield, and what it never overwrites."""

import csv
import json

import pytest

from adversarial_nli.cli.main import main
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from adversarial_nli.userdata.dataset import read_dataset
from adversarial_nli.userdata.output import claimed_outputs

FORMULA = '=HYPERLINK("x")'
ROWS = [
    {
        "pairID": "p1",
        "sentence1": f"{FORMULA}, a man is riding a brown horse.",
        "sentence2": "A man is riding a horse.",
        "gold_label": "entailment",
        "note": "@all",
    },
    {
        "pairID": "p2",
        "sentence1": "Zoë sleeps,\n\tsoundly.",
        "sentence2": "Zoë is awake.",
        "gold_label": "contradiction",
        "note": 7,
        "votes": ["a", "b"],
    },
]


def write(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def augment(flags):
    return main(["augment", "in.jsonl", "--transforms", "passive", "passive_rev", *flags.split()])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "in.jsonl", ROWS)
    return tmp_path


def test_rows_go_to_standard_output_and_the_yield_to_standard_error(capsys, folder):
    assert augment("--skipped skips.jsonl") == 0
    printed = capsys.readouterr()
    rows = [json.loads(line) for line in printed.out.splitlines()]
    assert [(row["id"], row["hypothesis"], row["label"], row["note"]) for row in rows] == [
        ("p1:passive", "A horse is being ridden by a man.", "entailment", "@all"),
        ("p1:passive_rev", "A man is being ridden by a horse.", "contradiction", "@all"),
    ]
    assert "passive_rev: 1 made from 2 (50.0%); most skips: 1 not_an_entailment" in printed.err
    assert "--skipped" not in printed.err
    passive, reversal = read(folder / "skips.jsonl")
    assert (passive["transform"], passive["hypothesis"]) == ("passive", "Zoë is awake.")
    assert (reversal["id"], reversal["reason"]) == ("p2", "not_an_entailment")


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "tsv", "parquet", "csv.gz"])
def test_every_format_reads_back_with_ids_groups_twins_and_tags(folder, suffix):
    assert augment("--keep-originals --output plain.jsonl") == 0
    assert augment(f"--keep-originals --output out.{suffix}") == 0
    dataset = read_dataset(f"out.{suffix}").dataset
    names = dataset.features["label"].names
    assert dataset["id"] == ["p1", "p1:passive", "p1:passive_rev", "p2"]
    for row, written in zip(dataset, read(folder / "plain.jsonl"), strict=True):
        labels = {c: names[row[c]] for c in ("label", "contrast_label") if row[c] is not None}
        assert row | labels == {column: written[column] for column in row}


def test_no_cell_of_a_csv_is_a_formula(folder):
    assert augment("--output out.csv") == 0
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        row, _ = csv.DictReader(file)
    assert (row["premise"], row["note"]) == ("'" + ROWS[0]["sentence1"], "'@all")


def test_tokenised_evidence_becomes_plain_text(folder):
    evidence = "Ada -LRB- a rider -RRB- rode a horse ."
    claim = {"evidence": evidence, "claim": "A woman rode a horse.", "label": "SUPPORTS"}
    write(folder / "in.jsonl", [claim])
    assert augment("--detokenise --output out.jsonl") == 0
    assert read(folder / "out.jsonl")[0]["premise"] == "Ada (a rider) rode a horse."


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--output in.jsonl --overwrite", "would change the input"),
        ("--output link.jsonl --overwrite", "would change the input"),
        ("--skipped sub/../in.jsonl --overwrite", "would change the input"),
        ("--output new.csv --skipped new.csv", "another output"),
        ("--output old.csv", "pass --overwrite"),
        ("--output new.xlsx", "must end in"),
    ],
)
def test_no_file_is_replaced_unasked(capsys, folder, flags, cause):
    (folder / "link.jsonl").symlink_to("in.jsonl")
    (folder / "old.csv").write_text("mine")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert augment(flags) == 1
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("flags", ["--output out.csv --overwrite", "--skipped sub/../out.csv"])
def test_a_second_command_is_refused_an_output_in_use(capsys, folder, flags):
    with claimed_outputs([folder / "out.csv"], keep=[], overwrite=False):
        assert augment(flags) == 1
    assert "another command is writing" in capsys.readouterr().err
    assert augment(flags) == 0


def test_what_a_killed_command_left_is_removed_and_another_files_draft_is_not(folder):
    for draft in (".partial-a/out.csv", ".partial-b/other.csv", ".out.csv.lock"):
        (folder / draft).parent.mkdir(exist_ok=True)
        (folder / draft).touch()
    assert augment("--output out.csv") == 0
    assert {path.name for path in folder.iterdir()} == {"in.jsonl", "out.csv", ".partial-b"}


def test_a_bad_last_row_leaves_the_old_output_and_a_good_run_replaces_it(capsys, folder):
    (folder / "out.jsonl").write_text("mine")
    write(folder / "in.jsonl", [*ROWS, ROWS[0] | {"gold_label": 2}])
    assert augment("--output out.jsonl --overwrite") == 1
    assert "in.jsonl, row 3: label 2 is an integer" in capsys.readouterr().err
    assert (folder / "out.jsonl").read_text() == "mine"
    write(folder / "in.jsonl", ROWS)
    assert augment("--output out.jsonl --overwrite") == 0
    assert len(read(folder / "out.jsonl")) == 2


def test_the_output_goes_straight_into_training_and_scoring(folder):
    source = str(SAMPLE_FOLDER / "snli_1.0_train.jsonl")
    flags = "--transforms passive passive_rev --keep-originals --output mix.csv"
    assert main(["augment", source, *flags.split()]) == 0
    flags = "--model hypothesis-only --train-on mix.csv --epochs 1 --dataset mix.csv --output run"
    (folder / "vectors.txt").write_text("a 0.1 0.2\nis 0.3 0.1\nby 0.2 0.4\n")
    assert main(["run", *flags.split(), "--vectors", "vectors.txt"]) == 0
    predictions = read(folder / "run" / "predictions" / "mix.jsonl")
    assert [row["id"] for row in predictions] == read_dataset("mix.csv").dataset["id"]
    scores = json.loads((folder / "run" / "results.json").read_text())["configs"]["mix"]
    assert scores["pair_accuracy"] is not None
    assert {"passive", "passive_rev"} <= set(scores["slices"])
