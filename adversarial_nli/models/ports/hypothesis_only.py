"""The hypothesis-only baseline (Poliak et al. 2018): can a row be guessed without its premise?"""

import torch
from torch import Tensor, nn
from transformers import initialization
from transformers.modeling_outputs import SequenceClassifierOutput

from adversarial_nli.models.ports.word_network import HYPOTHESIS, BiLSTM, WordConfig, WordNetwork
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

    def forward(
        self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor
    ) -> SequenceClassifierOutput:
        states = self.encode(self.embed(HYPOTHESIS, input_ids, token_type_ids, attention_mask))
        pooled = states.padded(-torch.inf).max(dim=1).values
        return SequenceClassifierOutput(logits=self.classify(pooled))


PORT = word_port("hypothesis-only", HypothesisOnly, RECIPE, WORDS)
