"""`adversarial-nli run`, as a user types it."""

import json
import subprocess
import sys

import pytest

from adversarial_nli import load
from adversarial_nli.cli.main import main
from tests.checkpoints import constant_checkpoint

REVERSALS = ["--source", "sample", "--configs", "passive_rev"]


@pytest.fixture(scope="module")
def naysayer(tmp_path_factory):
    return constant_checkpoint(tmp_path_factory.mktemp("models") / "naysayer", [0, 0, 1])


@pytest.fixture
def run(naysayer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: main(["run", "--model", str(naysayer), *words])


def test_the_folder_keeps_the_contract(run, tmp_path, capsys):
    assert run(*REVERSALS, "--output", "out") == 0
    saved = json.loads((tmp_path / "out" / "results.json").read_text())
    assert (saved["format_version"], saved["source"], saved["seed"]) == (3, "sample", 42)
    assert saved["revision"] and saved["versions"]["transformers"] and saved["complete"]
    figures = "n accuracy ci95 kappa pair_accuracy false_accept_rate confusion slices"
    assert set(figures.split()) <= set(saved["configs"]["passive_rev"])
    lines = (tmp_path / "out" / "predictions" / "passive_rev.jsonl").read_text().splitlines()
    rows = list(map(json.loads, lines))
    assert [row["id"] for row in rows] == load("passive_rev", split="test", source="sample")["id"]
    assert rows[0]["prediction"] == "contradiction"
    assert sum(rows[0]["probabilities"].values()) == pytest.approx(1, abs=1e-5)
    assert (tmp_path / "out" / "report.html").is_file()
    out = capsys.readouterr().out
    assert out.splitlines()[1].split()[:3] == ["passive_rev", str(len(rows)), "100.0%"]
    assert "fails most tests of reversed word order" in out
    assert "flatters" in out


def test_files_are_scored_alone_and_touch_no_source(run, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ADVERSARIAL_NLI_SOURCE", "no-such-folder")
    (tmp_path / "a.v1.csv").write_text("evidence,claim,label\nA man.,A dog.,REFUTES\n")
    (tmp_path / "[bold]\x1b[2J.tsv").write_text("premise\thypothesis\tlabel\nA.\tB.\tneutral\n")
    files = ["--dataset", "a.v1.csv", "[bold]\x1b[2J.tsv"]
    assert run(*files, "--output", "out", "--fail-under", "a.v1=1") == 0
    assert len(list((tmp_path / "out" / "predictions").iterdir())) == 2
    out = capsys.readouterr().out
    assert "[bold]\\x1b[2J " in out
    assert "\x1b" not in out


def test_the_default_folder_is_one_for_each_command(run, tmp_path):
    for extra in [], ["--fail-under", "0"], ["--limit", "3"]:
        assert run(*REVERSALS, *extra) == 0
    assert len(list(tmp_path.glob("runs/naysayer-*/report.html"))) == 2


def test_a_smaller_micro_batch_resumes_in_the_same_default_folder(run, monkeypatch):
    outputs = []

    def train(**options):
        outputs.append(options["output"])
        raise KeyboardInterrupt

    monkeypatch.setattr("adversarial_nli.api.train", train)
    for extra in [], ["--micro-batch-size", "2"], ["--batch-size", "2"]:
        run(*REVERSALS, "--train-on", "snli", *extra)
    assert outputs[0] == outputs[1] != outputs[2]


def test_a_constant_answer_does_not_pass_the_gate(run, tmp_path, capsys):
    assert run(*REVERSALS, "--output", "out", "--fail-under", "0.5") == 3
    assert "failed: passive_rev: pair accuracy 0.0000 is under 0.5" in capsys.readouterr().err
    assert (tmp_path / "out" / "report.html").is_file()
    assert run(*REVERSALS, "--output", "out", "--fail-under", "0.5", "passive_rev=0") == 0


@pytest.mark.parametrize("floor", ["80", "nan", "snli=", "-0.1"])
def test_a_floor_must_be_a_share(run, floor, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(*REVERSALS, "--fail-under", floor)
    assert "not a share from 0 to 1" in capsys.readouterr().err


def test_label_order_may_be_written_with_commas(run, tmp_path):
    assert (
        run(*REVERSALS, "--output", ".", "--label-order", "contradiction,neutral,entailment") == 0
    )
    saved = json.loads((tmp_path / "results.json").read_text())
    assert saved["configs"]["passive_rev"]["false_accept_rate"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--configs snli pasive", "unknown configuration 'pasive'"),
        ("--source smaple", "'smaple' is not"),
        ("--split dev", "unknown split 'dev'"),
        ("--model ./no/such/model", "no model './no/such/model'"),
        ("--model esim", "train it first, with --train-on"),
        ("--dataset absent.jsonl", "no such file or folder: absent.jsonl"),
        ("--limit 0", "--limit must be 1 or more"),
        ("--fail-under snil=0.5", "--fail-under names 'snil'"),
        ("--label-order yes no", "does not fit"),
        ("--epochs 1", "add --train-on"),
    ],
)
def test_a_mistake_gives_one_line_before_any_work(run, tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.setattr(
        "adversarial_nli.evaluation.selection.config_rows", lambda *_, **__: pytest.fail()
    )
    assert run("--source", "sample", *words.split()) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("error: ")
    assert cause in line
    assert not list(tmp_path.iterdir())


def test_help_and_report_import_nothing_heavy(repository):
    script = f"""
import contextlib, sys
from adversarial_nli.cli.main import main
with contextlib.suppress(SystemExit):
    main(["run", "--help"])
assert "numpy" not in sys.modules
assert main(["report", {str(repository / "tests" / "fixtures" / "run_v1")!r}]) == 0
assert not {{"torch", "transformers", "datasets", "spacy"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
