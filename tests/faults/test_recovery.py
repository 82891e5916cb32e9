"""Break a command at one write after another, and it still ends as an unbroken one does."""

import shutil
import signal
from collections import Counter

import pytest

from adversarial_nli.cli.main import main
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from tests.checkpoints import random_checkpoint
from tests.faults import child

COMMANDS = {
    "export": "export out --source {source}",
    "augment": "augment {source}/snli_1.0_test.jsonl --transforms passive --output out/new.parquet",
    "train": "run --model {model} --train-on snli --epochs 2 --train-limit 8 --batch-size 4 "
    "--checkpoint-minutes 0 --configs snli --split validation --limit 8 --source sample "
    "--precision fp32 --output out",
}


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    shutil.copy(SAMPLE_FOLDER / "snli_1.0_test.jsonl", source)
    model = random_checkpoint(tmp_path_factory.mktemp("bert"))
    return {
        name: [word.format(source=source, model=model) for word in command.split()]
        for name, command in COMMANDS.items()
    }


def files(folder):
    """Hidden files are locks, and drafts that a killed process could not remove."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = (path for path in paths if not any(part.startswith(".") for part in path.parts))
    return {path: (folder / path).read_bytes() for path in shown}


@pytest.fixture(scope="module", params=COMMANDS)
def unbroken(request, commands, tmp_path_factory):
    """A command, and the files that it writes when nothing goes wrong."""
    folder = tmp_path_factory.mktemp("unbroken")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert main(commands[request.param]) == 0
    return commands[request.param], files(folder / "out")


@pytest.fixture
def cache(new_cache, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return new_cache()


def test_a_full_disk_is_one_line_and_loses_nothing(unbroken, cache, tmp_path):
    command, expected = unbroken
    size = 16
    while (outcome := child.run(command, child.no_room_beyond, size)).status:
        assert outcome.status == 1
        assert "Traceback" not in outcome.errors
        assert outcome.errors.splitlines()[-1].startswith("error: out of space"), outcome.errors
        assert not list(tmp_path.rglob("*partial*"))
        size *= 4
    assert size > 1000
    assert files(tmp_path / "out") == expected


def test_a_kill_at_every_file_repeats_no_finished_work(unbroken, cache, tmp_path):
    command, expected = unbroken
    log = tmp_path / "log"
    while (outcome := child.run(command, child.kill_before_each_new_file, log)).status:
        assert outcome.status == -signal.SIGKILL, outcome.errors
    made = Counter(
        line
        for line in log.read_text().splitlines()
        if line.startswith("made") and str(tmp_path / "out") not in line
    )
    assert set(made.values()) == {1}
    assert files(tmp_path / "out") == expected


def test_two_runs_do_not_train_into_one_folder_at_once(commands, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with RunFolder(tmp_path / "out").locked():
        outcome = child.run(commands["train"])
    assert outcome.status == 1
    assert "another run is writing to out" in outcome.errors
    assert not (tmp_path / "out" / "model").exists()
