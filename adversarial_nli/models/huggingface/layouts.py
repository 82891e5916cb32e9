"""Checkpoints that were trained on one string of their own making, not on a pair of texts."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["classifier", "seq2seq", "causal"]
CONFIG_KEY = "input_layout"  # names the layout in a config, so that a trained copy keeps it


@dataclass(frozen=True)
class Layout:
    """`prompt` may hold `{eos}`, the tokenizer's end token. A classifier's logits are no, yes."""

    name: str  # is part of the checkpoint's name, in any case and with any punctuation
    kind: Kind
    prompt: str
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
    Layout("true_nli", "seq2seq", "premise: {premise} hypothesis: {hypothesis}", ("1", "0")),
)


def layout_of(name: str, kind: Kind, stated: str | None = None) -> Layout | None:
    """By the layout that its config states, else by the last part of the checkpoint's name."""
    own = re.sub(r"[/\\]snapshots[/\\]\w+", "", name)  # a folder in the Hub's cache
    own = re.sub(r"[\W_]", "", stated or re.split(r"[/\\]", own.rstrip("/\\"))[-1]).casefold()
    fits = (each for each in LAYOUTS if each.kind == kind and each.name.replace("_", "") in own)
    return next(fits, None)
