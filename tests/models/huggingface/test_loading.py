"""Which checkpoints load, and which are refused with their cause."""

import shutil
import socket

import pytest
from huggingface_hub import constants

from adversarial_nli import score
from adversarial_nli.errors import ModelError
from adversarial_nli.models.huggingface.checkpoint import revision_of
from adversarial_nli.models.huggingface.loading import load_classifier
from tests.checkpoints import NAMES, edited, headless_checkpoint, random_checkpoint

COMMIT = "0123456789abcdef0123456789abcdef01234567"
OWN_CODE = """
from transformers import BertForSequenceClassification

class Own(BertForSequenceClassification):
    pass
"""


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return random_checkpoint(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def hub_cache(bert, tmp_path, monkeypatch):
    """A Hub cache that holds owner/tiny."""
    repository = tmp_path / "hub" / "models--owner--tiny"
    shutil.copytree(bert, repository / "snapshots" / COMMIT)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(COMMIT)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(repository.parent))


@pytest.fixture
def offline_hub(hub_cache, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))


def test_a_cached_checkpoint_is_scored_offline_under_its_commit(offline_hub):
    results = score("owner/tiny", configs="snli", source="sample", limit=5)
    assert (results.model, results.revision, results.configs["snli"].n) == ("owner/tiny", COMMIT, 5)


def test_a_hub_out_of_reach_is_not_asked_again_and_again(hub_cache, monkeypatch):
    def refused(*_, **__):
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refused)
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("waited to retry"))
    assert load_classifier("owner/tiny").revision == COMMIT


@pytest.mark.parametrize("name", ["owner/tinny", "./no/such/folder"])
def test_a_mistyped_model_is_named(offline_hub, name):
    with pytest.raises(ModelError, match=f"no model '{name}'"):
        load_classifier(name)


def test_a_runs_folder_points_to_its_model(bert, tmp_path):
    shutil.copytree(bert, tmp_path / "model")
    with pytest.raises(ModelError, match="is a run's folder; its model is"):
        load_classifier(tmp_path)


def test_a_checkpoint_with_no_head_is_refused_though_its_labels_are_named(tmp_path):
    with pytest.raises(ModelError, match="no weights for a classification head"):
        load_classifier(headless_checkpoint(tmp_path), label_order=NAMES)


def test_a_head_of_four_labels_is_refused(tmp_path):
    with pytest.raises(ModelError, match="has 4 labels"):
        load_classifier(random_checkpoint(tmp_path, names=(*NAMES, "other")))


def test_missing_tokenizer_files_are_not_made_up(bert, tmp_path):
    shutil.copytree(bert, tmp_path / "m", ignore=shutil.ignore_patterns("tokenizer*", "vocab*"))
    with pytest.raises(ModelError, match="tokenizer"):
        load_classifier(tmp_path / "m")


def test_cut_off_weights_give_one_line(bert, tmp_path):
    weights = edited(bert, tmp_path / "m") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:100])
    with pytest.raises(ModelError, match=r"\Acannot load [^\n]*\Z"):
        load_classifier(weights.parent)


def test_remote_code_runs_only_when_asked(bert, tmp_path, monkeypatch):
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "c"))
    classes = {"AutoModelForSequenceClassification": "own.Own"}
    folder, trace = edited(bert, tmp_path / "m", auto_map=classes), tmp_path / "ran"
    (folder / "own.py").write_text(f"{OWN_CODE}\nopen({str(trace)!r}, 'w').close()\n")
    with pytest.raises(ModelError, match="--trust-remote-code"):
        load_classifier(folder)
    assert not trace.exists()
    assert type(load_classifier(folder, trust_remote_code=True).network).__name__ == "Own"
    assert trace.exists()
    # Trusting one checkpoint must not put its code under another's weights.
    assert type(load_classifier(bert).network).__name__ == "BertForSequenceClassification"


def test_a_folders_revision_follows_its_files(bert, tmp_path):
    assert revision_of(shutil.copytree(bert, tmp_path / "copy")) == revision_of(bert)
    assert revision_of(random_checkpoint(tmp_path / "other", seed=1)) != revision_of(bert)
