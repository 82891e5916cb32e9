"""The Enhanced Sequential Inference Model (Chen et al. 2017)."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from transformers import initialization

from adversarial_nli.models.ports.port import Quick
from adversarial_nli.models.ports.word_network import (
    BiLSTM,
    Sentences,
    WordConfig,
    WordNetwork,
    align,
)
from adversarial_nli.models.ports.word_start import word_port
from adversarial_nli.models.ports.word_tokenizer import BEGIN, END
from adversarial_nli.models.recipe import Recipe, WordRules

START_DEVIATION = 0.01
ABSENT_BIAS = -10.0
RECIPE = Recipe(
    optimizer="adam",
    learning_rate=4e-4,
    batch_size=32,
    epochs=100,  # a bound only: the eighth setback ends training
    clip_norm=10.0,
    setback_factor=0.5,
    setback_restores=True,
    max_setbacks=8,
    max_sentence_tokens=99,
    balance_fever=True,
)
QUICK = Quick(
    replace(RECIPE, learning_rate=2e-3, epochs=4, linear_decay=True),
    {"hidden_size": 100, "dropout": 0.15, "xavier_start": True},
)
WORDS = WordRules(
    glove="840B",
    template=f"{BEGIN} $A {END} {BEGIN}:1 $B:1 {END}:1",
    trained=True,
    missing_deviation=START_DEVIATION,
)


class ESIMConfig(WordConfig):
    model_type = "adversarial-nli-esim"

    hidden_size: int = 300
    dropout: float = 0.5
    xavier_start: bool = False  # for the dense layers, whose small start values learn slowly


class ESIM(WordNetwork):
    """Encode both sentences, align them, compose the differences, and pool."""

    config_class = ESIMConfig

    def __init__(self, config: ESIMConfig) -> None:
        super().__init__(config)
        width = config.hidden_size
        self.dropout = nn.Dropout(config.dropout)
        self.encode = BiLSTM(config.embedding_size, width)
        self.enhance = nn.Sequential(nn.Linear(8 * width, width), nn.ReLU())
        self.compose = BiLSTM(width, width)
        self.summarise = nn.Sequential(nn.Linear(8 * width, width), nn.Tanh())
        self.classify = nn.Linear(width, config.num_labels)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Linear):
            if self.config.xavier_start:
                initialization.xavier_uniform_(module.weight)
            else:
                initialization.normal_(module.weight, std=START_DEVIATION)
            initialization.zeros_(module.bias)
        elif isinstance(module, nn.LSTM):
            for weights in module.parameters():
                start = torch.zeros_like(weights, dtype=torch.float32)
                if weights.ndim == 2:
                    for gate in start.chunk(4):
                        nn.init.orthogonal_(gate)
                initialization.copy_(weights, start)

    @torch.no_grad()
    def rule_out(self, absent: Sequence[bool]) -> None:
        """Start with no chance for the classes that no training row has.

        Otherwise the first updates push them down by saturating the tanh, and learning stops.
        """
        self.classify.bias[list(absent)] = ABSENT_BIAS

    def logits(self, sides: list[Sentences]) -> Tensor:
        sides = premise, hypothesis = [self.encode(side.map(self.dropout)) for side in sides]
        scores = premise.words @ hypothesis.words.mT
        pooled = []
        for side, aligned in zip(sides, align(scores, premise, hypothesis), strict=True):
            own = side.words
            enhanced = self.enhance(torch.cat([own, aligned, own * aligned, own - aligned], dim=-1))
            composed = self.compose(Sentences(self.dropout(enhanced), side.mask))
            pooled += [composed.sum() / side.mask.sum(dim=1, keepdim=True), composed.max()]
        return self.classify(self.dropout(self.summarise(self.dropout(torch.cat(pooled, dim=-1)))))


PORT = word_port("esim", ESIM, RECIPE, QUICK, WORDS)
