"""A user's function as a checker."""

import json
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from adversarial_nli import Predictions, score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.evaluation.answers import WITNESSES
from adversarial_nli.schema import THREE_WAY, TWO_WAY
from tests.claims import EASY, NOT, E, claims, follows, saved_rows, supported

ROWS = claims(10)
CHECKS = """
from neighbour import SURE

def supported(premises, hypotheses):
    return [SURE if h in p else 0.1 for p, h in zip(premises, hypotheses)]

def broken(premises, hypotheses):
    return {}["key"]
"""


def saying(yes, no):
    return lambda *texts: [yes if follows(*pair) else no for pair in zip(*texts, strict=True)]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "checks.py").write_text(CHECKS)
    (tmp_path / "neighbour.py").write_text("SURE = 0.75")
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    yield tmp_path
    for name in ("checks", "neighbour"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    "function",
    [
        supported,
        saying(True, False),
        saying(np.True_, np.float32(0)),
        saying("SUPPORTS", "unsupported"),
        saying("Yes", "no"),
        lambda *texts: np.array(supported(*texts))[:, None],
        lambda *texts: iter(supported(*texts)),
    ],
)
def test_an_answer_is_a_probability_a_bool_or_a_name(function):
    results = score(function, dataset=ROWS)
    assert (results.configs["dataset"].accuracy, results.warnings) == (1, [])
    assert (results.model_labels, results.device) == (TWO_WAY, None)


def test_a_function_that_names_three_labels_is_scored_three_way():
    rows = [row | {"label": "neutral" if row["label"] == NOT else E} for row in ROWS]
    found = score(saying(E, "contradiction"), dataset=rows).configs["dataset"]
    assert (found.labels, found.accuracy) == (THREE_WAY, 0.5)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda p, h: [0.5], f"returned 1 answers for {EASY} pairs"),
        (lambda p, h: 0.5, f"returned 0.5 for {EASY} pairs"),
        (saying(1, float("nan")), "returned NaN for the hypothesis"),
        (saying(2, 0), "returned 2 for"),
        (saying(1, None), "returned None for"),
        (saying(E, "idk"), "returned 'idk' for"),
        (saying([0.1, 0.9], [0.9, 0.1]), r"returned \[0.1, 0.9\] for"),
        (
            lambda p, h: 1 / 0,
            r"raised ZeroDivisionError: division by zero \(test_function.py, line",
        ),
        (lambda p, h: sys.exit(0), "raised SystemExit"),
    ],
)
def test_a_bad_answer_stops_with_its_cause(function, cause):
    with pytest.raises(ModelError, match=cause):
        score(function, dataset=ROWS)


def test_answers_from_before_a_failure_are_kept(tmp_path):
    asked, rows = [], claims(200)

    def flaky(premises, hypotheses):
        asked.append(hypotheses)
        if len(asked) == 4:
            raise TimeoutError
        return supported(premises, hypotheses)

    with pytest.raises(ModelError, match="flaky raised TimeoutError"):
        score(flaky, dataset=rows, output=tmp_path)
    assert score(flaky, dataset=rows, output=tmp_path).configs["dataset"].accuracy == 1
    assert list(map(len, asked)) == [EASY, 64, 64, 64, EASY, 2 * WITNESSES, 64, 8]


def test_another_function_or_state_never_gets_the_old_results(tmp_path):
    def over(floor):
        return lambda *texts: [value > floor for value in supported(*texts)]

    def scaled(premises, hypotheses, scale):
        return [value * scale[0] for value in supported(premises, hypotheses)]

    score(over(0.3), dataset=ROWS, output=tmp_path / "a")
    score(over(0.3), dataset=ROWS, output=tmp_path / "a")
    with pytest.raises(UsageError, match="another run's results"):
        score(over(0.4), dataset=ROWS, output=tmp_path / "a")
    weights = [1]
    score(partial(scaled, scale=weights), dataset=ROWS, output=tmp_path / "b")
    weights[0] = 0.5  # which only its answers show
    with pytest.raises(UsageError, match="another run's results"):
        score(partial(scaled, scale=weights), dataset=ROWS, output=tmp_path / "b")


@pytest.mark.parametrize(
    ("function", "warning"),
    [
        (saying(0.5, 0.51), "is no better than chance"),
        (saying(1, 1), "is no better than chance"),
        (saying(0.9, 0.6), "accepts all 18 easy pairs"),
    ],
)
def test_a_checker_that_fails_the_easy_pairs_is_warned_of_and_scored(function, warning, caplog):
    results = score(function, dataset=ROWS)
    [note] = results.warnings
    assert warning in note and note in caplog.text
    assert results.configs["dataset"].n == len(ROWS)


@pytest.mark.parametrize(
    ("function", "order"), [(saying(0.1, 0.9), None), (saying(0, 0.3), None), (supported, [NOT, E])]
)
def test_backwards_labels_stop_the_run_and_replace_nothing(tmp_path, function, order):
    score(supported, dataset=ROWS, output=tmp_path)
    before = saved_rows(tmp_path)
    with pytest.raises(ModelError, match=r"gets 18 easy pairs backwards.*--label-order"):
        score(function, dataset=ROWS, label_order=order, output=tmp_path, overwrite=True)
    assert saved_rows(tmp_path) == before


def test_label_order_turns_round_a_function_that_finds_faults():
    results = score(saying(0.1, 0.9), dataset=ROWS, label_order=[NOT, E])
    assert (results.configs["dataset"].accuracy, results.warnings) == (1, [])


def test_an_object_that_meets_the_protocol_is_scored():
    class Own:
        name, fingerprint, labels, warnings = "own", "1", TWO_WAY, ["a note"]

        def answer(self, premises, hypotheses):
            yes = np.array(supported(premises, hypotheses), np.float32)
            return Predictions(np.c_[yes, 1 - yes], np.zeros(len(yes), bool))

    results = score(Own(), dataset=ROWS)
    assert (results.model, results.warnings) == ("own", ["a note"])
    assert results.configs["dataset"].accuracy == 1


@pytest.mark.parametrize("model", ["checks.py:supported", "checks:supported"])
def test_the_command_line_names_a_function(desk, model):
    words = ["run", "--model", model, "--dataset", "rows.jsonl", "--output", "out"]
    assert main([*words, "--fail-under", "1"]) == 0
    assert saved_rows(desk / "out", "rows")[0].probabilities == {E: 0.75, NOT: 0.25}
    assert main(words) == 0
    (desk / "checks.py").write_text(CHECKS.replace("h in p", "h == p"))
    assert main(words) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("checks.py", "as in checks.py:NAME"),
        ("absent.py:f", "there is no file absent.py"),
        ("absent:f", "No module named 'absent'"),
        ("checks.py:suported", "has no 'suported'; it defines supported, broken"),
        ("checks.py:SURE", "cannot score an object of type float"),
        ("checks.py:broken", "raised KeyError: 'key' (checks.py, line 8)"),
        ("checks.py:supported --prompt x", "--prompt does not apply to a function"),
        ("checks.py:supported --concurrency 2", "does not apply to a model without --endpoint"),
    ],
)
def test_a_mistake_gives_one_line(desk, capsys, words, cause):
    assert main(["run", "--dataset", "rows.jsonl", "--model", *words.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.slow
def test_a_function_or_a_server_is_scored_without_torch(desk, repository):
    script = f"""
import sys
sys.path.insert(0, {str(repository)!r})
from adversarial_nli.cli.main import main
from tests.chat_server import chat_server
words = ["run", "--dataset", "rows.jsonl", "--shuffle-premises", "--limit", "8", "--model"]
assert main([*words, "checks.py:supported"]) == 0
with chat_server(lambda request: "Yes") as server:
    assert main([*words, "judge", "--endpoint", server.url]) == 0
assert not {{"torch", "transformers", "spacy"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
