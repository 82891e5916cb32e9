"""Skipping the last layer's unread tokens changes neither logits nor gradients."""

from copy import deepcopy

import pytest
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification

from adversarial_nli.models.huggingface.first_token import skip_unread_tokens
from tests.models.huggingface.work import results_and_work

SIZES = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 64, "vocab_size": 20}


def both(family, layers=2, **settings):
    """Logits, gradients and operations: of the stock network, then of ours."""
    torch.manual_seed(0)
    config = AutoConfig.for_model(
        family, **SIZES, num_hidden_layers=layers, initializer_range=0.5, **settings
    )
    stock = AutoModelForSequenceClassification.from_config(config).double().eval()
    skip_unread_tokens(spared := deepcopy(stock))
    ids, mask = torch.randint(3, 20, (3, 8)), torch.arange(8) < torch.tensor([[8], [5], [2]])
    return [results_and_work(network, ids, mask) for network in (stock, spared)]


@pytest.mark.parametrize("family", ["bert", "deberta-v2", "electra", "roberta", "xlm-roberta"])
def test_less_work_gives_the_same_logits_and_gradients(family):
    (expected, full), (found, spared) = both(family)
    torch.testing.assert_close(found, expected)
    assert spared < 0.8 * full


@pytest.mark.parametrize(
    ("family", "settings"),
    [
        ("bert", {"chunk_size_feed_forward": 4}),
        ("deberta-v2", {"layers": 1, "conv_kernel_size": 3}),
        ("mpnet", {}),
    ],
)
def test_any_other_network_is_left_alone(family, settings):
    torch.testing.assert_close(*both(family, **settings))
