"""Score a network that the user has loaded: where it is, and leaving it as it was found."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

import mmh3
import torch
from transformers import PreTrainedTokenizerBase

from adversarial_nli.errors import UsageError
from adversarial_nli.models.checker import FoundModel, Predictions
from adversarial_nli.models.huggingface.answers import check_answers
from adversarial_nli.models.huggingface.checker import ClassifierChecker, traits_of
from adversarial_nli.models.huggingface.classifier import Classifier, device_of
from adversarial_nli.models.huggingface.layouts import Kind, layout_of
from adversarial_nli.models.huggingface.precision import DTYPES, guard_attention, resolve_precision
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.models.huggingface.reading import Reading
from adversarial_nli.models.huggingface.saved import read_passages
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.prompts import read_prompt
from adversarial_nli.models.settings import read_settings
from adversarial_nli.runtime.hashing import stable_hash

_AS_FUNCTION = "score it through a function of premises and hypotheses"


class BorrowedChecker(ClassifierChecker):
    def __init__(self, classifier: Classifier, precision: str, pads: bool) -> None:
        super().__init__(classifier, precision, device_of(classifier.network))
        self._budget = None if pads else 1

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        with _borrowed(self.classifier.network):
            return predict(
                *(self.classifier, premises, hypotheses),
                precision=self._precision,
                device=self._device,
                token_budget=self._budget,
            )


def find_in_memory(model: Any, options: ModelOptions) -> FoundModel:
    """`model` is a (network, tokenizer) pair, a pipeline or a `CrossEncoder`."""
    options.refuse("a model in memory, which runs as and where it is", "revision", "device")
    network, tokenizer = _parts(model)
    config, kind = network.config, _kind(network)
    name = config.name_or_path or type(network).__name__
    layout = layout_of(name, kind, config.to_dict())
    reading = Reading(name, kind, layout, read_prompt(options.prompt), options.label_order)
    precision, revision = _precision(network, options.precision), _revision(network, tokenizer)

    def load() -> BorrowedChecker:
        own = deepcopy(tokenizer)  # a tokenizer keeps the settings of its last call
        # A decoder finds a pair's end by its pad token. With none, it is given one pair at a time.
        pad = getattr(config, "pad_token_id", None)
        pads = pad is not None and 0 <= pad < len(own)
        if kind == "classifier":
            own.pad_token_id = pad if pads else 0
        with _borrowed(network):
            classifier = reading.classifier(network, own, revision)
            check_answers(classifier)
        return BorrowedChecker(classifier, precision, pads or kind != "classifier")

    folder = Path(name)  # that it was loaded from, if any
    traits = read_settings(folder).apply_to(traits_of(reading, precision, device_of(network)))
    return FoundModel(revision, load, traits, passages=read_passages(folder))


def _parts(model: Any) -> tuple[Any, Any]:
    if isinstance(model, tuple | list):
        if len(model) != 2 or not isinstance(model[1], PreTrainedTokenizerBase):
            raise UsageError("a model in memory is a pair (model, tokenizer), in that order")
        network, tokenizer = model
    elif isinstance(model, torch.nn.Sequential) and (
        len(model) > 1 or getattr(model, "default_prompt_name", None)
    ):
        raise UsageError(f"this CrossEncoder adds a head or a prompt of its own: {_AS_FUNCTION}")
    else:
        network, tokenizer = model.model, model.tokenizer
    if not (isinstance(network, torch.nn.Module) and hasattr(network, "can_generate")):
        raise UsageError(f"{type(network).__name__} is no transformers network: {_AS_FUNCTION}")
    return network, tokenizer


def _kind(network: Any) -> Kind:
    if network.can_generate():
        return "seq2seq" if network.config.is_encoder_decoder else "causal"
    inner = network.get_base_model() if hasattr(network, "get_base_model") else network  # PEFT's
    own_code = not type(inner).__module__.startswith("transformers.models.")
    if own_code or type(inner).__name__.endswith("ForSequenceClassification"):
        return "classifier"
    raise UsageError(
        f"{type(inner).__name__} neither classifies a pair nor writes text: load it with "
        "AutoModelForSequenceClassification"
    )


def _precision(network: Any, requested: str) -> str:
    """Weights in half precision run in that."""
    own = next((name for name, dtype in DTYPES.items() if dtype == network.dtype), "fp32")
    if own == "fp32":
        return resolve_precision(requested, device_of(network))
    if requested not in ("auto", own):
        raise UsageError(f"the weights in memory are {own}, so they cannot run in {requested}")
    return own


def _revision(network: Any, tokenizer: Any) -> str:
    """A hash of the weights as they are now, since they may have been trained since loading."""
    weights = mmh3.mmh3_x64_128()
    for tensor in network.state_dict().values():
        if isinstance(tensor, torch.Tensor) and not tensor.is_meta:
            weights.update(tensor.cpu().contiguous().view(-1).view(torch.uint8).numpy().data)
    reads = (len(tokenizer), tokenizer.model_max_length, tokenizer.chat_template)
    return stable_hash(weights.digest().hex(), network.config.to_json_string(), reads)


@contextmanager
def _borrowed(network: Any) -> Iterator[None]:
    """Without dropout for now. Each module gets its own mode back, as some may be frozen."""
    modes = [(module, module.training) for module in network.modules()]
    hooks = guard_attention(network.eval())
    try:
        yield
    finally:
        for hook in hooks:
            hook.remove()
        for module, training in modes:
            module.training = training
