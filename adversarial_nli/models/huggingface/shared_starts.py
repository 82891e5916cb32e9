"""Give a causal model the start that several prompts share, such as a premise, only once.

The prompts are packed into one sequence as a tree. Each token keeps its position, and attends to
the tokens of its own prompt alone, so the logits are those of separate prompts.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

# Each mixes tokens by attention alone, and takes a ready mask and positions.
FAMILIES = ("gpt2", "granite", "llama", "mistral", "olmo2", "phi3", "qwen2", "qwen3")
PACK = 512  # tokens, or twice the first prompt; attention costs the square of this
LONGEST = 2048  # tokens in a prompt that is packed

Tokens = list[int]


def longest_packed(network: Any) -> int:
    """0 if the network cannot take packs. A ready mask would override a sliding window."""
    config = network.config
    ours = type(network).__module__.startswith("transformers.models.")
    if not (ours and config.model_type in FAMILIES and config._attn_implementation == "sdpa"):
        return 0
    return min(LONGEST, getattr(config, "sliding_window", None) or LONGEST)


def packs(prompts: Sequence[Tokens]) -> list[tuple[range, int]]:
    """Runs of prompts, each with the tokens that it takes. Sorted prompts share the most."""
    found: list[tuple[range, int]] = []
    for number, prompt in enumerate(prompts):
        if found:
            run, size = found[-1]
            size += len(prompt) - _shared(prompts[number - 1], prompt)
            if size <= max(PACK, 2 * len(prompts[run.start])):
                found[-1] = range(run.start, number + 1), size
                continue
        found.append((range(number, number + 1), len(prompt)))
    return found


def packed(prompts: Sequence[Tokens]) -> dict[str, torch.Tensor]:
    """A batch of packs. `ends` has, for each prompt, its pack and the place of its last token.

    A token is seen by those from its own place up to, and not including, its `seen_until`.
    """
    columns: dict[str, list[torch.Tensor]] = {"input_ids": [], "position_ids": [], "seen_until": []}
    ends = []
    for pack, (run, size) in enumerate(packs(prompts)):
        ids: Tokens = []
        positions: list[int] = []
        path: list[int] = []  # the places of the latest prompt's tokens
        until = torch.full((size,), size)
        for number in run:
            prompt = prompts[number]
            shared = _shared(prompts[number - 1], prompt) if path else 0
            until[path[shared:]] = len(ids)
            path[shared:] = range(len(ids), len(ids) + len(prompt) - shared)
            ids += prompt[shared:]
            positions += range(shared, len(prompt))
            ends.append((pack, path[-1]))
        for column, values in zip(columns.values(), (ids, positions, until), strict=True):
            column.append(torch.as_tensor(values))
    batch = {name: pad_sequence(rows, batch_first=True) for name, rows in columns.items()}
    return batch | {"ends": torch.tensor(ends)}


def tree_mask(seen_until: torch.Tensor) -> torch.Tensor:
    """Which token may attend to which. Padding attends to itself."""
    places = torch.arange(seen_until.shape[1], device=seen_until.device)
    until = seen_until.maximum(places + 1)
    return (places <= places[:, None]) & (places[:, None] < until[:, None, None, :])


def _shared(one: Tokens, other: Tokens) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
