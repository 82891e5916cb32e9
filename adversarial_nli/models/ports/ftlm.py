"""The fine-tuned transformer language model (Radford et al. 2018): GPT-1 with a task head."""

from dataclasses import dataclass, replace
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
from adversarial_nli.models.ports.port import FORMAT_VERSION, Port, Quick, Start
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
QUICK = Quick(
    replace(RECIPE, epochs=1, batch_size=16, warmup=0.05, early_validations=()),
    {
        "n_layer": 6,
        "frozen_layers": 0,
        "language_model_weight": 0.0,
        **dict.fromkeys(("embd_pdrop", "attn_pdrop", "resid_pdrop"), 0.0),
    },
)
_BODY_SETTINGS = ("vocab_size", "n_positions", "n_embd", "n_layer", "n_head")


class _Body(OpenAIGPTModel):
    _keys_to_ignore_on_load_unexpected = (r"attn\.bias",)  # the checkpoint stores its causal masks


class FTLMConfig(OpenAIGPTConfig):
    model_type = "adversarial-nli-ftlm"

    format_version: int = FORMAT_VERSION
    language_model_weight: float = 0.5
    frozen_layers: int | None = None  # the embeddings and this many layers above them do not train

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
        """Rows are padded on the right, where causal attention never looks."""
        body, frozen = self.transformer, self.config.frozen_layers
        weight = self.config.language_model_weight if self.training else 0
        last = attention_mask.sum(dim=1) - 1
        with torch.set_grad_enabled(torch.is_grad_enabled() and frozen is None):
            positions = body.positions_embed.weight[: input_ids.shape[1]]
            states = body.drop(body.tokens_embed(input_ids) + positions)
        for number, block in enumerate(body.h, start=1):
            only_last = number == len(body.h) and not weight
            with torch.set_grad_enabled(torch.is_grad_enabled() and number > (frozen or 0)):
                states = _layer(block, states, last if only_last else None)
        logits = self.classify(self.dropout(_at(states, last) if weight else states))
        if not weight:
            return FTLMOutput(logits=logits)
        guesses = functional.linear(states[:, :-1], body.tokens_embed.weight).flatten(0, 1)
        losses = functional.cross_entropy(guesses, input_ids[:, 1:].flatten(), reduction="none")
        means = (losses.view(len(last), -1) * attention_mask[:, 1:]).sum(dim=1) / last
        return FTLMOutput(logits=logits, auxiliary_loss=weight * means)


def _layer(block: Any, states: Tensor, only: Tensor | None) -> Tensor:
    """A block of GPT with fused attention. Given `only`, just the state there in each row."""
    attention = block.attn
    heads = attention.c_attn(states).unflatten(-1, (3, attention.n_head, -1)).permute(2, 0, 3, 1, 4)
    dropout = attention.attn_dropout.p if block.training else 0.0
    query, key, value = heads
    mixed = functional.scaled_dot_product_attention(
        query, key, value, dropout_p=dropout, is_causal=True
    )
    mixed = mixed.transpose(1, 2).flatten(2)
    if only is not None:
        states, mixed = _at(states, only), _at(mixed, only)
    states = block.ln_1(states + attention.resid_dropout(attention.c_proj(mixed)))
    return block.ln_2(states + block.mlp(states))


def _at(states: Tensor, places: Tensor) -> Tensor:
    return states.gather(1, places[:, None, None].expand(-1, 1, states.shape[-1]))[:, 0]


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
    body.h = body.h[: start.config.get("n_layer")]
    settings = {**shape, **start.config, "n_layer": len(body.h), **label_settings(start.labels)}
    network = FTLM(FTLMConfig(**settings, pad_token_id=tokenizer.pad_token_id))
    network.transformer.load_state_dict(body.state_dict())
    return Classifier(network, tokenizer, start.labels, "ftlm", revision)


PORT = Port("ftlm", FTLM, PreTrainedTokenizerFast, RECIPE, QUICK, _new)
