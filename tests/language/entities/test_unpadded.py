import pytest
import torch
from transformers import BertConfig, BertForTokenClassification

from adversarial_nli.language.entities.unpadded import token_logits


@pytest.mark.parametrize("places", [[(0, 1), (0, 4), (1, 0), (2, 2)], []])
def test_the_tokens_that_are_read_get_the_networks_own_logits(places):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 8, "num_attention_heads": 2}
    config = BertConfig(vocab_size=9, num_hidden_layers=3, initializer_range=0.5, **sizes)
    network = BertForTokenClassification(config).eval()
    ids = torch.tensor([[1, 2, 3, 4, 5], [6, 7, 0, 0, 0], [8, 3, 2, 0, 0]])
    inputs = {"input_ids": ids, "attention_mask": (ids > 0).long()}
    read = torch.zeros_like(ids, dtype=torch.bool)
    for place in places:
        read[place] = True
    torch.testing.assert_close(token_logits(network, inputs, read), network(**inputs).logits[read])
