"""Run the large parser's encoder on a batch's sentences end to end.

Padded to their longest, even sentences sorted by length would be a fifth padding.
"""

from typing import Any

import torch
from curated_transformers.models.output import PyTorchTransformerOutput
from curated_transformers.models.roberta.encoder import RobertaEncoder
from torch import Tensor, nn


class _OwnSentence(nn.Module):
    """Attention, given the sentences' lengths in place of a mask."""

    def forward(self, keys: Tensor, queries: Tensor, values: Tensor, lengths: list[int]) -> Tensor:
        sentences = (each.split(lengths, dim=2) for each in (queries, keys, values))
        return torch.cat(list(map(nn.functional.scaled_dot_product_attention, *sentences)), dim=2)


class _Encoder(RobertaEncoder):
    def forward(
        self, input_ids: Tensor, attention_mask: Any = None, token_type_ids: Tensor | None = None
    ) -> PyTorchTransformerOutput:
        """Of the layers, the output holds only the last, which is all that the pipeline reads."""
        embedded = self.embeddings(input_ids, token_type_ids, None)
        is_text = input_ids.ne(self.padding_idx)
        states, lengths = embedded[is_text][None], is_text.sum(dim=1).tolist()
        for layer in self.layers:
            states = layer(states, lengths)
        padded = torch.zeros_like(embedded).index_put_((is_text,), states[0])
        return PyTorchTransformerOutput(embedding_output=embedded, layer_hidden_states=[padded])


def skip_padding(network: Any) -> None:
    """For inference. The last layer's states stay the same, up to rounding."""
    for encoder in [each for each in network.modules() if type(each) is RobertaEncoder]:
        encoder.__class__ = _Encoder
        for layer in encoder.layers:
            layer.mha.attention = _OwnSentence()
