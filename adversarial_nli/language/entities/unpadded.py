"""Run a BERT tagger on short texts of any lengths at once, with no work spent on padding."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


@torch.no_grad()
def token_logits(network: Any, inputs: Mapping[str, Tensor], read: Tensor) -> Tensor:
    """`network(**inputs).logits[read]`, up to rounding. The last layer skips the other tokens.

    A batch for each length would be unpadded too, but so small as to wait on memory.
    """
    real, layers = inputs["attention_mask"].bool(), network.bert.encoder.layer

    def by_head(rows: Tensor) -> Tensor:
        padded = rows.new_zeros(*real.shape, rows.shape[-1]).index_put_((real,), rows)
        return padded.unflatten(-1, (network.config.num_attention_heads, -1)).transpose(1, 2)

    rows = network.bert.embeddings(input_ids=inputs["input_ids"])[real]
    for layer in layers:
        heads, kept = layer.attention.self, read if layer is layers[-1] else real
        query, key, value = (by_head(part(rows)) for part in (heads.query, heads.key, heads.value))
        attended = scaled_dot_product_attention(query, key, value, real[:, None, None])
        rows = layer.attention.output(attended.transpose(1, 2)[kept].flatten(1), rows[kept[real]])
        rows = layer.output(layer.intermediate(rows), rows)
    return network.classifier(rows)
