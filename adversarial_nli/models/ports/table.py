"""The paper's systems by name, and their place among transformers' Auto classes."""

from functools import cache

from torch.nn import Dropout
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
)

from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.ports import da, esim, ftlm, hypothesis_only
from adversarial_nli.models.recipe import FINE_TUNING, QUICK_FINE_TUNING, Recipe

PORTS = {port.name: port for port in (da.PORT, esim.PORT, ftlm.PORT, hypothesis_only.PORT)}


def adopt_recipe(classifier: Classifier, *, quick: bool = False) -> Recipe:
    """A port's own recipe, whether it is new or saved; else the one for fine-tuning.

    Quick fine-tuning also freezes the network's word embeddings and turns off its dropout.
    """
    for port in PORTS.values():
        if isinstance(classifier.network, port.network):
            return port.quick.recipe if quick else port.recipe
    if not quick:
        return FINE_TUNING
    classifier.network.get_input_embeddings().requires_grad_(False)
    for module in classifier.network.modules():
        if isinstance(module, Dropout):
            module.p = 0.0
    return QUICK_FINE_TUNING


@cache
def register_ports() -> None:
    """Let the Auto classes open a saved port."""
    for port in PORTS.values():
        config = port.network.config_class
        AutoConfig.register(config.model_type, config)
        AutoModelForSequenceClassification.register(config, port.network)
        AutoTokenizer.register(config, port.tokenizer)
