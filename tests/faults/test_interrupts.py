"""Ctrl-C, sent as a terminal sends it: to every process of the command."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from adversarial_nli import load
from adversarial_nli.cli import export
from adversarial_nli.cli.main import main
from tests.checkpoints import random_checkpoint

COMMAND = "import sys; from adversarial_nli.cli.main import main; sys.exit(main())"
BUILD = ["build", "fever", "--source", "sample", "--workers", "2"]

# Run before the command, each sends Ctrl-C at a moment that chance would seldom hit.
PRELUDE = """
import atexit, os, signal, threading, time
from joblib.externals.loky.backend import fork_exec, queues, resource_tracker
from adversarial_nli.runtime import workers

def press():
    os.killpg(0, signal.SIGINT)

def press_at_the_first_result(results, *_, **__):
    for result in results:
        press()
        yield result
"""
MOMENTS = {
    "a semaphore is half made": """
def register_and_press(name, kind, register=resource_tracker.register):
    register(name, kind)
    if kind == "semlock":
        press()

resource_tracker.register = register_and_press
""",
    "a worker awaits its orders": """
def start_and_press(*args, start=fork_exec.fork_exec, **options):
    pid = start(*args, **options)
    press()
    time.sleep(0.1)
    return pid

fork_exec.fork_exec = start_and_press
""",
    "a result is in use": "workers.tqdm = press_at_the_first_result",
    "the pool's thread is slow to tidy up": """
tidying = threading.Event()

def feed_and_linger(*args, feed=queues.Queue._feed):
    feed(*args)
    time.sleep(0.5)

def unregister_slowly(*args, unregister=resource_tracker.unregister):
    if threading.current_thread().daemon:
        tidying.set()
        time.sleep(0.5)
    unregister(*args)

atexit.register(tidying.wait, 2)
queues.Queue._feed = staticmethod(feed_and_linger)
resource_tracker.unregister = unregister_slowly
workers.tqdm = press_at_the_first_result
""",
}


@pytest.fixture(autouse=True)
def ctrl_c_works():
    """A shell starts its background jobs, and so perhaps the tests, with Ctrl-C ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def interrupted(words, when=lambda: False, prelude=""):
    """What the command wrote to standard error. Its pipe closes only when no worker is left."""
    with subprocess.Popen(
        [sys.executable, "-c", f"{prelude}\n{COMMAND}", *map(str, words)],
        stderr=subprocess.PIPE,
        env={name: value for name, value in os.environ.items() if name != "PYTHONWARNINGS"},
        text=True,
        start_new_session=True,
    ) as process:
        while process.poll() is None and not when():
            time.sleep(0.005)
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGINT)
        try:
            _, errors = process.communicate(timeout=300)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 130, errors
    assert not list(Path("/dev/shm").glob(f"sem.loky-{process.pid}-*"))
    return errors


def test_a_build_with_two_workers_stops_and_can_be_finished(new_cache):
    expected = load("fever", source="sample", split="train")[:]
    cache = new_cache()
    errors = interrupted(BUILD, when=lambda: any(cache.glob("index/*")))
    assert "Traceback" not in errors
    assert errors.endswith("interrupted\n")
    assert load("fever", source="sample", split="train")[:] == expected


@pytest.mark.parametrize("moment", MOMENTS)
def test_workers_stop_quietly_whenever_ctrl_c_comes(moment, new_cache, capfd):
    new_cache()
    errors = interrupted(BUILD, prelude=PRELUDE + MOMENTS[moment])
    assert "Traceback" not in errors + capfd.readouterr().out
    assert "Warning" not in errors
    assert errors.endswith("interrupted\n")


def test_a_worker_that_is_still_starting_shows_no_traceback(new_cache, tmp_path, monkeypatch):
    starting = tmp_path / "starting"
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "if any('popen_loky' in word for word in sys.orig_argv):\n"
        "    try:\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "    except KeyboardInterrupt:\n"
        "        print('Traceback, in a worker', file=sys.stderr, flush=True)\n"
        f"    open({str(starting)!r}, 'w').close()\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    new_cache()
    errors = interrupted(BUILD, when=starting.exists)
    assert "Traceback" not in errors
    assert errors.endswith("interrupted\n")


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
    assert main(["export", "out"]) == 130
    assert capsys.readouterr().err == "interrupted\n"


def test_a_thread_that_fails_as_it_is_stopped_shows_no_traceback(monkeypatch):
    def fail_in_a_thread(error):
        def fail():
            raise error

        thread = threading.Thread(target=fail)
        thread.start()
        thread.join()

    def run(_):
        fail_in_a_thread(ValueError("before Ctrl-C"))
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            fail_in_a_thread(KeyError("while stopping"))

    shown = []
    monkeypatch.setattr(threading, "excepthook", lambda failure: shown.append(failure.exc_type))
    monkeypatch.setattr(export, "run", run)
    assert main(["export", "out"]) == 130
    fail_in_a_thread(OSError("after the command"))
    assert shown == [ValueError, OSError]


def test_ctrl_c_in_a_finaliser_is_not_lost(monkeypatch, capsys):
    class Bar:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def run(_):
        Bar()
        for _ in range(1000):
            time.sleep(0.01)
        return 0

    monkeypatch.setattr(export, "run", run)
    assert main(["export", "out"]) == 130
    assert capsys.readouterr().err == "interrupted\n"


def test_an_object_that_ctrl_c_left_half_made_shows_no_traceback(monkeypatch):
    class Bar:
        def __init__(self, pressed):
            if pressed:
                signal.raise_signal(signal.SIGINT)

        def __del__(self):
            raise AttributeError

    shown = []
    monkeypatch.setattr(sys, "unraisablehook", lambda failure: shown.append(failure.exc_type))
    monkeypatch.setattr(export, "run", lambda _: [bool(Bar(pressed)) for pressed in (False, True)])
    assert main(["export", "out"]) == 130
    assert shown == [AttributeError]  # the one from before Ctrl-C


def test_a_bug_keeps_its_traceback(monkeypatch):
    monkeypatch.setattr(export, "run", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        main(["export", "out"])
