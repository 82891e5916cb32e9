"""Steps are damped along the directions that move every answer."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from accelerate import Accelerator

from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.ports.table import adopt_recipe
from adversarial_nli.models.recipe import FINE_TUNING
from adversarial_nli.schema import Label
from adversarial_nli.training.damping import Damper, Side, damped_step, dampers
from adversarial_nli.training.examples import Answered, Examples, LabelledPairs
from adversarial_nli.training.learner import Learner


@pytest.fixture(params=["inputs", "outputs"])
def after_a_step_of_ones(request):
    def step(energies, rank):
        side = Side.of(torch.diag(torch.tensor(energies)), rank, torch.float32)
        free = Side.of(torch.eye(2), 0, torch.float32)
        weights = torch.full((2, len(energies)), 5.0)
        on_inputs = request.param == "inputs"
        damper = Damper(weights, side, free) if on_inputs else Damper(weights.T, free, side)
        with damped_step([damper]):
            weights += 1
        return (weights - 5)[0].tolist()

    return step


def test_the_strongest_directions_become_as_weak_as_the_next(after_a_step_of_ones):
    assert after_a_step_of_ones([1.0, 400.0, 4.0, 16.0], 2) == pytest.approx([1, 0.1, 1, 0.5], 1e-4)


def test_too_few_rows_to_fill_the_rank_still_leave_a_step(after_a_step_of_ones):
    assert after_a_step_of_ones([0.0, 1.0, 0.0, 0.0], 2) == pytest.approx([1, 1e-3, 1, 1], 1e-3)


def test_a_layer_that_no_answer_depends_on_is_left_alone(after_a_step_of_ones):
    assert after_a_step_of_ones([0.0] * 4, 2) == [1] * 4


@pytest.fixture
def pairs(rows):
    premises, hypotheses, labels = map(list, zip(*(row.values() for row in rows), strict=True))
    return LabelledPairs(premises, hypotheses, list(map(Label, labels)))


def test_an_update_is_the_plain_one_damped_twice_and_multiplied_by_the_gain(checkpoint, pairs):
    recipe = replace(FINE_TUNING, optimizer="sgd", clip_norm=None, weight_decay=0, damped_gain=3)

    def steps(share):
        classifier = load_classifier(checkpoint)
        network, examples = classifier.network, Examples(classifier, pairs)
        found = dampers(network, examples, share, seed=0, precision="fp32")
        start = {weights: weights.detach().clone() for weights in network.parameters()}
        settings = {"precision": "fp32", "micro_batch_size": None, "dampers": found}
        torch.manual_seed(0)
        Learner(Accelerator(), network, recipe, **settings).update(examples, np.arange(8), 1.0)
        by_weights = {each.weights: each for each in found}
        return [(weights.data - first, by_weights.get(weights)) for weights, first in start.items()]

    damped = steps(0.25)
    assert any(damper and damper.outputs.cuts.any() for _, damper in damped)
    for (expected, _), (step, damper) in zip(steps(0), damped, strict=True):
        if damper:
            left, right = (
                torch.eye(len(side.directions)) - side.directions @ side.cuts
                for side in (damper.outputs, damper.inputs)
            )
            expected = 3 * left @ left @ expected @ right @ right
        torch.testing.assert_close(step, expected, rtol=1e-3, atol=1e-6)


def test_a_cpu_takes_a_long_batch_in_passes_and_makes_the_same_update(checkpoint, pairs):
    def trained(tokens):
        classifier, passes = load_classifier(checkpoint), []
        recipe = replace(adopt_recipe(classifier, quick=True), optimizer="sgd")
        network, examples = classifier.network, Examples(classifier, pairs)
        network.register_forward_hook(lambda _, __, output: passes.append(len(output.logits)))
        recipe = replace(recipe, cpu_pass_tokens=tokens and 3 * int(examples.lengths[:8].max()))
        learner = Learner(Accelerator(), network, recipe, precision="fp32", micro_batch_size=None)
        learner.update(examples, np.arange(8), 0.1)
        return passes, learner.weights()

    (one, whole), (several, divided) = trained(None), trained(True)
    assert (one, several) == ([8], [3, 3, 2])
    torch.testing.assert_close(divided, whole)


def test_a_distilled_row_weighs_what_the_recipe_says(checkpoint, pairs):
    kept = Answered(["a cat"], ["an owl"], np.full((1, 3), 1 / 3, np.float32))
    examples = Examples(load_classifier(checkpoint), pairs, distilled=kept, distil_weight=2)
    assert examples.weights.tolist() == [1] * len(pairs.labels) + [2]
