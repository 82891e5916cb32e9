"""Run a spaCy pipeline's transformer in less time and memory, for the same parses."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
import torch
from curated_transformers.models.bert.layer import BertEncoderLayer
from spacy.language import Language
from spacy_curated_transformers.pipeline.transformer import CuratedTransformer
from torch import Tensor
from torch.nn import Module
from torch.nn.functional import scaled_dot_product_attention

from adversarial_nli.runtime.cache import cached_folder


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
        attended = scaled_dot_product_attention(query, key, value, real[:, None, None])
        rows = rows + heads.output(attended.transpose(1, 2)[real].flatten(1))
        rows = layer.attn_output_layernorm(rows)
        return padded(layer.ffn_output_layernorm(rows + layer.ffn(rows)))


def skip_padding(nlp: Language) -> None:
    """Spare any BERT layers their padding, a quarter of a batch of prose. Not for training."""
    for network in _networks(nlp):
        layers = getattr(network.curated_encoder, "layers", [])
        for number, layer in enumerate(layers):
            if isinstance(layer, BertEncoderLayer):
                layers[number] = _Unpadded(layer)


def load_mapped(location: str | Path, folder: Path, exclude: list[str]) -> Language:
    """The pipeline, with its transformer's weights mapped from a copy that `folder` keeps.

    spaCy holds five copies of them while it loads. Mapped, all the workers share one.
    """

    def set_weights_apart(draft: Path) -> None:
        nlp = spacy.load(location)
        [network] = _networks(nlp)
        torch.save(network.state_dict(), draft / "weights.pt")
        for weight in network.parameters():
            weight.data = torch.zeros(1).expand_as(weight)  # which is saved as one number
        nlp.to_disk(draft / "pipeline")

    cached_folder(folder, set_weights_apart)
    nlp = spacy.load(folder / "pipeline", exclude=exclude)
    [network] = _networks(nlp)
    network.load_state_dict(torch.load(folder / "weights.pt", mmap=True), assign=True)
    return nlp


def _networks(nlp: Language) -> Iterator[Any]:
    models = (pipe.model for _, pipe in nlp.pipeline if isinstance(pipe, CuratedTransformer))
    return (shim._model for model in models for node in model.walk() for shim in node.shims)
