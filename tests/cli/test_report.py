"""`adversarial-nli report`, on a stored run that every later release must open."""

import json
import shutil

import pytest

from adversarial_nli.cli.main import main


@pytest.fixture
def run(repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(repository / "tests" / "fixtures" / "run_v1", tmp_path / "run")


def edit(run, **changes):
    file = run / "results.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def test_a_run_of_format_1_opens(run, tmp_path, capsys):
    assert main(["report", "run", "--output", "page.html"]) == 0
    saved = json.loads((run / "results.json").read_text())
    out, page = capsys.readouterr().out, (tmp_path / "page.html").read_text(encoding="utf-8")
    for line, (name, figures) in zip(
        out.splitlines()[1::2], saved["configs"].items(), strict=False
    ):
        assert line.split()[:3] == [name, "4", f"{figures['accuracy']:.1%}"]
    assert "passive_rev" in out
    assert "<mark>" in page


def test_each_further_run_is_compared_with_the_first(run, tmp_path, capsys):
    assert main(["report", "run", "run", "run", "--output", "page.html"]) == 0
    assert capsys.readouterr().out.count("B - A") == 2
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("<h2>Differences") == 2


def test_a_page_is_not_replaced_unasked(run, tmp_path):
    (tmp_path / "page.html").write_text("mine")
    assert main(["report", "run", "--output", "page.html"]) == 1
    assert (tmp_path / "page.html").read_text() == "mine"
    assert main(["report", "run", "--output", "page.html", "--overwrite"]) == 0
    assert main(["report", "run", "--output", "run/results.json", "--overwrite"]) == 1


def test_the_gate_judges_a_saved_run_only_if_it_is_finished(run):
    assert main(["report", "run", "--fail-under", "0"]) == 0
    assert main(["report", "run", "--fail-under", "1"]) == 3
    edit(run, complete=False)
    assert main(["report", "run", "--fail-under", "0"]) == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda run: edit(run, format_version=99), "has format version 99"),
        (lambda run: edit(run, seed="x"), "results.json is damaged: seed"),
        (lambda run: (run / "results.json").write_text("{"), "results.json is damaged"),
        (lambda run: (run / "results.json").unlink(), "it has no results.json"),
        (lambda run: (run / "predictions/snli.jsonl").write_text(""), "has 0 rows"),
        (lambda run: (run / "predictions/snli.jsonl").write_text("{"), "snli.jsonl is damaged"),
        (lambda run: (run / "predictions/snli.jsonl").unlink(), "snli.jsonl"),
    ],
)
def test_a_folder_that_cannot_be_read_is_named(run, capsys, damage, cause):
    damage(run)
    assert main(["report", "run", "run"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_run_of_format_1_has_no_twins_at_another_threshold(run, tmp_path, capsys):
    assert main(["report", "run", "--threshold", "0.9", "--output", "page.html"]) == 0
    assert "passive_rev has no pair accuracy at this threshold" in capsys.readouterr().out
    assert main(["report", "run", "--threshold", "0.9", "--fail-under", "0"]) == 1
    assert "saved no probabilities for the twins" in capsys.readouterr().err
    assert main(["report", "run", "--threshold", "90"]) == 1
