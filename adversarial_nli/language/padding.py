"""Spare a spaCy transformer the arithmetic on padding, which is a quarter of a batch of prose."""

from typing import Any

from curated_transformers.models.bert.layer import BertEncoderLayer
from spacy.language import Language
from spacy_curated_transformers.pipeline.transformer import CuratedTransformer
from torch import Tensor
from torch.nn import Module


class _Unpadded(Module):
    """A layer whose matrices meet only the real tokens. Attention masks the others anyway."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, states: Tensor, mask: Any) -> Tensor:
        layer, heads, real = self.layer, self.layer.mha, mask.bool_mask

        def padded(rows: Tensor) -> Tensor:
            return rows.new_zeros(*real.shape, rows.shape[-1]).index_put_((real,), rows)

        rows = states[real]
        parts = padded(heads.input(rows)).unflatten(-1, (3, heads.num_heads, -1))
        query, key, value = parts.permute(2, 0, 3, 1, 4)
        attended = heads.attention(key, query, value, mask).transpose(1, 2)[real].flatten(1)
        rows = layer.attn_output_layernorm(rows + heads.output(attended))
        return padded(layer.ffn_output_layernorm(rows + layer.ffn(rows)))


def skip_padding(nlp: Language) -> None:
    """Replace the pipeline's BERT layers, if it has any. It then only parses, and never trains."""
    models = (pipe.model for _, pipe in nlp.pipeline if isinstance(pipe, CuratedTransformer))
    networks = (shim._model for model in models for node in model.walk() for shim in node.shims)
    for network in networks:
        layers = getattr(getattr(network, "curated_encoder", None), "layers", [])
        for number, layer in enumerate(layers):
            if isinstance(layer, BertEncoderLayer):
                layers[number] = _Unpadded(layer)
