import json
import re
import shutil
from collections import Counter

import pytest

from adversarial_nli import load
from adversarial_nli.cli.main import main
from adversarial_nli.schema import CONFIGS
from adversarial_nli.sources.locate import SAMPLE_FOLDER

PASSIVE = ["build", "passive", "--source", "sample"]


def counts(output):
    """The numbers on each line of a printed table, by the line's title."""
    lines = re.findall(r"^ +(\D+?) +(\d[\d ]*)$", output, re.MULTILINE)
    return {title: [int(number) for number in numbers.split()] for title, numbers in lines}


def test_all_six_are_built_by_default(capsys):
    assert main(["build", "--source", "sample"]) == 0
    output = capsys.readouterr().out
    assert output.startswith("source: sample\n")
    assert tuple(re.findall(r"^(\w+) +train +validation +test$", output, re.MULTILINE)) == CONFIGS


def test_every_source_pair_is_a_row_or_a_skip_with_its_reason(tmp_path, capsys):
    path = tmp_path / "new" / "skipped.jsonl"
    assert main([*PASSIVE, "--split", "test", "--skipped", str(path)]) == 0
    skipped = [json.loads(line) for line in path.read_text().splitlines()]
    made = load("passive", source="sample", split="test")["source_id"][:]
    originals = {row["id"]: row for row in load("snli", source="sample", split="test")}
    assert sorted(made + [row["id"] for row in skipped]) == sorted(originals)
    for row in skipped:
        assert list(row) == ["config", "split", "id", "premise", "hypothesis", "label", "reason"]
        assert row["hypothesis"] == originals[row["id"]]["hypothesis"]
    reasons = {reason: [n] for reason, n in Counter(row["reason"] for row in skipped).items()}
    totals = {"rows": [len(made)], "skipped": [len(skipped)]}
    assert counts(capsys.readouterr().out) == totals | reasons


def test_upstreams_repeats_are_counted(tmp_path, capsys):
    row = '{"gold_label": "%s", "sentence1": "A.", "sentence2": "B."}\n'
    (tmp_path / "snli_1.0_dev.jsonl").write_text(row % "neutral" * 2 + row % "entailment")
    assert main(["build", "snli", "--source", str(tmp_path)]) == 0
    printed = counts(capsys.readouterr().out)
    assert (printed["duplicate rows kept"], printed["pairs with two labels kept"]) == ([2], [1])


def test_a_folder_of_snli_alone_builds_its_three(tmp_path, capsys):
    shutil.copy(SAMPLE_FOLDER / "snli_1.0_test.jsonl", tmp_path)
    assert main(["build", "--source", str(tmp_path)]) == 0
    output, log = capsys.readouterr()
    assert tuple(re.findall(r"^(\w+) +test$", output, re.MULTILINE)) == CONFIGS[:3]
    assert "fever needs paper_test.jsonl" in log
    assert main(["build", "fever", "--source", str(tmp_path)]) == 1


def test_an_empty_folder_is_an_error(tmp_path, capsys):
    assert main(["build", "--source", str(tmp_path)]) == 1
    assert "holds neither" in capsys.readouterr().err


def test_a_skipped_file_is_replaced_only_on_request(tmp_path, capsys):
    (path := tmp_path / "notes.jsonl").write_text("mine")
    assert main([*PASSIVE, "--skipped", str(path)]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert path.read_text() == "mine"
    assert main([*PASSIVE, "--skipped", str(path), "--overwrite"]) == 0
    assert '"reason"' in path.read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["snli", "pasive", "--source", "sample"], "unknown configuration 'pasive'"),
        (["--source", "smaple"], "source 'smaple' is not"),
        (["--source", "sample", "--workers", "0"], "workers must be at least 1"),
        (["--source", "sample", "--skipped", "."], "--skipped needs a file"),
    ],
)
def test_a_mistake_is_one_line_before_any_work(capsys, words, message):
    assert main(["build", *words]) == 1
    output, log = capsys.readouterr()
    assert "rows" not in output
    assert log.startswith(f"error: {message}")
    assert log.count("\n") == 1
