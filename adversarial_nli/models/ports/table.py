"""The paper's systems by name, and their place among transformers' Auto classes."""

from functools import cache

from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
)

from adversarial_nli.errors import UsageError
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.ports import da, esim, ftlm, hypothesis_only
from adversarial_nli.models.recipe import FINE_TUNING, Recipe

PORTS = {port.name: port for port in (da.PORT, esim.PORT, ftlm.PORT, hypothesis_only.PORT)}


def recipe_for(classifier: Classifier, *, quick: bool = False) -> Recipe:
    """A port's own recipe, whether it is new or saved; else the one for fine-tuning."""
    for port in PORTS.values():
        if isinstance(classifier.network, port.network):
            return port.quick.recipe if quick else port.recipe
    if quick:
        raise UsageError(f"--recipe quick is for {', '.join(PORTS)}, not {classifier.name}")
    return FINE_TUNING


@cache
def register_ports() -> None:
    """Let the Auto classes open a saved port."""
    for port in PORTS.values():
        config = port.network.config_class
        AutoConfig.register(config.model_type, config)
        AutoModelForSequenceClassification.register(config, port.network)
        AutoTokenizer.register(config, port.tokenizer)
