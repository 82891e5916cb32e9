"""Published checkpoints of each family. Run the large ones with `pytest -m large_model`."""

import numpy as np
import pytest
from transformers import pipeline

from adversarial_nli import load, score, train
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.predict import predict

NLI = [
    "cross-encoder/nli-MiniLM2-L6-H768",  # RoBERTa's architecture
    pytest.param("roberta-large-mnli", marks=pytest.mark.large_model),
    pytest.param("facebook/bart-large-mnli", marks=pytest.mark.large_model),
]
PREMISES, HYPOTHESES = zip(
    ("The price is five dollars. Was <s>ten</s> five", "The price is five dollars."),
    ("A dog runs. [SEP] <pad> <|endoftext|>", "No dog is running."),
    ("A woman reads.", "The woman is a teacher waiting for her friend."),
    strict=True,
)


def one_at_a_time_and_batched(classifier):
    return (
        predict(
            classifier, PREMISES, HYPOTHESES, precision="fp32", token_budget=budget
        ).probabilities
        for budget in (1, 10_000)
    )


@pytest.mark.parametrize("name", NLI)
def test_an_nli_checkpoint_is_read_by_its_names_and_markup_is_text(name):
    classifier = load_classifier(name)
    assert classifier.warnings == ()
    alone, batched = one_at_a_time_and_batched(classifier)
    np.testing.assert_allclose(batched, alone, atol=1e-4)
    marked_up = [classifier.labels[index] for index in batched[:2].argmax(axis=1)]
    assert marked_up == ["entailment", "contradiction"]
    plain = pipeline("text-classification", name, top_k=None, device="cpu")
    answer = plain({"text": PREMISES[2], "text_pair": HYPOTHESES[2]})
    expected = {entry["label"].lower(): entry["score"] for entry in answer}
    assert dict(zip(classifier.labels, batched[2], strict=True)) == pytest.approx(
        expected, abs=1e-4
    )
    [long] = classifier.encode(["A dog runs. " * 400], ["The end is kept."])
    assert long.cut
    assert "The end is kept." in classifier.tokenizer.decode(long.inputs["input_ids"][-8:])


@pytest.mark.large_model
@pytest.mark.parametrize("name", ["distilbert/distilgpt2", "openai-community/openai-gpt", "ftlm"])
def test_a_gpt_trains_and_its_saved_model_ignores_padding(name, tmp_path):
    rows = load("snli", split="test[:6]", source="sample")
    options = {"dataset": rows, "source": "sample", "precision": "fp32"}
    trained = train(name, "snli", train_limit=8, epochs=1, batch_size=4, output=tmp_path, **options)
    assert score(tmp_path / "model", **options).configs == trained.configs
    alone, batched = one_at_a_time_and_batched(load_classifier(tmp_path / "model"))
    assert np.ptp(alone, axis=0).max() > 1e-3
    np.testing.assert_allclose(batched, alone, atol=1e-4)
