"""Spare an encoder the work of its last layer on tokens that its head never reads."""

from typing import Any

from torch import Tensor, nn

# Each classifies from the first token alone, and mixes no tokens after its last attention.
_NETWORKS = {
    "BertForSequenceClassification",
    "DebertaV2ForSequenceClassification",
    "ElectraForSequenceClassification",
    "RobertaForSequenceClassification",
    "XLMRobertaForSequenceClassification",
}


def skip_unread_tokens(network: Any) -> None:
    """Save three quarters of one layer. Logits and gradients stay the same, up to rounding."""
    kind = type(network)
    if kind.__name__ not in _NETWORKS or not kind.__module__.startswith("transformers.models."):
        return
    layers = network.base_model.encoder.layer
    # Chunks must divide the length, and DeBERTa may follow its first layer with a convolution.
    if len(layers) > 1 and not network.config.chunk_size_feed_forward:
        layers[-1].attention.output.register_forward_pre_hook(_first_token)


def _first_token(_: nn.Module, states: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    return tuple(state[:, :1] for state in states)
