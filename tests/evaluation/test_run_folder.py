"""A run's folder: resumed by the same run, and safe from any other."""

import shutil
import signal
import subprocess
import sys

import pytest

from adversarial_nli import score
from adversarial_nli.errors import InputError, ModelError, UsageError
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.models.huggingface import checker
from adversarial_nli.sources.locate import SAMPLE_FOLDER
from tests.checkpoints import constant_checkpoint, random_checkpoint

SNLI = {"configs": "snli", "source": "sample", "limit": 10, "precision": "fp32"}
KILLED = f"""
import os, signal, sys
from adversarial_nli import score
from adversarial_nli.models.huggingface import checker

checker.CPU_PART, predict, calls = 4, checker.predict, []

def dying(*args, **options):
    calls.append(1)
    if len(calls) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return predict(*args, **options)

checker.predict = dying
score(sys.argv[1], output=sys.argv[2], **{SNLI})
"""


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return random_checkpoint(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def parts(monkeypatch):
    """The size of each part that is given to the model."""
    sizes, predict = [], checker.predict

    def watched(classifier, premises, hypotheses, **options):
        sizes.append(len(premises))
        return predict(classifier, premises, hypotheses, **options)

    monkeypatch.setattr(checker, "CPU_PART", 4)
    monkeypatch.setattr(checker, "predict", watched)
    return sizes


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def interrupt(name, result):
    raise KeyboardInterrupt


def test_a_killed_run_goes_on_to_the_files_of_an_unbroken_one(bert, tmp_path, parts):
    folder = RunFolder(tmp_path / "killed")
    done = subprocess.run([sys.executable, "-c", KILLED, bert, folder.path], capture_output=True)
    assert done.returncode == -signal.SIGKILL, done.stderr
    assert not folder.read_results().complete
    score(bert, output=folder.path, **SNLI)
    assert parts == [2]
    score(bert, output=tmp_path / "unbroken", **SNLI)
    assert files(folder.path) == files(tmp_path / "unbroken")


def test_a_finished_run_repeats_no_work(bert, tmp_path, parts):
    first, shown = score(bert, output=tmp_path, **SNLI), {}
    assert score(bert, output=tmp_path, on_result=shown.__setitem__, **SNLI) == first
    assert (parts, shown) == ([4, 4, 2], first.configs)


def test_predictions_that_were_cut_off_are_named_and_then_made_again(bert, tmp_path):
    results, folder = score(bert, output=tmp_path, **SNLI), RunFolder(tmp_path)
    whole = files(tmp_path)
    for kept in (-30, 0):
        folder.rows_file("snli").write_bytes(folder.rows_file("snli").read_bytes()[:kept])
        with pytest.raises(InputError, match=r"snli.jsonl.*own command will make it again"):
            folder.read_rows(results)
        score(bert, output=tmp_path, **SNLI)
        assert files(tmp_path) == whole


def test_each_result_is_saved_and_shown_before_the_next_set(bert, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        score(bert, output=tmp_path, on_result=interrupt, **SNLI | {"configs": ["snli", "fever"]})
    assert list(RunFolder(tmp_path).read_results().configs) == ["snli"]


@pytest.mark.parametrize(
    "change",
    [
        {"limit": 9},
        {"seed": 1},
        {"sample_seed": 1},
        {"threshold": 0.5},
        {"long_premise": "chunks"},
        {"split": "validation"},
        {"configs": "fever"},
        {"precision": "bf16"},
        {"shuffle_premises": True},
        {"source": SAMPLE_FOLDER},
        {"label_order": ["contradiction", "neutral", "entailment"]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_another_runs_results_are_kept(bert, tmp_path, change):
    score(bert, output=tmp_path, **SNLI)
    before = files(tmp_path)
    with pytest.raises(UsageError, match=r"another run's results.*--overwrite"):
        score(bert, output=tmp_path, **SNLI | change)
    assert files(tmp_path) == before


def test_new_weights_in_the_same_folder_never_get_the_old_answers(tmp_path):
    model, run = constant_checkpoint(tmp_path / "model", [1, 0, 0]), tmp_path / "run"
    with pytest.raises(KeyboardInterrupt):
        score(model, output=run, on_result=interrupt, **SNLI)
    constant_checkpoint(model, [0, 0, 1])
    with pytest.raises(UsageError, match="another run's results"):
        score(model, output=run, **SNLI)
    confusion = score(model, output=run, overwrite=True, **SNLI).configs["snli"].confusion
    assert sum(row[2] for row in confusion) == 10


def test_a_source_changed_in_place_is_noticed(bert, tmp_path):
    file = tmp_path / "snli_1.0_test.jsonl"
    shutil.copy(SAMPLE_FOLDER / file.name, file)
    arguments = SNLI | {"source": tmp_path, "output": tmp_path / "run"}
    score(bert, **arguments)
    file.write_text(file.read_text().replace(" is ", " was ").replace(" a ", " one "))
    with pytest.raises(UsageError, match="results for other rows of snli"):
        score(bert, **arguments)


def test_overwrite_removes_the_old_predictions_and_nothing_else(bert, tmp_path):
    score(bert, output=tmp_path, **SNLI)
    (tmp_path / "predictions" / "mine.jsonl").write_text("{}")
    score(bert, output=tmp_path, overwrite=True, **SNLI | {"configs": "fever"})
    assert {file.stem for file in (tmp_path / "predictions").iterdir()} == {"fever", "mine"}


def test_a_run_that_failed_before_any_result_does_not_hold_its_folder(tmp_path):
    model = constant_checkpoint(tmp_path / "model", [1e6, 0, 0])
    with pytest.raises(ModelError):
        score(model, output=tmp_path / "run", **SNLI | {"precision": "fp16"})
    assert score(model, output=tmp_path / "run", **SNLI).complete


def test_two_runs_do_not_write_one_folder_at_once(bert, tmp_path):
    with RunFolder(tmp_path).locked(), pytest.raises(UsageError, match="another run is writing"):
        score(bert, output=tmp_path, overwrite=True, **SNLI)


def test_the_users_own_file_is_not_replaced_by_its_predictions(bert, tmp_path):
    file = tmp_path / "predictions" / "mine.jsonl"
    file.parent.mkdir()
    file.write_text(row := '{"premise": "a man", "hypothesis": "a dog", "label": "neutral"}\n')
    with pytest.raises(UsageError, match="is among the files that this run would write"):
        score(bert, dataset=file, output=tmp_path, overwrite=True)
    assert file.read_text() == row
