"""Checkpoints that were trained on one string of their own making, not on a pair of texts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["classifier", "seq2seq", "causal"]
CONFIG_KEY = "input_layout"  # names the layout in a config, so that a trained copy keeps it
_TRUE = "premise: {premise} hypothesis: {hypothesis}"


@dataclass(frozen=True)
class Layout:
    """`prompt` may hold `{eos}`, the tokenizer's end token. A classifier's logits are no, yes.

    With no `prompt`, the string is its project's own text, which the user must supply.
    """

    name: str  # is part of the checkpoint's name, in any case and with any punctuation
    kind: Kind
    prompt: str | None
    answers: tuple[str, str] = ("yes", "no")
    chunk_words: int | None = None
    max_tokens: int | None = None  # where the tokenizer states less than the model is used with


# The inputs, answers and chunks are those of each project's own code. MiniCheck's encoders take
# chunks of 400 tokens. The sentence that starts the causal prompt is ours.
LAYOUTS = (
    Layout("minicheck", "classifier", "{premise}{eos}{hypothesis}", chunk_words=300),
    Layout("minicheck", "seq2seq", "predict: {premise}{eos}{hypothesis}", ("1", "0"), 500, 2048),
    Layout(
        "minicheck",
        "causal",
        "Does the document support all of the claim? Answer yes or no.\n\n"
        "Document: {premise}\nClaim: {hypothesis}",
        chunk_words=20_000,
    ),
    Layout("true_nli", "seq2seq", _TRUE, ("1", "0")),
    Layout("trueteacher", "seq2seq", _TRUE, ("1", "0"), max_tokens=2048),
    Layout("factcg", "classifier", None, max_tokens=2048),
    Layout("hhem", "classifier", None),
    Layout("hallucination_evaluation_model", "classifier", None),
)


def layout_of(name: str, kind: Kind, config: Mapping[str, Any] | None = None) -> Layout | None:
    """By the layout that its config states, else by its type and the last part of its name."""
    config = config or {}
    own = re.sub(r"[/\\]snapshots[/\\]\w+", "", name)  # a folder in the Hub's cache
    own = re.split(r"[/\\]", own.rstrip("/\\"))[-1] + config.get("model_type", "")
    own = re.sub(r"[\W_]", "", config.get(CONFIG_KEY) or own).casefold()
    fits = (each for each in LAYOUTS if each.kind == kind and each.name.replace("_", "") in own)
    return next(fits, None)
