from dataclasses import replace

import numpy as np
import pytest
import torch
from accelerate import Accelerator
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli.errors import InputError
from adversarial_nli.models.huggingface.predict import Predictions
from adversarial_nli.models.ports.table import PORTS
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label
from adversarial_nli.training import loop
from adversarial_nli.training.batches import epoch_batches, micro_batches, whole_set_batches
from adversarial_nli.training.checkpoint import Checkpoint
from adversarial_nli.training.examples import (
    Examples,
    LabelledPairs,
    class_weights,
    right_answers,
)
from adversarial_nli.training.learner import Learner
from adversarial_nli.training.schedule import Progress

YES, MAYBE, NO = THREE_WAY


@given(st.integers(1, 500), st.integers(1, 9), st.integers(1, 4), st.none() | st.integers(1, 4))
def test_an_epoch_holds_each_row_once_however_it_is_divided(count, size, processes, most):
    lengths = np.random.default_rng(count).integers(1, 40, (count, 2))
    batches = epoch_batches(lengths, size, seed=0, epoch=0)
    passes = [
        rows
        for batch in batches
        for rank in range(processes)
        for rows in micro_batches(batch, rank=rank, processes=processes, most=most)
    ]
    assert sorted(np.concatenate(passes)) == list(range(count))
    assert sum(len(batch) != size for batch in batches) <= 1
    assert max(map(len, passes)) <= (most or size)


@given(st.integers(0, 30), st.integers(0, 50), st.sampled_from([3, 4, 8, 16]))
def test_a_contrast_set_shares_a_batch_and_the_epoch_is_no_longer(sets, others, size):
    random, count = np.random.default_rng(others), 4 * sets + others
    members = random.permutation(count)[: 4 * sets].reshape(-1, 4)
    batches = whole_set_batches(random.integers(1, 40, (count, 1)), members, size, seed=0, epoch=0)
    place = {row: number for number, batch in enumerate(batches) for row in batch}
    assert sorted(place) == list(range(count)) and sum(map(len, batches)) == count
    assert len(batches) == -(-count // size) and all(len(batch) <= size for batch in batches)
    assert size == 3 or all(len({place[row] for row in rows}) == 1 for rows in members)


def test_a_set_is_found_again_after_long_rows_are_left_out(new_port):
    premises = ["cat " * 9, *["cat"] * 7, "cat " * 9]
    pairs = LabelledPairs(premises, ["dog"] * 9, [YES] * 9, [[1, 2, 3, 4], [5, 6, 7, 8]])
    assert Examples(new_port("esim"), pairs, max_sentence_tokens=5).sets.tolist() == [[0, 1, 2, 3]]


def test_batches_pad_little_and_differ_between_epochs():
    lengths = np.random.default_rng(0).integers(5, 40, (6400, 2))
    first, second = (epoch_batches(lengths, 32, seed=0, epoch=epoch) for epoch in (0, 1))
    assert (
        sum(lengths[batch].max(axis=0).sum() * len(batch) for batch in first) < 1.1 * lengths.sum()
    )
    assert not {tuple(batch) for batch in first} & {tuple(batch) for batch in second}


def test_class_weights_are_inverse_to_counts_and_an_absent_class_has_none():
    weights = class_weights(right_answers([YES, YES, YES, NO], THREE_WAY))
    assert weights.tolist() == pytest.approx([2 / 3, 2 / 3, 2 / 3, 2])


def test_two_way_and_three_way_labels_train_each_others_heads():
    assert right_answers([Label.NOT_ENTAILMENT], THREE_WAY).tolist() == [[False, True, True]]
    assert right_answers(THREE_WAY, TWO_WAY).argmax(axis=1).tolist() == [0, 1, 1]


def test_esim_leaves_out_a_pair_with_a_side_of_100_tokens(new_port):
    pairs = LabelledPairs(["cat " * 97, "cat " * 98], ["dog"] * 2, [YES, NO])
    most = PORTS["esim"].recipe.max_sentence_tokens
    assert Examples(new_port("esim"), pairs, max_sentence_tokens=most).lengths.tolist() == [[99, 3]]


def test_ftlms_rate_rises_and_then_falls_to_nothing():
    def rate(updates):
        return Progress(updates).learning_rate(PORTS["ftlm"].recipe, 1_000_000) / 6.25e-5

    found = [rate(updates) for updates in (0, 1000, 2000, 500_000, 999_999)]
    assert found == pytest.approx([0, 0.4995, 0.998, 0.5, 0], abs=1e-3)


@pytest.fixture
def scripted(new_port, monkeypatch, tmp_path):
    """Runs a recipe at one update an epoch, with the validation accuracies given, in tenths.

    Returns the run's progress, and each update's rate and starting weights, then the last weights.
    """

    def run(recipe, tenths, gold=YES, said=((1, 0, 0), (0, 1, 0))):
        port, accuracies, rates, weights = new_port("da"), iter(tenths), [], []
        pairs = LabelledPairs(["cat"] * 10, ["dog"] * 10, [gold] * 10)

        def predict(*_, **__):
            answers = (np.arange(10) >= next(accuracies)).astype(int)
            return Predictions(np.array(said)[answers], np.zeros(10, bool))

        def update(learner, examples, batch, rate):
            rates.append(rate)
            weights.append(float(port.network.project.bias.detach()[0]))
            port.network.project.bias.data[0] = len(rates)
            return torch.zeros(())

        monkeypatch.setattr(loop, "predict", predict)
        monkeypatch.setattr(Learner, "update", update)
        progress = loop.Loop(
            accelerator=Accelerator(),
            classifier=port,
            recipe=recipe,
            examples=Examples(port, pairs),
            validation=pairs,
            checkpoint=Checkpoint(tmp_path, "run", minutes=60),
            seed=0,
            precision="fp32",
        ).run()
        return progress, rates, [*weights[1:], float(port.network.project.bias.detach()[0])]

    return run


def test_esim_goes_back_and_halves_its_rate_until_the_eighth_setback(scripted):
    progress, rates, weights = scripted(PORTS["esim"].recipe, [5, 4, 6, 6, 1, 1, 1, 1, 1, 1, 1])
    assert [4e-4 / rate for rate in rates] == [1, 1, 2, 2, 2, 4, 8, 16, 32, 64, 128]
    assert weights == [1, 1, 3, 4, 4, 4, 4, 4, 4, 4, 4]
    assert progress.summary()["kept_updates"] == 4


def test_da_stops_after_20_setbacks_in_a_row_and_keeps_its_best(scripted):
    _, rates, weights = scripted(PORTS["da"].recipe, [5, 4, 6] + [5] * 20)
    assert rates == [0.01] * 23
    assert weights[-2:] == [22, 3]


def test_the_baseline_stops_when_its_rate_falls_below_a_hundred_thousandth(scripted):
    _, rates, _ = scripted(PORTS["hypothesis-only"].recipe, [9] + [1] * 19)
    assert rates[:3] == pytest.approx([0.1, 0.099, 0.1 * 0.99**2 / 5])
    assert rates[-1] / 5 < 1e-5 < rates[-1]


def test_early_validations_can_choose_weights_from_within_the_first_epoch(scripted):
    recipe = replace(PORTS["ftlm"].recipe, epochs=1, batch_size=2, early_validations=(2,))
    progress, _, weights = scripted(recipe, [9, 1])
    assert (progress.validations, weights[-1]) == ([(2, 0.9), (5, 0.1)], 2)


def test_validation_takes_the_largest_of_three_logits_and_then_folds_it(scripted):
    """Entailment at 0.4 is the answer, as in scoring, though the other two add up to more."""
    said = (0.2, 0.3, 0.5), (0.4, 0.3, 0.3)
    recipe = replace(PORTS["da"].recipe, epochs=2)
    progress, _, _ = scripted(recipe, [3, 10], Label.NOT_ENTAILMENT, said)
    assert progress.validations == [(1, 0.3), (2, 1.0)]


def test_a_single_epoch_is_not_validated(scripted):
    progress, _, weights = scripted(replace(PORTS["da"].recipe, epochs=1), [])
    assert (progress.validations, weights) == ([], [1])


def test_a_damaged_checkpoint_is_named(tmp_path):
    checkpoint = Checkpoint(tmp_path, "run", minutes=0)
    checkpoint.save({"weights": {"bias": torch.ones(9)}}, {})
    [file] = tmp_path.rglob("*.safetensors")
    file.write_bytes(file.read_bytes()[:-4])
    with pytest.raises(InputError, match=r"state\.safetensors is damaged"):
        checkpoint.load()
