"""What the three ports on word vectors share: their configuration, embeddings and layers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import SequenceClassifierOutput

from adversarial_nli.errors import ModelError, check_format
from adversarial_nli.models.ports.port import FORMAT_VERSION

PREMISE, HYPOTHESIS = 0, 1  # their `token_type_ids`
_SIDE_IDS = ("premise_ids", "hypothesis_ids")
_NO_WORD = -1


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
    """One side of a batch, padded on the right. What stands in the padding means nothing."""

    words: Tensor  # (rows, longest, width)
    mask: Tensor  # (rows, longest), true at real tokens

    def map(self, layer: Callable[[Tensor], Tensor]) -> "Sentences":
        """Apply a layer to each word."""
        return Sentences(layer(self.words), self.mask)

    def sum(self) -> Tensor:
        return (self.words * self.mask[..., None]).sum(dim=1)

    def max(self) -> Tensor:
        return self.words.masked_fill(~self.mask[..., None], -torch.inf).max(dim=1).values


class WordVectors(nn.Module):
    """Frozen vectors are a buffer, so that no optimiser or checkpoint spends anything on them."""

    def __init__(self, config: WordConfig) -> None:
        super().__init__()
        trained, width = config.trained_words, config.embedding_size
        self.trained = nn.Embedding(trained, width) if trained else None
        self.frozen = nn.Buffer(torch.zeros(config.vocab_size - trained, width))

    def forward(self, ids: Tensor) -> Tensor:
        if self.trained is None:
            return functional.embedding(ids, self.frozen)
        count = self.trained.num_embeddings
        trained = self.trained(ids.clamp(max=count - 1))
        frozen = functional.embedding((ids - count).clamp(min=0), self.frozen)
        return torch.where((ids < count)[..., None], trained, frozen)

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

    def extra_inputs(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        """Each side's ids apart. Their shapes depend on the data, so a GPU would have to wait."""
        apart = {}
        for side in self.sides:
            chosen = batch["attention_mask"].bool() & (batch["token_type_ids"] == side)
            lengths = chosen.sum(dim=1, keepdim=True)
            mask = torch.arange(int(lengths.max()), device=chosen.device) < lengths
            blank = batch["input_ids"].new_full(mask.shape, _NO_WORD)
            apart[_SIDE_IDS[side]] = blank.masked_scatter_(mask, batch["input_ids"][chosen])
        return apart

    def forward(
        self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor, **apart: Tensor
    ) -> SequenceClassifierOutput:
        apart = apart or self.extra_inputs(
            {
                "input_ids": input_ids,
                "token_type_ids": token_type_ids,
                "attention_mask": attention_mask,
            }
        )
        sides = (apart[_SIDE_IDS[side]] for side in self.sides)
        sentences = [Sentences(self.vectors(ids.clamp(min=0)), ids != _NO_WORD) for ids in sides]
        return SequenceClassifierOutput(logits=self.logits(sentences))

    def logits(self, sides: list[Sentences]) -> Tensor:
        """From the word vectors of each side that it reads."""
        raise NotImplementedError


class BiLSTM(nn.Module):
    """A bidirectional LSTM in which padding never reaches a word.

    Packed sequences would do the same, but on a CPU they bypass the fused kernel. So each
    direction is its own LSTM, and the backward one reads each row reversed within its length.
    It always runs in fp32, since many processors have no such kernel in half precision.
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_size, hidden_size)
        self.leftward = nn.LSTM(input_size, hidden_size)

    def forward(self, sentences: Sentences) -> Sentences:
        mask = sentences.mask
        count, longest = mask.shape
        rows, steps = (torch.arange(size, device=mask.device) for size in mask.shape)
        sources = ((mask.sum(dim=1) - 1 - steps[:, None]) % longest * count + rows).flatten()

        def mirrored(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, sources).view_as(states)

        words = sentences.words.float().transpose(0, 1).contiguous()
        with torch.autocast(words.device.type, enabled=False):
            states = self.rightward(words)[0], mirrored(self.leftward(mirrored(words))[0])
        return Sentences(torch.cat([each.transpose(0, 1) for each in states], dim=-1), mask)


def align(scores: Tensor, premise: Sentences, hypothesis: Sentences) -> tuple[Tensor, Tensor]:
    """For each word of either side, the other side's words averaged by a softmax of `scores`."""

    def attend(scores: Tensor, other: Sentences) -> Tensor:
        return scores.masked_fill(~other.mask[:, None, :], -torch.inf).softmax(dim=-1) @ other.words

    return attend(scores, hypothesis), attend(scores.mT, premise)
