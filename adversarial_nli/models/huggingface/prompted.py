"""Networks that read a pair as one string: an encoder with a layout, or a language model."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from adversarial_nli.models.checker import HypothesisTooLong
from adversarial_nli.models.huggingface.classifier import (
    Classifier,
    Encoding,
    batches_by_length,
    device_of,
)
from adversarial_nli.models.huggingface.shared_starts import (
    longest_packed,
    packed,
    packs,
    tree_mask,
)
from adversarial_nli.models.prompts import fill

_LONGEST_TOKEN = 32  # characters, near enough to bound the search for where to cut


@dataclass(frozen=True, kw_only=True)
class Prompted(Classifier):
    """With `chat`, the prompt is the user's turn in the tokenizer's chat template."""

    prompt: str
    chat: bool = False
    max_tokens: int | None = None

    @property
    def max_length(self) -> int:
        return self.max_tokens or super().max_length

    @cached_property
    def markers(self) -> list[str]:
        """The prompt may hold special tokens, so all that a text spells must be broken."""
        added = self.tokenizer.added_tokens_decoder.values()
        marks = [t.content for t in added if t.special or re.fullmatch(r"[<\[].+[>\]]", t.content)]
        return [mark for mark in {*marks, *self.tokenizer.all_special_tokens} if len(mark) > 1]

    def _cut(self, premise: str, hypothesis: str, limit: int) -> Encoding:
        def inputs(characters: int) -> dict[str, list[int]]:
            return self._tokenise([premise[:characters]], [hypothesis])[0]

        lengths = range(1, min(len(premise), limit * _LONGEST_TOKEN))
        kept = bisect_right(lengths, limit, key=lambda n: len(inputs(n)["input_ids"]))
        if not kept:
            raise HypothesisTooLong(hypothesis, self.name, limit)
        return Encoding(inputs(kept), cut=True)

    def _tokenise(
        self, premises: Sequence[str], hypotheses: Sequence[str], **options: Any
    ) -> list[dict[str, list[int]]]:
        texts = [fill(self.prompt, *pair) for pair in zip(premises, hypotheses, strict=True)]
        if self.chat:
            texts = self.tokenizer.apply_chat_template(
                [[{"role": "user", "content": text}] for text in texts],
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,  # a template that has no such switch ignores it
            )
        columns = self.tokenizer(
            texts, add_special_tokens=not self.chat, split_special_tokens=False, verbose=False
        )
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


@dataclass(frozen=True, kw_only=True)
class Generative(Prompted):
    """Its two logits are those of yes and of no, as the first token that it would write."""

    answer_tokens: tuple[list[int], list[int]]

    def _tokenise(
        self, premises: Sequence[str], hypotheses: Sequence[str], **options: Any
    ) -> list[dict[str, list[int]]]:
        """A causal model goes on with the prompt, so the tokenizer must not end it."""
        prompts = [row["input_ids"] for row in super()._tokenise(premises, hypotheses)]
        goes_on = not (self.chat or self.network.config.is_encoder_decoder)
        end = self.tokenizer.eos_token_id if goes_on else None
        return [{"input_ids": ids[:-1] if ids[-1] == end else ids} for ids in prompts]

    def batches(self, encodings: Sequence[Encoding], token_budget: int) -> list[list[int]]:
        prompts = [encoding.inputs["input_ids"] for encoding in encodings]
        if not self._packs(prompts):
            return super().batches(encodings, token_budget)
        order = sorted(range(len(prompts)), key=prompts.__getitem__)
        runs, sizes = zip(*packs([prompts[number] for number in order]), strict=True)
        batches = batches_by_length(sizes, token_budget)
        return [[order[n] for pack in sorted(batch) for n in runs[pack]] for batch in batches]

    def collate(self, encodings: Sequence[Encoding]) -> dict[str, torch.Tensor]:
        """Padded on the right, which suits every model. `ends` locates each last token."""
        prompts = [encoding.inputs["input_ids"] for encoding in encodings]
        if self._packs(prompts):
            return packed(prompts)
        rows = [torch.tensor(prompt) for prompt in prompts]
        return {
            "input_ids": pad_sequence(rows, batch_first=True),
            "attention_mask": pad_sequence([torch.ones_like(r) for r in rows], batch_first=True),
            "ends": torch.tensor([(number, len(row) - 1) for number, row in enumerate(rows)]),
        }

    def logits(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        first = self.vocabulary_logits(batch)
        return torch.stack([first[:, side].logsumexp(dim=-1) for side in self.answer_tokens], -1)

    def vocabulary_logits(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """For each prompt, the logit of every token that it could write first."""
        rows, places = batch["ends"].T  # on the CPU they suit an output layer on any device
        device = device_of(self.network)
        inputs = {name: values.to(device) for name, values in batch.items() if name != "ends"}
        if "seen_until" in inputs:
            inputs["attention_mask"] = tree_mask(inputs.pop("seen_until"))
        if self.network.config.is_encoder_decoder:
            start = torch.full_like(rows[:, None], self._start_token, device=device)
            logits = self.network(**inputs, decoder_input_ids=start, use_cache=False).logits
        else:  # only each prompt's last state goes through the large output layer
            head = self.network.get_output_embeddings()
            with head.register_forward_pre_hook(lambda _, states: states[0][rows, places, None]):
                logits = self.network(**inputs, use_cache=False).logits
        return logits[:, 0].float()

    def _packs(self, prompts: Sequence[list[int]]) -> bool:
        return max(map(len, prompts)) <= longest_packed(self.network)

    @property
    def _start_token(self) -> int:
        for settings in (self.network.config, self.network.generation_config):
            if (token := getattr(settings, "decoder_start_token_id", None)) is not None:
                return int(token)
        return int(self.tokenizer.bos_token_id)
