"""Skipping DeBERTa's unused distances changes neither logits nor gradients."""

from copy import deepcopy

import pytest
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification

from adversarial_nli.models.huggingface.relative_positions import skip_unused_distances
from tests.models.huggingface.work import results_and_work

SIZES = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16, "vocab_size": 20}
RELATIVE = {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]}


def both(family, length, **settings):
    """Logits, gradients and operations: of the stock network, then of a copy of ours."""
    torch.manual_seed(0)
    config = AutoConfig.for_model(
        family, **SIZES, num_hidden_layers=2, initializer_range=0.5, **settings
    )
    stock = AutoModelForSequenceClassification.from_config(config).double().eval()
    skip_unused_distances(spared := deepcopy(stock))
    ids, mask = torch.randint(3, 20, (2, length)), torch.arange(length) < torch.tensor([[99], [2]])
    return [results_and_work(network, ids, mask) for network in (stock, deepcopy(spared))]


@pytest.mark.parametrize("length", [2, 8, 9, 15, 40])
@pytest.mark.parametrize(
    "settings",
    [
        {"position_buckets": 16, "share_att_key": True},
        {"position_buckets": 16, "max_relative_positions": 12},
        {"max_relative_positions": 16},
    ],
)
def test_short_rows_take_less_work_and_every_length_gives_the_same(length, settings):
    (expected, full), (found, spared) = both("deberta-v2", length, **RELATIVE, **settings)
    torch.testing.assert_close(found, expected)
    assert (spared < full) == (length <= 8)


@pytest.mark.parametrize(("family", "settings"), [("deberta-v2", {}), ("deberta", RELATIVE)])
def test_any_other_network_is_left_alone(family, settings):
    torch.testing.assert_close(*both(family, 4, **settings))
