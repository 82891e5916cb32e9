"""The hypothesis-only baseline (Poliak et al. 2018): can a row be guessed without its premise?"""

from dataclasses import replace

from torch import Tensor, nn
from transformers import initialization

from adversarial_nli.models.ports.port import Quick
from adversarial_nli.models.ports.word_network import (
    HYPOTHESIS,
    BiLSTM,
    Sentences,
    WordConfig,
    WordNetwork,
)
from adversarial_nli.models.ports.word_start import word_port
from adversarial_nli.models.recipe import Recipe, WordRules

RECIPE = Recipe(
    optimizer="sgd",
    learning_rate=0.1,
    batch_size=64,
    epochs=20,
    clip_norm=5.0,
    epoch_factor=0.99,
    setback_factor=0.2,
    max_setbacks=6,  # the sixth takes the rate below 1e-5, where the reference stops
)
QUICK = Quick(
    replace(RECIPE, optimizer="adam", learning_rate=2e-3, epochs=3, linear_decay=True),
    {"hidden_size": 128, "classifier_size": 128},
)
WORDS = WordRules(glove="840B", template="$A $B:1", unknown_word="OOV")


class HypothesisOnlyConfig(WordConfig):
    model_type = "adversarial-nli-hypothesis-only"

    hidden_size: int = 2048
    classifier_size: int = 512


class HypothesisOnly(WordNetwork):
    """A max-pooled BiLSTM under three affine layers, with no activation between them."""

    config_class = HypothesisOnlyConfig
    sides = (HYPOTHESIS,)

    def __init__(self, config: HypothesisOnlyConfig) -> None:
        super().__init__(config)
        width = config.classifier_size
        self.encode = BiLSTM(config.embedding_size, config.hidden_size)
        self.classify = nn.Sequential(
            nn.Linear(2 * config.hidden_size, width),
            nn.Linear(width, width),
            nn.Linear(width, config.num_labels),
        )
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        """PyTorch's own start values, which the reference left as they were."""
        if isinstance(module, nn.Linear | nn.LSTM):
            width = module.in_features if isinstance(module, nn.Linear) else module.hidden_size
            for weights in module.parameters():
                initialization.uniform_(weights, -(width**-0.5), width**-0.5)

    def logits(self, sides: list[Sentences]) -> Tensor:
        [hypothesis] = sides
        return self.classify(self.encode(hypothesis).max())


PORT = word_port("hypothesis-only", HypothesisOnly, RECIPE, QUICK, WORDS)
