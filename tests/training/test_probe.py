"""The quick recipe also trains the tokens in which the claims of a contrast set differ."""

import math
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
import torch
from accelerate import Accelerator
from transformers import AutoConfig, AutoModelForSequenceClassification

from adversarial_nli import train
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.ports.table import adopt_recipe
from adversarial_nli.schema import Label
from adversarial_nli.training.examples import Examples, LabelledPairs
from adversarial_nli.training.learner import Learner
from adversarial_nli.training.probe import Probe

YES, NO = Label.ENTAILMENT, Label.NOT_ENTAILMENT
ROWS = np.arange(5)


def a_set_and_a_row(classifier, one, other):
    premises = [one, one, other, other, "a man is old the cat sees a dog"]
    claims = [one, other, one, other, "the owl sees a fox"]
    labels = [YES, NO, NO, YES, YES]
    return Examples(classifier, LabelledPairs(premises, claims, labels, [[0, 1, 2, 3]]))


@pytest.mark.parametrize("pads_left", [False, True])
@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("the cat sees a dog", "the dog sees a cat", [["cat", "dog"], ["dog", "cat"]]),
        ("the old cat sees", "the cat sees", [["old"], ["cat"]]),
    ],
)
def test_the_edits_are_the_claims_own_tokens(one, other, expected, pads_left, checkpoint):
    classifier = load_classifier(checkpoint)
    classifier.network.config.summary_type = "last" if pads_left else None
    examples = a_set_and_a_row(classifier, one, other)
    batch = examples.inputs(ROWS)
    edits = examples.edits(ROWS, batch)
    words = [
        classifier.tokenizer.convert_ids_to_tokens(ids[weights > 0])
        for ids, weights in zip(batch["input_ids"], edits, strict=True)
    ]
    assert words == [*expected, *expected, []]
    assert edits.sum(dim=1).tolist() == [1, 1, 1, 1, 0]
    assert examples.is_supported.tolist() == [True, False, False, True, True]


def test_half_sets_have_edits_too_and_those_of_like_length_share_a_batch(checkpoint):
    premises = [text for text in ("a cat", "a cat " * 9, "a dog") for _ in range(2)]
    halves = [[0, 1], [2, 3], [4, 5]]
    pairs = LabelledPairs(premises, ["a cat", "a dog"] * 3, [YES, NO] * 3, halves)
    examples, rows = Examples(load_classifier(checkpoint), pairs), np.arange(6)
    assert examples.sets.tolist() == [[0, 1, 4, 5]]
    assert examples.edits(rows, examples.inputs(rows)).sum(dim=1).tolist() == [1] * 6


@pytest.mark.parametrize(
    ("kind", "sizes", "losses"),
    [
        ("bert", {"num_hidden_layers": 2}, 2),
        ("bart", {"encoder_layers": 1, "decoder_layers": 1, "decoder_attention_heads": 2}, 2),
        ("gpt2", {"num_hidden_layers": 2}, 2),
        ("funnel", {"block_sizes": [1, 2]}, 0),
    ],
)
def test_a_new_probe_guesses_unless_the_tokens_are_pooled(kind, sizes, losses):
    small = {"vocab_size": 20, "hidden_size": 8, "num_attention_heads": 2, "pad_token_id": 1}
    config = AutoConfig.for_model(kind, **small, **sizes)
    network, probe = AutoModelForSequenceClassification.from_config(config), Probe(8)
    output = network(torch.tensor([[5, 6, 7, 8, 9, 2]] * 2), output_hidden_states=True)
    loss = probe(output, torch.eye(6)[:2], torch.tensor([True, False]))
    loss.backward()
    assert loss.item() == pytest.approx(losses * math.log(2))
    assert probe.weights.grad.any() == bool(losses)


def test_it_changes_what_is_learned_and_resumes_exactly(checkpoint):
    def started(edit_weight):
        classifier = load_classifier(checkpoint)
        recipe = replace(adopt_recipe(classifier, quick=True), edit_weight=edit_weight)
        probe = Probe(classifier.network.config.hidden_size)
        settings = {"precision": "fp32", "micro_batch_size": None, "probe": probe}
        learner = Learner(Accelerator(), classifier.network, recipe, **settings)
        return learner, a_set_and_a_row(classifier, "the cat sees a dog", "the dog sees a cat")

    def updated(learner, examples, times):
        for _ in range(times):
            learner.update(examples, ROWS, 0.01)
        return learner.weights()

    broken, resumed = started(3), started(3)
    updated(*broken, 2)
    resumed[0].restore(*deepcopy(broken[0].state()))
    unbroken, plain = updated(*started(3), 4), updated(*started(0), 4)
    torch.testing.assert_close(updated(*resumed, 2), unbroken, atol=0, rtol=0)
    assert max((unbroken[name] - plain[name]).abs().max() for name in plain) > 1e-3


@pytest.mark.parametrize(("recipe", "probed"), [("quick", 8), ("reference", 0)])
def test_the_quick_recipe_alone_uses_it(recipe, probed, checkpoint, rows, tmp_path, monkeypatch):
    forward, seen = Probe.forward, []

    def watched(probe, output, edits, supported):
        seen.extend(edits.sum(dim=1).tolist())
        return forward(probe, output, edits, supported)

    monkeypatch.setattr(Probe, "forward", watched)
    settings = {"recipe": recipe, "train_limit": 8, "epochs": 1, "long_premise": "cut"}
    train(checkpoint, "prose", dataset=rows, output=tmp_path, **settings)
    assert len(seen) == probed
