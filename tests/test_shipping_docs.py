"""The commands and the recipes of `docs/shipping.md`, run as they are written."""

import json
import os
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from adversarial_nli.cli.main import main

PAGE = (Path(__file__).parents[1] / "docs" / "shipping.md").read_text(encoding="utf-8")
PYTEST, DEEPEVAL, PROMPTFOO = (
    re.sub(r'"runs/[\w/]+"', '"mine.py:quoted"', block)
    for block in re.findall(r"```py\n(.*?)```", PAGE, re.DOTALL)
)
# DeepEval's pins clash with ours, so it may have an environment of its own.
DEEPEVAL_PYTHON = os.environ.get("ADVERSARIAL_NLI_DEEPEVAL_PYTHON") or (
    find_spec("deepeval") and sys.executable
)
OFFLINE = """
import socket

def refuse(*given, **named):
    raise AssertionError("it went online")

socket.socket.connect = socket.getaddrinfo = refuse
"""
IN_DEEPEVAL = """
from deepeval import assert_test
from deepeval.test_case import LLMTestCase

def case(answer):
    return LLMTestCase(input="Leave?", actual_output=answer, retrieval_context=["You get 24 days."])

for run_async in (True, False):
    assert_test(case("Sure! You get 24 days."), [Supported()], run_async=run_async)
    try:
        assert_test(case("You get 30 days."), [Supported()], run_async=run_async)
    except AssertionError as error:
        print(error)
"""


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch, repository):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(repository)]))
    Path("mine.py").write_text("def quoted(ps, hs):\n    return [h in p for p, h in zip(ps, hs)]")


@pytest.mark.slow
def test_the_commands(checkpoint, rows, monkeypatch):
    monkeypatch.setenv("ADVERSARIAL_NLI_SOURCE", "sample")
    log = [{"contexts": [row["premise"]], "answer": row["hypothesis"]} for row in rows]
    labelled = [each | {"label": row["label"]} for each, row in zip(log, rows, strict=True)]
    for name, lines in {"logs": log * 3, "labelled": labelled}.items():
        Path(f"{name}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    text = "".join(re.findall(r"```shell\n(.*?)```", PAGE, re.DOTALL)).replace("\\\n", "")
    for line in text.replace("cross-encoder/nli-MiniLM2-L6-H768", str(checkpoint)).splitlines():
        small = " --configs snli --train-limit 8 --limit 8" * (" teach " in line)
        assert main(shlex.split(line + small)[1:]) == 0, line
    assert len(Path("onnx-verdicts.jsonl").read_text().splitlines()) == 3 * len(rows)


@pytest.mark.slow
@pytest.mark.parametrize(("days", "said"), [(24, "1 passed"), (30, "Not supported: You get 30")])
def test_the_pytest_recipe(days, said):
    Path("my_app.py").write_text(f"ask = lambda _: (['You get 24 days.'], 'You get {days} days.')")
    Path("test_app.py").write_text(OFFLINE + PYTEST)
    command = [sys.executable, "-m", "pytest", "test_app.py"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert said in done.stdout and done.returncode == (days != 24)


@pytest.mark.slow
@pytest.mark.skipif(not DEEPEVAL_PYTHON, reason="set ADVERSARIAL_NLI_DEEPEVAL_PYTHON")
def test_the_deepeval_recipe(tmp_path):
    quiet = {"DEEPEVAL_TELEMETRY_OPT_OUT": "1", "DEEPEVAL_DISABLE_DOTENV": "1"}
    done = subprocess.run(
        [DEEPEVAL_PYTHON, "-c", OFFLINE + DEEPEVAL + IN_DEEPEVAL],
        capture_output=True,
        text=True,
        env=os.environ | quiet | {"HOME": str(tmp_path)},
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Not supported: You get 30 days.") == 2


def test_the_promptfoo_recipe():
    exec(PROMPTFOO, names := {})
    result = names["get_assert"]("You get 30 days.", {"vars": {"contexts": "You get 24 days."}})
    assert result == {"pass": False, "score": 0, "reason": "Not supported: You get 30 days."}
