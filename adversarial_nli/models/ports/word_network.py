"""What the three ports on word vectors share: their configuration, embeddings and layers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedConfig, PreTrainedModel

from adversarial_nli.errors import ModelError, check_format
from adversarial_nli.models.ports.port import FORMAT_VERSION

PREMISE, HYPOTHESIS = 0, 1  # their `token_type_ids`


class WordConfig(PreTrainedConfig):
    """The first `trained_words` of the vocabulary have vectors that train; the rest are frozen."""

    format_version: int = FORMAT_VERSION
    vocab_size: int = 4
    trained_words: int = 0
    embedding_size: int = 300

    def __post_init__(self, **kwargs: Any) -> None:
        check_format("this port", self.format_version, FORMAT_VERSION, ModelError)
        super().__post_init__(**kwargs)


@dataclass(frozen=True)
class Sentences:
    """One side of a batch. Layers that see one word at a time run on `words`, without padding."""

    words: Tensor  # (real tokens, width), row after row
    mask: Tensor  # (rows, longest), true at real tokens

    def padded(self, fill: float = 0.0) -> Tensor:
        """The words as (rows, longest, width)."""
        blank = self.words.new_full((*self.mask.shape, self.words.shape[-1]), fill)
        return blank.index_put_((self.mask,), self.words)

    def map(self, layer: Callable[[Tensor], Tensor]) -> "Sentences":
        """Apply a layer to each word."""
        return Sentences(layer(self.words), self.mask)


class WordVectors(nn.Module):
    """Frozen vectors are a buffer, so that no optimiser or checkpoint spends anything on them."""

    def __init__(self, config: WordConfig) -> None:
        super().__init__()
        trained, width = config.trained_words, config.embedding_size
        self.trained = nn.Embedding(trained, width) if trained else None
        self.frozen = nn.Buffer(torch.zeros(config.vocab_size - trained, width))

    def forward(self, ids: Tensor) -> Tensor:
        if self.trained is None:
            return self.frozen[ids]
        count = self.trained.num_embeddings
        trained = self.trained(ids.clamp(max=count - 1))
        return torch.where((ids < count)[:, None], trained, self.frozen[(ids - count).clamp(min=0)])

    @torch.no_grad()
    def fill(self, table: Tensor) -> None:
        """Start from `table`, one row for each word of the vocabulary."""
        count = len(table) - len(self.frozen)
        self.frozen.copy_(table[count:])
        if self.trained is not None:
            self.trained.weight.copy_(table[:count])


class WordNetwork(PreTrainedModel):
    """Takes a pair as one row of ids, and tells its sides apart by `token_type_ids`."""

    frozen_weights = ("vectors.frozen",)
    sides: tuple[int, ...] = (PREMISE, HYPOTHESIS)  # those that it reads

    def __init__(self, config: WordConfig) -> None:
        super().__init__(config)
        self.vectors = WordVectors(config)

    def padded_lengths(self, inputs: dict[str, list[int]]) -> tuple[int, ...]:
        return tuple(map(inputs["token_type_ids"].count, self.sides))

    def rule_out(self, absent: Sequence[bool]) -> None:
        """Prepare a new network for data that lacks these classes. Most need nothing."""

    def embed(self, side: int, ids: Tensor, types: Tensor, attention_mask: Tensor) -> Sentences:
        """The vectors of each premise, or of each hypothesis."""
        chosen = attention_mask.bool() & (types == side)
        lengths = chosen.sum(dim=1, keepdim=True)
        mask = torch.arange(int(lengths.max()), device=ids.device) < lengths
        return Sentences(self.vectors(ids[chosen]), mask)


class BiLSTM(nn.Module):
    """A bidirectional LSTM that padding never reaches.

    Packed sequences would do the same, but on a CPU they bypass the fused kernel. So each
    direction is its own LSTM, and the backward one reads each row reversed within its length.
    It always runs in fp32, since many processors have no such kernel in half precision.
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_size, hidden_size)
        self.leftward = nn.LSTM(input_size, hidden_size)

    def forward(self, sentences: Sentences) -> Sentences:
        count, longest = sentences.mask.shape
        rows, places = sentences.mask.nonzero(as_tuple=True)
        mirrored = sentences.mask.sum(dim=1)[rows] - 1 - places
        words, states = sentences.words.float(), []
        for lstm, steps in ((self.rightward, places), (self.leftward, mirrored)):
            slots = steps * count + rows
            blank = words.new_zeros(longest * count, lstm.input_size)
            with torch.autocast(words.device.type, enabled=False):
                output, _ = lstm(blank.index_copy_(0, slots, words).view(longest, count, -1))
            states.append(output.flatten(0, 1).index_select(0, slots))
        return Sentences(torch.cat(states, dim=-1), sentences.mask)


def align(scores: Tensor, premise: Sentences, hypothesis: Sentences) -> tuple[Tensor, Tensor]:
    """For each word of either side, the other side's words averaged by a softmax of `scores`."""

    def attend(scores: Tensor, reader: Sentences, other: Sentences) -> Tensor:
        weights = scores.masked_fill(~other.mask[:, None, :], -torch.inf).softmax(dim=-1)
        return (weights @ other.padded())[reader.mask]

    return attend(scores, premise, hypothesis), attend(scores.mT, hypothesis, premise)
