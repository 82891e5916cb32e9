"""An update that runs out of memory, and one that must never wait for a GPU."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from accelerate import Accelerator
from torch.utils._python_dispatch import TorchDispatchMode

from adversarial_nli.errors import ModelError
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.ports.table import PORTS, adopt_recipe
from adversarial_nli.models.recipe import FINE_TUNING
from adversarial_nli.schema import Label
from adversarial_nli.training import learner as learner_module
from adversarial_nli.training.damping import dampers
from adversarial_nli.training.device import send_inputs
from adversarial_nli.training.examples import Examples, LabelledPairs
from adversarial_nli.training.learner import Learner


@pytest.fixture
def updated(checkpoint, rows):
    """The weights after one update on eight rows, where `fits` judges each pass."""

    def update(fits, error=torch.OutOfMemoryError):
        classifier, sizes = load_classifier(checkpoint), []

        def watch(_, __, output):
            sizes.append(len(output.logits))
            if not fits(sizes):
                raise error

        classifier.network.register_forward_hook(watch)
        premises, hypotheses, labels = zip(*(row.values() for row in rows), strict=True)
        pairs = LabelledPairs(premises, hypotheses, list(map(Label, labels)))
        recipe = replace(FINE_TUNING, optimizer="sgd", clip_norm=None)
        learner = Learner(
            Accelerator(), classifier.network, recipe, precision="fp32", micro_batch_size=None
        )
        learner.update(Examples(classifier, pairs), np.arange(8), 0.1)
        return learner.weights(), sizes

    return update


MPS_FULL = RuntimeError("MPS backend out of memory (MPS allocated: 9.01 GiB, other allocations: 0)")


@pytest.mark.parametrize("error", [torch.OutOfMemoryError, MPS_FULL])
def test_it_goes_on_in_smaller_passes_and_counts_no_row_twice(error, updated):
    whole, _ = updated(lambda sizes: True)
    parts, sizes = updated(lambda sizes: sizes not in ([8], [8, 4, 4]), error)
    assert sizes == [8, 4, 4, 2, 2, 2, 2]
    torch.testing.assert_close(parts, whole)


def test_a_single_row_that_does_not_fit_is_an_error(updated):
    with pytest.raises(ModelError, match="out of memory on a single pair"):
        updated(lambda sizes: False)


def test_another_failure_is_not_taken_for_a_lack_of_memory(updated):
    with pytest.raises(RuntimeError, match="shapes"):
        updated(lambda sizes: len(sizes) > 1, RuntimeError("shapes cannot be multiplied"))


def test_an_optimiser_that_does_not_fit_is_one_line(updated, monkeypatch):
    def step(*_):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(torch.amp.GradScaler, "step", step)
    with pytest.raises(ModelError, match="optimiser's state does not fit"):
        updated(lambda sizes: True)


class Waits(TorchDispatchMode):
    """Notes each operation whose result, or its shape, the host would have to fetch from a GPU."""

    def __init__(self):
        super().__init__()
        self.found = []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        waits = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}
        if waits & set(operation.tags) or "index_put" in str(operation):
            self.found.append(str(operation))
        return operation(*args, **kwargs or {})


UNEVEN = LabelledPairs(["the cat sees a dog", "owl"], ["fox", "a man is old"], [Label.NEUTRAL] * 2)


@pytest.mark.parametrize("name", [*PORTS, "checkpoint"])
def test_an_update_reads_nothing_back_from_the_device(name, new_port, checkpoint, monkeypatch):
    classifier = new_port(name) if name in PORTS else load_classifier(checkpoint)
    recipe = replace(adopt_recipe(classifier), optimizer="adam")  # Adagrad counts steps on the host
    examples, rows = Examples(classifier, UNEVEN), np.arange(2)
    share = 0.25 * (name == "checkpoint")
    found = dampers(classifier.network, examples, share, seed=0, precision="bf16")
    settings = {"precision": "bf16", "micro_batch_size": None, "dampers": found}
    learner = Learner(Accelerator(), classifier.network, recipe, **settings)
    sent = send_inputs(classifier.network, examples.inputs(rows), torch.device("cpu"))
    monkeypatch.setattr(examples, "inputs", lambda _: None)  # the host's share is done
    monkeypatch.setattr(learner_module, "send_inputs", lambda *_: sent)
    with Waits() as waits:
        loss = learner.update(examples, rows, 0.1)
        assert waits.found == []
        assert float(loss) > 0
    assert waits.found


@pytest.mark.parametrize("rows", [[0, 1], [1]])
def test_a_ready_mask_gives_the_logits_of_the_tokenizers(rows, checkpoint):
    classifier = load_classifier(checkpoint)
    network, batch = classifier.network, Examples(classifier, UNEVEN).inputs(np.array(rows))
    sent = send_inputs(network, batch, torch.device("cpu"))
    assert ("attention_mask" in sent) == (len(rows) > 1)
    torch.testing.assert_close(network(**sent).logits, network(**batch).logits)
