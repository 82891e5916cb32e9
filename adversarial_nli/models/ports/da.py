"""Decomposable Attention (Parikh et al. 2016), as AllenNLP 0.5 configured it."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from transformers import initialization

from adversarial_nli.models.ports.port import Quick
from adversarial_nli.models.ports.word_network import (
    Sentences,
    WordConfig,
    WordNetwork,
    align,
)
from adversarial_nli.models.ports.word_start import word_port
from adversarial_nli.models.ports.word_tokenizer import END
from adversarial_nli.models.recipe import Recipe, WordRules

RECIPE = Recipe(
    optimizer="adagrad",
    learning_rate=0.01,
    batch_size=64,
    epochs=140,
    clip_value=5.0,
    patience=20,
    balance_fever=True,
)
QUICK = Quick(
    replace(RECIPE, optimizer="adam", learning_rate=1e-3, epochs=8, linear_decay=True),
    {"dropout": 0.0},
)
# END is the null token, which a word with no counterpart can attend to.
WORDS = WordRules(glove="6B", template=f"$A {END} $B:1 {END}:1", lower_case=True)


class DAConfig(WordConfig):
    model_type = "adversarial-nli-da"

    hidden_size: int = 200
    dropout: float = 0.2


class DA(WordNetwork):
    """Attend, compare, aggregate. It has no positions, so it cannot see word order."""

    config_class = DAConfig

    def __init__(self, config: DAConfig) -> None:
        super().__init__(config)
        width = config.hidden_size

        def layer(inputs: int) -> nn.Module:
            return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Dropout(config.dropout))

        self.project = nn.Linear(config.embedding_size, width)
        self.attend = nn.Sequential(layer(width), layer(width))
        self.compare = nn.Sequential(layer(2 * width), layer(width))
        self.aggregate = nn.Sequential(layer(2 * width), nn.Linear(width, config.num_labels))
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Linear):
            bound = module.in_features**-0.5
            initialization.xavier_normal_(module.weight)
            initialization.uniform_(module.bias, -bound, bound)

    def logits(self, sides: list[Sentences]) -> Tensor:
        sides = premise, hypothesis = [side.map(self.project) for side in sides]
        scores = self.attend(premise.words) @ self.attend(hypothesis.words).mT
        sums = [
            Sentences(self.compare(torch.cat([side.words, aligned], dim=-1)), side.mask).sum()
            for side, aligned in zip(sides, align(scores, premise, hypothesis), strict=True)
        ]
        return self.aggregate(torch.cat(sums, dim=-1))


PORT = word_port("da", DA, RECIPE, QUICK, WORDS)
