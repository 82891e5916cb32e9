"""The paper's systems by name, and their place among transformers' Auto classes."""

from functools import cache
from itertools import takewhile
from typing import Any

from torch.nn import Dropout, ModuleList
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

    Quick fine-tuning also freezes the network's lower part and turns off its dropout.
    """
    for port in PORTS.values():
        if isinstance(classifier.network, port.network):
            return port.quick.recipe if quick else port.recipe
    if not quick:
        return FINE_TUNING
    _freeze_lowest_sixth(classifier.network)
    for module in classifier.network.modules():
        if isinstance(module, Dropout):
            module.p = 0.0
    return QUICK_FINE_TUNING


def _freeze_lowest_sixth(network: Any) -> None:
    """All up to a sixth of the way through its stack of layers; with none, the word embeddings."""
    network.get_input_embeddings().requires_grad_(False)
    body, depth = network.base_model, getattr(network.config, "num_hidden_layers", 0)
    stacks = (m for m in body.modules() if isinstance(m, ModuleList) and len(m) == depth > 2)
    if stack := next(stacks, None):
        first_trained = next(stack[depth // 6].parameters())
        for weights in takewhile(lambda each: each is not first_trained, body.parameters()):
            weights.requires_grad_(False)


@cache
def register_ports() -> None:
    """Let the Auto classes open a saved port."""
    for port in PORTS.values():
        config = port.network.config_class
        AutoConfig.register(config.model_type, config)
        AutoModelForSequenceClassification.register(config, port.network)
        AutoTokenizer.register(config, port.tokenizer)
