"""The fine-tuned transformer language model (Radford et al. 2018): GPT-1 with a task head."""

from dataclasses import dataclass
from typing import Any

import torch
from tokenizers import processors
from torch import Tensor, nn
from torch.nn import functional
from transformers import (
    AutoTokenizer,
    OpenAIGPTConfig,
    OpenAIGPTModel,
    OpenAIGPTPreTrainedModel,
    PreTrainedTokenizerFast,
)
from transformers.utils import ModelOutput

from adversarial_nli.errors import ModelError, check_format
from adversarial_nli.models.huggingface.checkpoint import revision_of
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.ports.port import FORMAT_VERSION, Port, Start
from adversarial_nli.models.ports.word_tokenizer import PAD, split_into_words
from adversarial_nli.models.recipe import Recipe, label_settings

CHECKPOINT = "openai-community/openai-gpt"
START, DELIMITER, CLASSIFY = "<start>", "<delimiter>", "<classify>"
RECIPE = Recipe(
    optimizer="adam",
    learning_rate=6.25e-5,
    batch_size=32,
    epochs=3,
    weight_decay=0.01,
    clip_norm=1.0,
    warmup=0.002,
    linear_decay=True,
    early_validations=(1000, 2000, 4000, 8000, 16000, 32000),
)
_BODY_SETTINGS = ("vocab_size", "n_positions", "n_embd", "n_layer", "n_head")


class _Body(OpenAIGPTModel):
    _keys_to_ignore_on_load_unexpected = (r"attn\.bias",)  # the checkpoint stores its causal masks


class FTLMConfig(OpenAIGPTConfig):
    model_type = "adversarial-nli-ftlm"

    format_version: int = FORMAT_VERSION
    language_model_weight: float = 0.5

    def __post_init__(self, **kwargs: Any) -> None:
        check_format("this port", self.format_version, FORMAT_VERSION, ModelError)
        super().__post_init__(**kwargs)


@dataclass
class FTLMOutput(ModelOutput):
    """`auxiliary_loss` is each row's weighted language-model loss, given in training mode only."""

    logits: Tensor | None = None
    auxiliary_loss: Tensor | None = None


class FTLM(OpenAIGPTPreTrainedModel):
    """Classifies from the state at the last token, and goes on modelling language as it trains."""

    config_class = FTLMConfig

    def __init__(self, config: FTLMConfig) -> None:
        super().__init__(config)
        self.transformer = OpenAIGPTModel(config)
        for block in self.transformer.h:
            block.mlp.act = nn.GELU(approximate="tanh")  # the same function, in one kernel
        self.dropout = nn.Dropout(config.summary_first_dropout)
        self.classify = nn.Linear(config.n_embd, config.num_labels)
        self.post_init()

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> FTLMOutput:
        states = self.transformer(input_ids, attention_mask=attention_mask).last_hidden_state
        last = attention_mask.sum(dim=1) - 1
        rows = torch.arange(len(states), device=states.device)
        logits = self.classify(self.dropout(states[rows, last]))
        if not self.training:
            return FTLMOutput(logits=logits)
        has_next = attention_mask[:, 1:].bool()
        guesses = functional.linear(states[:, :-1][has_next], self.transformer.tokens_embed.weight)
        losses = functional.cross_entropy(guesses, input_ids[:, 1:][has_next], reduction="none")
        means = losses.new_zeros(has_next.shape).masked_scatter(has_next, losses).sum(dim=1) / last
        return FTLMOutput(logits=logits, auxiliary_loss=self.config.language_model_weight * means)


def _new(start: Start) -> Classifier:
    """The pretrained body with its new tokens and a fresh head."""
    revision = revision_of(CHECKPOINT)
    try:
        backend = AutoTokenizer.from_pretrained(CHECKPOINT, revision=revision).backend_tokenizer
        body = _Body.from_pretrained(CHECKPOINT, revision=revision, dtype=torch.float32)
    except OSError as error:
        raise ModelError(f"ftlm starts from {CHECKPOINT}, which did not load: {error}") from error
    split_into_words(backend, lower_case=True)
    backend.add_special_tokens([START, DELIMITER, CLASSIFY, PAD])
    backend.post_processor = processors.TemplateProcessing(
        single=f"{START} $A {CLASSIFY}",
        pair=f"{START} $A {DELIMITER} $B {CLASSIFY}",
        special_tokens=[(name, backend.token_to_id(name)) for name in (START, DELIMITER, CLASSIFY)],
    )
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=backend,
        pad_token=PAD,
        model_max_length=body.config.n_positions,
        model_input_names=["input_ids", "attention_mask"],
    )
    body.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    shape = {name: getattr(body.config, name) for name in _BODY_SETTINGS}
    network = FTLM(
        FTLMConfig(**shape, **label_settings(start.labels), pad_token_id=tokenizer.pad_token_id)
    )
    network.transformer.load_state_dict(body.state_dict())
    return Classifier(network, tokenizer, start.labels, "ftlm", revision)


PORT = Port("ftlm", FTLM, PreTrainedTokenizerFast, RECIPE, _new)
