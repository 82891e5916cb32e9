"""Ctrl-C, sent as a terminal sends it: to every process of the command."""

import os
import signal
import subprocess
import sys
import time

import pytest

from adversarial_nli import load
from adversarial_nli.cli import export
from adversarial_nli.cli.main import main
from tests.checkpoints import random_checkpoint

COMMAND = "import sys; from adversarial_nli.cli.main import main; sys.exit(main())"


def interrupted(words, when):
    """What the command wrote to standard error. Its pipe closes only when no worker is left."""
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, *map(str, words)],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell starts its background jobs, and so perhaps the tests, with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        while process.poll() is None and not when():
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGINT)
        errors = process.stderr.read()
    assert process.returncode == 130, errors
    return errors


def test_a_build_with_two_workers_stops_and_can_be_finished(new_cache):
    expected = load("fever", source="sample", split="train")[:]
    cache = new_cache()
    words = ["build", "fever", "--source", "sample", "--workers", "2"]
    errors = interrupted(words, when=lambda: any(cache.glob("index/*")))
    assert "Traceback" not in errors
    assert errors.endswith("interrupted\n")
    assert load("fever", source="sample", split="train")[:] == expected


def test_training_stops_and_keeps_its_checkpoint(tmp_path):
    output = tmp_path / "run"
    flags = "--source sample --train-on snli --configs snli --epochs 100000 --checkpoint-minutes 0"
    words = ["run", "--model", random_checkpoint(tmp_path / "bert"), "--output", output]
    checkpoint = "checkpoints/*/state.safetensors"
    errors = interrupted([*words, *flags.split()], when=lambda: any(output.glob(checkpoint)))
    assert "Traceback" not in errors
    assert errors.endswith("interrupted\n")
    assert any(output.glob(checkpoint))
    assert not (output / "model").exists()


@pytest.mark.parametrize("step", ["add_arguments", "run"])
def test_an_import_that_turns_ctrl_c_into_an_error_shows_no_traceback(step, monkeypatch, capsys):
    def import_an_extension(_):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError("initialization failed") from None

    monkeypatch.setattr(export, step, import_an_extension)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert main(["export", "out"]) == 130
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert capsys.readouterr().err == "interrupted\n"


def test_a_bug_keeps_its_traceback(monkeypatch):
    monkeypatch.setattr(export, "run", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        main(["export", "out"])
