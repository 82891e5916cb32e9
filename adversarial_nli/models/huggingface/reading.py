"""Choose how a network is asked about a pair: as two texts, in a layout, or with a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.huggingface.answers import answer_tokens
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.labels import with_labels
from adversarial_nli.models.huggingface.layouts import Kind, Layout
from adversarial_nli.models.huggingface.prompted import Generative, Prompted
from adversarial_nli.models.prompts import DEFAULT_PROMPT
from adversarial_nli.models.replies.words import words_asked_for, yes_and_no
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label

_CUE = "\nAnswer:"  # for a causal model with no chat template, which only continues a text


@dataclass(frozen=True)
class Reading:
    """`prompt` and `label_order` are the user's, if any."""

    name: str
    kind: Kind
    layout: Layout | None = None
    prompt: str | None = None
    label_order: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if self.layout and not self.layout.prompt:
            if not self.prompt:
                raise UsageError(
                    f"{self.name} was trained on an instruction around both texts, and would "
                    "misread a pair: give that text as --prompt, or score it through a function"
                )
        elif self.prompt and self.kind == "classifier":
            raise UsageError(f"--prompt does not apply to {self.name}, which is a classifier")

    def details(self) -> dict[str, Any]:
        """What results record of it."""
        details = {"kind": self.kind, "layout": self.layout and self.layout.name}
        if self.kind != "classifier" or self.layout:
            details["prompt"] = self._prompt
        return {name: value for name, value in details.items() if value}

    def classifier(
        self, network: Any, tokenizer: Any, revision: str, new_head: tuple[Label, ...] | None = None
    ) -> Classifier:
        """The network with the meaning of its logits, which are `new_head` if that is untrained."""
        layout, head = self.layout, network.config
        end = tokenizer.eos_token or tokenizer.sep_token or ""
        prompt = self.prompt or self._prompt.replace("{eos}", end)
        limit = layout.max_tokens if layout else None
        if self.kind != "classifier":
            chat = bool(tokenizer.chat_template)
            if self.kind == "causal" and not (chat or self.prompt):
                prompt += _CUE
            words = words_asked_for(prompt)
            if layout and not self.prompt:
                words = dict(zip(layout.answers, (True, False), strict=True))
            yes, no = answer_tokens(tokenizer, words, self.name, mid_text=self.kind == "causal")
            return Generative(
                *(network, tokenizer, yes_and_no(self.label_order), self.name, revision),
                prompt=prompt,
                chat=chat,
                max_tokens=limit,
                answer_tokens=(yes, no),
            )
        if head.num_labels > len(THREE_WAY):
            cause = f"has {head.num_labels} labels; an NLI model has at most three"
            raise ModelError(f"{self.name} {cause}")
        unordered = THREE_WAY if head.num_labels == len(THREE_WAY) else TWO_WAY
        parts = (network, tokenizer, new_head or unordered, self.name, revision)
        found = Prompted(*parts, prompt=prompt, max_tokens=limit) if layout else Classifier(*parts)
        if new_head:
            return found
        usual = TWO_WAY[::-1] if layout and head.num_labels == len(TWO_WAY) else None
        return with_labels(found, self.label_order, usual)

    @property
    def _prompt(self) -> str:
        return self.prompt or (self.layout and self.layout.prompt) or DEFAULT_PROMPT
