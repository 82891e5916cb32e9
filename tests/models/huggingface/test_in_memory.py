"""A model that the user has loaded scores as its folder does, and is left as it was."""

import pytest
import torch
from transformers import AutoModel, AutoModelForCausalLM, pipeline

from adversarial_nli import score
from adversarial_nli.errors import UsageError
from adversarial_nli.models.huggingface import prompted
from tests.checkpoints import language_model, loaded, random_checkpoint
from tests.claims import E, claims, saved_rows

ROWS = claims(12)


@pytest.fixture
def supports(tmp_path_factory):
    def of(model):
        output = tmp_path_factory.mktemp("run")
        score(model, dataset=ROWS, precision="fp32", output=output)
        return [row.probabilities[E] for row in saved_rows(output)]

    return of


def state(network, tokenizer):
    return (
        [(m.training, len(m._forward_hooks), len(m._forward_pre_hooks)) for m in network.modules()],
        [(p.dtype, p.shape, p.requires_grad, p.sum().item()) for p in network.parameters()],
        network.config.to_dict(),
        (tokenizer.pad_token, tokenizer.backend_tokenizer.to_str()),
        tokenizer.backend_tokenizer.encode_special_tokens,
    )


@pytest.mark.parametrize("family", ["bert", "deberta-v1", "gpt2", "llama"])
def test_a_pair_scores_as_its_folder_and_is_left_as_found(tmp_path, supports, family):
    if family == "llama":
        network, tokenizer = loaded(language_model(tmp_path), "CausalLM")
    else:
        network, tokenizer = loaded(random_checkpoint(tmp_path, family))
    network.train().get_input_embeddings().eval()
    before = state(network, tokenizer)
    assert supports((network, tokenizer)) == pytest.approx(supports(tmp_path), abs=1e-5)
    assert state(network, tokenizer) == before


@pytest.mark.slow
def test_a_pipeline_and_a_cross_encoder_score_as_their_folder(tmp_path, supports):
    folder = str(random_checkpoint(tmp_path))
    expected = pytest.approx(supports(folder), abs=1e-5)
    assert supports(pipeline("text-classification", folder, device="cpu")) == expected
    library = pytest.importorskip("sentence_transformers")
    assert supports(library.CrossEncoder(folder, device="cpu")) == expected


def test_weights_that_changed_in_memory_are_another_model(tmp_path):
    model = network, _ = loaded(random_checkpoint(tmp_path / "model"))
    for _ in range(2):
        score(model, dataset=ROWS, output=tmp_path / "run")
    network.classifier.bias.data += 1
    with pytest.raises(UsageError, match="another run's results"):
        score(model, dataset=ROWS, output=tmp_path / "run")


def test_half_precision_weights_run_as_they_are(tmp_path):
    network, tokenizer = loaded(random_checkpoint(tmp_path))
    assert score((network.bfloat16(), tokenizer), dataset=ROWS).precision == "bf16"
    assert network.dtype == torch.bfloat16


def test_what_is_no_checker_is_refused_with_the_remedy(tmp_path):
    network, tokenizer = loaded(random_checkpoint(tmp_path))
    for model, remedy in [
        (network, r"pass the pair \(model, tokenizer\)"),
        ((tokenizer, network), "in that order"),
        ((AutoModel.from_pretrained(tmp_path), tokenizer), "AutoModelForSequenceClassification"),
    ]:
        with pytest.raises(UsageError, match=remedy):
            score(model, dataset=ROWS)


def test_a_model_whose_weights_are_offloaded_scores_as_its_folder(tmp_path, supports):
    folder = language_model(tmp_path / "model")
    network = AutoModelForCausalLM.from_pretrained(
        folder, device_map={"model": "disk", "lm_head": "cpu"}, offload_folder=tmp_path / "disk"
    )
    tokenizer = loaded(folder, "CausalLM")[1]
    assert supports((network, tokenizer)) == pytest.approx(supports(folder), abs=1e-5)


def test_the_output_layer_may_be_on_another_device_than_the_inputs(tmp_path, supports, monkeypatch):
    """The inputs go to "meta", as to a first GPU, and a hook brings them back."""
    network, tokenizer = loaded(language_model(tmp_path), "CausalLM")
    expected, collate, batch = supports((network, tokenizer)), prompted.Generative.collate, {}

    def remember(self, encodings):
        batch.update(collate(self, encodings))
        return dict(batch)

    def bring_back(_, __, inputs):
        mask = {"attention_mask": prompted.tree_mask(batch["seen_until"])}
        return (), inputs | mask | {name: batch[name] for name in ("input_ids", "position_ids")}

    monkeypatch.setattr(prompted.Generative, "collate", remember)
    monkeypatch.setattr(prompted, "device_of", lambda _: torch.device("meta"))
    network.register_forward_pre_hook(bring_back, with_kwargs=True)
    assert supports((network, tokenizer)) == pytest.approx(expected, abs=1e-5)
