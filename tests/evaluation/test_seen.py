"""Rows that a model was trained on are counted apart."""

import json
import shutil

import pytest

from adversarial_nli import score, train
from adversarial_nli.cli.gate import EXIT_GATE
from adversarial_nli.cli.main import main
from adversarial_nli.models.huggingface import checkpoint
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.training.examples import LabelledPairs
from tests.checkpoints import loaded, random_checkpoint
from tests.claims import claims, saved_rows

pytestmark = pytest.mark.slow
ROWS = [row | {"tags": ["old" if n < 8 else "new"]} for n, row in enumerate(claims(14))]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seen")
    base = random_checkpoint(folder / "base")
    train(base, ROWS[:8], dataset=ROWS[8:], output=folder / "run", epochs=1)
    return folder / "run" / "model"


def test_seen_rows_are_left_out_of_a_sets_own_figures(model, tmp_path):
    found = score(model, dataset=ROWS, output=tmp_path).configs["dataset"]
    assert (found.n, found.n_seen, found.seen.n, list(found.slices)) == (6, 8, 8, ["new"])
    assert [row.seen for row in saved_rows(tmp_path)] == [True] * 8 + [False] * 6
    assert found.accuracy == score(model, dataset=ROWS[8:]).configs["dataset"].accuracy
    assert score(model, dataset=ROWS, output=tmp_path).configs["dataset"] == found


def test_a_set_that_was_all_trained_on_passes_no_gate(model, tmp_path, capsys):
    (file := tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, ROWS[:8])))
    words = ["run", "--model", str(model), "--dataset", str(file), "--output", str(tmp_path / "r")]
    assert main([*words, "--fail-under", "0.01"]) == EXIT_GATE
    assert "trained on" in capsys.readouterr().err


def test_a_model_in_memory_knows_its_folders_passages(model):
    assert score(loaded(model), dataset=ROWS).configs["dataset"].n_seen == 8


def test_a_model_on_the_hub_brings_its_passages(model, tmp_path, monkeypatch):
    shutil.copy(model / "config.json", tmp_path)
    monkeypatch.setattr(checkpoint, "_hub_is_down", lambda place: False)
    monkeypatch.setattr(
        checkpoint, "hf_hub_download", lambda _, name, revision: shutil.copy(model / name, tmp_path)
    )
    found = checkpoint.Checkpoint(
        name="a/b", place="a/b", config_file=tmp_path / "config.json", commit="0" * 40
    )
    assert ROWS[0]["premise"] in found.passages()


def test_training_reads_a_premise_that_does_not_fit_through_its_evidence(model):
    fact, short = "A girl is riding a horse.", "A man is cooking. " * 10
    pairs = LabelledPairs([f"{short * 30}{fact}", short], [fact] * 2, ["entailment"] * 2)
    assert pairs.fitted(load_classifier(model)).premises == [fact, short]
