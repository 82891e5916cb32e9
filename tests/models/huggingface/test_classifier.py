"""Tokenising, cutting and padding, in each family of checkpoint."""

import numpy as np
import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.predict import predict
from tests.checkpoints import FAMILIES, POSITIONS, random_checkpoint

PREMISES = ["A man is playing a guitar on a stage.", "Two dogs.", "A woman is reading a book."]
HYPOTHESES = ["A man.", "Two dogs are running through a field.", "No"]


@pytest.fixture(scope="module", params=FAMILIES)
def classifier(request, tmp_path_factory):
    return load_classifier(random_checkpoint(tmp_path_factory.mktemp("m"), request.param))


def probabilities(classifier, premises=PREMISES, hypotheses=HYPOTHESES, **options):
    return predict(classifier, premises, hypotheses, precision="fp32", **options).probabilities


def test_an_uneven_batch_predicts_as_single_rows_do(classifier):
    alone = probabilities(classifier, token_budget=1)
    assert np.ptp(alone, axis=0).max() > 1e-3
    np.testing.assert_allclose(probabilities(classifier), alone, atol=1e-5)


def test_a_long_premise_is_cut_and_a_longer_hypothesis_is_not(classifier):
    def tokens(text):
        return classifier.tokenizer.encode(text, add_special_tokens=False)

    # Over half of the room, so that cutting the longer text first would reach it.
    hypothesis = "7" * 90
    premises, hypotheses = ["a man " * 700, "a man"], [hypothesis, hypothesis]
    long, short = classifier.encode(premises, hypotheses)
    assert (long.cut, short.cut) == (True, False)
    assert POSITIONS - 2 <= len(long) <= POSITIONS
    kept = len(tokens(hypothesis)) + 1
    assert long.inputs["input_ids"][-kept + 1 :] == short.inputs["input_ids"][-kept + 1 :]
    assert np.isfinite(probabilities(classifier, premises, hypotheses)).all()


def test_a_hypothesis_that_cannot_fit_is_refused(classifier):
    with pytest.raises(InputError, match="leaves no room for its premise"):
        classifier.encode(["a man"], ["a man " * 700])


def test_special_tokens_in_a_text_are_read_as_text(classifier):
    texts = ["Was ten five", "Was <s>ten</s> five", "a [SEP] b [PAD] <pad>", "<|endoftext|>"]
    special = set(classifier.tokenizer.all_special_ids)
    plain, *others = (
        [token for token in encoding.inputs["input_ids"] if token in special]
        for encoding in classifier.encode(texts, texts)
    )
    assert others == [plain] * 3
    assert np.isfinite(probabilities(classifier, texts, texts)).all()


def test_saving_and_loading_keeps_the_labels_and_predictions(classifier, tmp_path):
    classifier.network.save_pretrained(tmp_path)
    classifier.tokenizer.save_pretrained(tmp_path)
    again = load_classifier(tmp_path)
    assert again.labels == classifier.labels
    np.testing.assert_allclose(probabilities(again), probabilities(classifier), atol=1e-6)
