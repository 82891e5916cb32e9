"""A network with its tokenizer and the meaning of its logits: all that the harness needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch

from adversarial_nli.models.checker import HypothesisTooLong, Predictions
from adversarial_nli.models.huggingface.markers import break_markers
from adversarial_nli.schema import Label

_BIG_ENOUGH = 1 / 8  # of the budget of tokens
_ALIKE = 0.9  # of the longest row's length


@dataclass(frozen=True, slots=True)
class Encoding:
    """One tokenised pair. Its length is its number of tokens."""

    inputs: dict[str, list[int]]
    cut: bool

    def __len__(self) -> int:
        return len(self.inputs["input_ids"])


@dataclass(frozen=True)
class Classifier:
    """`labels` is in logit order. A single logit is the log-odds of the first of two labels.

    `easy` holds its answers to the easy pairs when it was loaded, if that took them.
    """

    network: Any
    tokenizer: Any
    labels: tuple[Label, ...]
    name: str
    revision: str | None = None
    warnings: tuple[str, ...] = ()
    easy: Predictions | None = None

    @property
    def max_length(self) -> int:
        """The most tokens that a pair may have."""
        limit: int = self.tokenizer.model_max_length
        positions = getattr(self.network.config.get_text_config(), "max_position_embeddings", None)
        if not positions or positions < 0:
            return limit
        # The RoBERTa family numbers its positions from just after the padding index.
        embeddings = getattr(self.network.base_model, "embeddings", None)
        padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
        return min(limit, positions if padding is None else positions - padding - 1)

    def encode(self, premises: Sequence[str], hypotheses: Sequence[str]) -> list[Encoding]:
        """Tokenise pairs, cutting the premise of any that is too long, and never the hypothesis."""
        limit = self.max_length
        premises, hypotheses = (
            break_markers(each, self.markers) for each in (premises, hypotheses)
        )
        encodings = []
        for row, inputs in enumerate(self._tokenise(premises, hypotheses)):
            if len(inputs["input_ids"]) <= limit:
                encodings.append(Encoding(inputs, cut=False))
            else:
                encodings.append(self._cut(premises[row], hypotheses[row], limit))
        return encodings

    def batches(self, encodings: Sequence[Encoding], token_budget: int) -> list[list[int]]:
        """The numbers of the encodings that are to be run together."""
        return batches_by_length([len(encoding) for encoding in encodings], token_budget)

    def collate(self, encodings: Sequence[Encoding]) -> dict[str, torch.Tensor]:
        """Pad encodings into the network's keyword arguments, on the CPU."""
        # Padding on the left would shift positions; only XLNet's kind reads the very last slot.
        reads_last = getattr(self.network.config, "summary_type", None) == "last"
        padded = self.tokenizer.pad(
            [encoding.inputs for encoding in encodings],
            padding_side="left" if reads_last else "right",
            verbose=False,
        )
        batch = {name: torch.tensor(rows) for name, rows in padded.items()}
        extra = getattr(self.network, "extra_inputs", None)  # a port's, best made on the host
        return batch | extra(batch) if extra else batch

    def padded_lengths(self, encoding: Encoding) -> tuple[int, ...]:
        """The length of each sequence that the network pads on its own; most have just one."""
        own = getattr(self.network, "padded_lengths", None)
        return own(encoding.inputs) if own else (len(encoding),)

    def logits(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """Run the network on a collated batch: one fp32 column for each of `labels`."""
        device = device_of(self.network)
        logits = self.network(**{name: rows.to(device) for name, rows in batch.items()}).logits
        if logits.shape[-1] == 1:
            logits = torch.cat([logits, torch.zeros_like(logits)], dim=-1)
        return logits.float()

    @cached_property
    def markers(self) -> list[str]:
        """Special tokens that text can still spell, as in Unigram vocabularies such as DeBERTa's.

        `encode` breaks each with a space, so that it is read as text.
        """
        tokenizer = self.tokenizer
        return [
            token
            for token in tokenizer.all_special_tokens
            if tokenizer.convert_tokens_to_ids(token)
            in tokenizer.encode(token, add_special_tokens=False, split_special_tokens=True)
        ]

    def _cut(self, premise: str, hypothesis: str, limit: int) -> Encoding:
        alone = self.tokenizer(
            hypothesis, add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        if len(alone["input_ids"]) + self.tokenizer.num_special_tokens_to_add(pair=True) >= limit:
            raise HypothesisTooLong(hypothesis, self.name, limit)
        [inputs] = self._tokenise(
            [premise], [hypothesis], truncation="only_first", max_length=limit
        )
        return Encoding(inputs, cut=True)

    def _tokenise(
        self, premises: Sequence[str], hypotheses: Sequence[str], **options: Any
    ) -> list[dict[str, list[int]]]:
        columns = self.tokenizer(
            list(premises), list(hypotheses), split_special_tokens=True, verbose=False, **options
        )
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def device_of(network: Any) -> torch.device:
    """Where a network takes its inputs. Weights that a `device_map` offloads are on no device."""
    if network.device.type != "meta":
        return network.device
    hooks = (getattr(module, "_hf_hook", None) for module in network.modules())
    places = (getattr(hook, "execution_device", None) for hook in hooks)
    return torch.device(next((place for place in places if place is not None), "cpu"))


def batches_by_length(lengths: Sequence[int], token_budget: int) -> list[list[int]]:
    """Row numbers in batches of at most `token_budget` padded tokens; a longer row goes alone.

    The longest come first, so that a lack of memory shows at once. A batch that is big enough to
    run well ends early, sooner than take a row that would need much padding.
    """
    batches: list[list[int]] = []
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        count, width = (len(batches[-1]), lengths[batches[-1][0]]) if batches else (0, 0)
        wasteful = count * width >= _BIG_ENOUGH * token_budget and lengths[row] < _ALIKE * width
        if count and (count + 1) * width <= token_budget and not wasteful:
            batches[-1].append(row)
        else:
            batches.append([row])
    return batches
