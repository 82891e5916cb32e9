"""An update that runs out of memory."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from accelerate import Accelerator

from adversarial_nli.errors import ModelError
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.recipe import FINE_TUNING
from adversarial_nli.schema import Label
from adversarial_nli.training.examples import Examples, LabelledPairs
from adversarial_nli.training.learner import Learner


@pytest.fixture
def updated(checkpoint, rows):
    """The weights after one update on eight rows, where `fits` judges each pass."""

    def update(fits):
        classifier, sizes = load_classifier(checkpoint), []

        def watch(_, __, output):
            sizes.append(len(output.logits))
            if not fits(sizes):
                raise torch.OutOfMemoryError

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


def test_it_goes_on_in_smaller_passes_and_counts_no_row_twice(updated):
    whole, _ = updated(lambda sizes: True)
    parts, sizes = updated(lambda sizes: sizes not in ([8], [8, 4, 4]))
    assert sizes == [8, 4, 4, 2, 2, 2, 2]
    torch.testing.assert_close(parts, whole)


def test_a_single_row_that_does_not_fit_is_an_error(updated):
    with pytest.raises(ModelError, match="out of memory on a single pair"):
        updated(lambda sizes: False)
