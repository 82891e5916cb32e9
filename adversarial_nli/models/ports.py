"""The paper's systems by name, and their place among transformers' Auto classes."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedTokenizerFast,
)

from adversarial_nli.models import da, esim, ftlm, hypothesis_only
from adversarial_nli.models.recipe import Recipe, WordRules
from adversarial_nli.models.word_tokenizer import WordTokenizer


@dataclass(frozen=True)
class Port:
    """A network class with its paper's recipe. `words` is set if it reads word vectors."""

    network: Any
    recipe: Recipe
    words: WordRules | None = None


PORTS = {
    "da": Port(da.DA, da.RECIPE, da.WORDS),
    "esim": Port(esim.ESIM, esim.RECIPE, esim.WORDS),
    "ftlm": Port(ftlm.FTLM, ftlm.RECIPE),
    "hypothesis-only": Port(
        hypothesis_only.HypothesisOnly, hypothesis_only.RECIPE, hypothesis_only.WORDS
    ),
}


@cache
def register_ports() -> None:
    """Let the Auto classes open a saved port."""
    for port in PORTS.values():
        config = port.network.config_class
        AutoConfig.register(config.model_type, config)
        AutoModelForSequenceClassification.register(config, port.network)
        AutoTokenizer.register(config, WordTokenizer if port.words else PreTrainedTokenizerFast)
