"""Which checkpoints load, and which are refused with their cause."""

import shutil
import socket

import pytest
import sentencepiece
import transformers
from huggingface_hub import constants

from adversarial_nli import score
from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.easy_pairs import HYPOTHESES
from adversarial_nli.models.huggingface import checkpoint
from adversarial_nli.models.huggingface.checkpoint import revision_of
from adversarial_nli.models.huggingface.loading import load_classifier
from tests.checkpoints import (
    NAMES,
    constant_checkpoint,
    edited,
    headless_checkpoint,
    language_model,
    loaded,
    random_checkpoint,
)
from tests.claims import claims, saved_rows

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


def test_a_revision_and_a_subfolder_are_found_on_the_hub(offline_hub, tmp_path):
    repository, other = tmp_path / "hub" / "models--owner--tiny", COMMIT[::-1]
    (repository / "refs" / "v2").write_text(other)
    constant_checkpoint(repository / "snapshots" / other, [0, 1, 0])
    inner = constant_checkpoint(repository / "snapshots" / COMMIT / "runs" / "best", [0, 0, 1])
    for file in inner.glob("tokenizer*"):  # it lies in the repository's root
        file.unlink()
    rows = [{"premise": "a", "hypothesis": "b", "label": "neutral"}]
    at_v2 = score("owner/tiny", revision="v2", dataset=rows)
    assert (at_v2.revision, at_v2.configs["dataset"].confusion[1]) == (other, [0, 1, 0])
    inside = score("owner/tiny/runs/best", dataset=rows)
    assert inside.configs["dataset"].confusion[1] == [0, 0, 1]
    assert inside.revision.startswith(f"{COMMIT}+")
    with pytest.raises(ModelError, match="no model 'owner/tiny' at revision 'v3'"):
        score("owner/tiny", revision="v3", dataset=rows)
    with pytest.raises(UsageError, match="--revision is for a Hub model"):
        score(inner, revision="v2", dataset=rows)


def test_a_sentencepiece_model_is_tokenizer_enough(tmp_path):
    folder = random_checkpoint(tmp_path, "deberta")
    for file in folder.glob("tokenizer*"):
        file.unlink()
    with (folder / "spm.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(HYPOTHESES),
            model_writer=file,
            vocab_size=60,
            **{"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3, "minloglevel": 2},
            **{"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]"},
            unk_piece="[UNK]",
        )
    classifier = load_classifier(folder)
    [pair] = classifier.encode(["A man"], ["A girl"])
    assert classifier.tokenizer.decode(pair.inputs["input_ids"]).count("[SEP]") == 2
    assert "A girl" in classifier.tokenizer.decode(pair.inputs["input_ids"])


@pytest.mark.parametrize("base", ["classifier", "encoder", "causal"])
def test_an_adapter_scores_as_the_model_that_saved_it(tmp_path, base):
    peft, folder = pytest.importorskip("peft"), tmp_path / "base"
    if base == "causal":
        network, tokenizer = loaded(language_model(folder), "CausalLM")
    elif base == "classifier":
        network, tokenizer = loaded(random_checkpoint(folder))
    else:  # its config has two labels, and the adapter's head three
        network, tokenizer = loaded(random_checkpoint(folder, "roberta", ["LABEL_0", "LABEL_1"]))
        transformers.RobertaForMaskedLM(network.config).save_pretrained(folder)
        network = transformers.RobertaForSequenceClassification.from_pretrained(
            folder, num_labels=3
        )
    task = "CAUSAL_LM" if base == "causal" else "SEQ_CLS"
    adapted = peft.get_peft_model(network, peft.LoraConfig(task_type=task, init_lora_weights=False))
    adapted.save_pretrained(tmp_path / "adapter")
    options = {"dataset": claims(4), "precision": "fp32"}
    options |= {"label_order": NAMES} if base == "encoder" else {}
    found = []
    for number, model in enumerate([tmp_path / "adapter", (adapted, tokenizer)]):
        score(model, output=tmp_path / str(number), **options)
        found.append(
            [row.probabilities["entailment"] for row in saved_rows(tmp_path / str(number))]
        )
    assert found[0] == pytest.approx(found[1], abs=1e-4)


def test_a_hub_out_of_reach_is_not_asked_again_and_again(hub_cache, monkeypatch):
    def refused(*_, **__):
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refused)
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("waited to retry"))
    assert load_classifier("owner/tiny", trust_remote_code=True).revision == COMMIT


@pytest.mark.parametrize("lacking", [None, "model.safetensors", "tokenizer.json"])
def test_the_hub_is_asked_for_files_only_if_some_are_lacking(offline_hub, monkeypatch, lacking):
    monkeypatch.setattr(checkpoint, "_hub_is_down", lambda _: False)
    found = checkpoint.locate_checkpoint("owner/tiny")
    if lacking:
        (found.folder / lacking).unlink()
    assert found.arguments["local_files_only"] == (not lacking)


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
    with pytest.raises(ModelError, match=r"\Acannot load [^\n]*safetensors is cut off[^\n]*\Z"):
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
