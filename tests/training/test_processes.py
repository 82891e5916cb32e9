"""Real processes: one that is killed, and two that share the work."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from adversarial_nli.cli.main import main

HERE = Path(__file__).parent


def words(*parts):
    return [
        word for part in parts for word in (part.split() if isinstance(part, str) else [str(part)])
    ]


def test_a_killed_run_resumes_to_the_weights_of_an_unbroken_one(
    pairs_file, vectors, tmp_path, capsys
):
    """ESIM has dropout, Adam's moments, a best epoch and a changing rate to restore."""
    command = words(
        "run --model esim --hidden-size 8 --batch-size 3 --epochs 6 --learning-rate 0.003",
        *("--train-on", pairs_file, "--validate-on", pairs_file, "--dataset", pairs_file),
        *("--vectors", vectors, "--precision fp32 --checkpoint-minutes 0 --output"),
    )
    broken, unbroken = tmp_path / "broken", tmp_path / "unbroken"
    killed = subprocess.run([sys.executable, HERE / "killed_run.py", "45", *command, broken])
    assert killed.returncode == -signal.SIGKILL
    assert not (broken / "model").exists()

    assert main([*command, str(broken)]) == 0
    assert "resuming after update 36" in capsys.readouterr().err
    assert main([*command, str(unbroken)]) == 0
    found, expected = (load_file(run / "model" / "model.safetensors") for run in (broken, unbroken))
    torch.testing.assert_close(found, expected, atol=0, rtol=0)
    found, expected = (
        json.loads((run / "model" / "training.json").read_text()) for run in (broken, unbroken)
    )
    assert found == expected
    assert expected["kept_updates"] > 45
    assert not (broken / "checkpoints").exists()


@pytest.fixture(scope="module")
def commands(checkpoint, rows, save_rows, vectors):
    seven, one = save_rows(rows[:7]), save_rows(rows[:1])
    training = "--batch-size 3 --epochs 2 --learning-rate 0.01 --checkpoint-minutes 0 --train-on"
    start = "run --precision fp32 --model"
    return {
        "score 7": words(start, checkpoint, "--dataset", seven),
        "score 1": words(start, checkpoint, "--dataset", one),
        "train 7": words(
            start, checkpoint, "--dataset", seven, training, seven, "--validate-on", one
        ),
        "train 1": words(start, checkpoint, "--dataset", one, training, one),
        "quick 7": words(
            *(start, checkpoint, "--recipe quick --dataset", seven, training, seven),
            *("--distil-on", one),
        ),
        "quick sets": words(
            *(start, checkpoint, "--recipe quick --train-limit 4 --dataset", seven),
            *(training, "prose"),
        ),
        "port 7": words(
            *(start, "esim --hidden-size 4 --micro-batch-size 1 --vectors", vectors),
            *("--dataset", seven, training, seven),
        ),
    }


def launch(repository, script, *arguments):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launcher = words(
        *(Path(sys.executable), "-m accelerate.commands.launch --config_file"),
        *(repository / "eval" / "launch" / "cpus.yaml", "--main_process_port", port),
    )
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    environment = os.environ | loopback | {"ACCELERATE_USE_CPU": "1"}
    subprocess.run([*launcher, HERE / script, *arguments], env=environment, check=True)


@pytest.fixture(scope="module")
def launched(commands, repository, tmp_path_factory):
    """The folder in which two CPU processes, launched once, ran every command."""
    folder = tmp_path_factory.mktemp("launched")
    (folder / "commands.json").write_text(json.dumps(commands))
    launch(repository, "watched_runs.py", folder)
    return folder


@pytest.mark.skipif(sys.platform != "linux", reason="reads the names of threads from /proc")
@pytest.mark.parametrize("name", ["score 7", "train 7"])
def test_gloo_has_stopped_before_python_does(name, commands, repository, tmp_path):
    """A thread that is still running can abort a run that has finished its work."""
    launch(repository, "ended_run.py", tmp_path, *commands[name])
    for rank in (0, 1):
        after_run, at_exit = json.loads((tmp_path / f"threads.{rank}").read_text())
        assert after_run
        assert not at_exit


def seen_by_rank(launched, name, work):
    return [json.loads((launched / f"{name}.{rank}.json").read_text())[work] for rank in (0, 1)]


def test_processes_would_wait_for_days_while_one_builds_the_data(launched):
    assert all(int((launched / f"timeout.{rank}").read_text()) >= 7 for rank in (0, 1))


@pytest.mark.parametrize("count", [7, 1])
def test_two_processes_score_each_row_once(count, launched):
    first, second = seen_by_rank(launched, f"score {count}", "scored")
    assert len(first + second) == len(set(first + second)) == count
    assert bool(second) == (count > 1)


@pytest.mark.parametrize(("name", "count"), [("train 7", 7), ("train 1", 1), ("port 7", 7)])
def test_two_processes_train_on_each_row_once_an_epoch(name, count, launched):
    first, second = seen_by_rank(launched, name, "trained")
    assert sorted(first + second) == sorted([*range(count)] * 2)
    assert bool(second) == (count > 1)
    assert json.loads((launched / name / "model" / "training.json").read_text())["processes"] == 2


@pytest.mark.parametrize(
    "name", ["score 7", "score 1", "train 7", "train 1", "quick 7", "quick sets"]
)
def test_two_processes_agree_with_one(name, commands, launched, probabilities, tmp_path):
    assert main([*commands[name], "--output", str(tmp_path)]) == 0
    for folder, processes in ((tmp_path, 1), (launched / name, 2)):
        assert json.loads((folder / "results.json").read_text())["processes"] == processes
    expected = [(row, pytest.approx(values, abs=1e-4)) for row, values in probabilities(tmp_path)]
    assert probabilities(launched / name) == expected
