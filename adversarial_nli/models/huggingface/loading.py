"""Load any sequence classifier from the Hub or a folder, or say why it cannot be trusted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from adversarial_nli.errors import ModelError
from adversarial_nli.models.huggingface.checkpoint import check_model, hub_is_down, revision_of
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.first_token import skip_unread_tokens
from adversarial_nli.models.huggingface.labels import with_labels
from adversarial_nli.models.ports.table import register_ports
from adversarial_nli.runtime.quiet import quiet_loading
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label


def load_classifier(
    model: str | Path,
    *,
    label_order: Sequence[str] | None = None,
    trust_remote_code: bool = False,
    new_head: tuple[Label, ...] | None = None,
) -> Classifier:
    """The checkpoint in fp32, with a pad token, and with its labels named in its config.

    One with no head weights is refused, unless `new_head` gives the labels for a fresh head.
    """
    register_ports()
    check_model(model, trust_remote_code=trust_remote_code)
    name, revision = str(model), revision_of(model)
    options: dict[str, Any] = {"trust_remote_code": trust_remote_code}
    if not Path(model).is_dir():
        options |= {"revision": revision, "local_files_only": hub_is_down(model)}
    with _loading(name):
        tokenizer = AutoTokenizer.from_pretrained(name, **options)
        network, headless = _network(name, options)
        if headless and new_head:
            head = {"id2label": dict(enumerate(map(str, new_head))), "label2id": None}
            network, _ = _network(name, options | head)
    if headless and not new_head:
        raise ModelError(
            f"{name} has no weights for a classification head, so its scores would be noise: "
            "choose an NLI checkpoint, or fine-tune this one with --train-on"
        )
    # Given no tokenizer files, transformers makes up a tokenizer that knows no words.
    if len(tokenizer) <= len(tokenizer.all_special_tokens) + 1:
        raise ModelError(f"{name} has no tokenizer files: save the tokenizer beside the weights")
    config = network.config
    if config.num_labels > len(THREE_WAY):
        raise ModelError(f"{name} has {config.num_labels} labels; an NLI model has at most three")
    _ensure_padding(network, tokenizer)
    skip_unread_tokens(network)

    if headless and new_head:
        classifier = Classifier(network, tokenizer, new_head, name, revision)
    else:
        unordered = THREE_WAY if config.num_labels == len(THREE_WAY) else TWO_WAY
        classifier = Classifier(network, tokenizer, unordered, name, revision)
        classifier = with_labels(classifier, label_order)
    config.id2label = dict(enumerate(map(str, classifier.labels[: config.num_labels])))
    config.label2id = {label: index for index, label in config.id2label.items()}
    return classifier


def _network(name: str, options: dict[str, Any]) -> tuple[Any, bool]:
    """The network, and whether the checkpoint lacks its head."""
    network, report = AutoModelForSequenceClassification.from_pretrained(
        name, dtype=torch.float32, output_loading_info=True, **options
    )
    missing = sorted(report["missing_keys"])
    prefix = f"{network.base_model_prefix}."
    if body := [key for key in missing if key.startswith(prefix) and ".pooler." not in key]:
        raise ModelError(f"{name} lacks {len(body)} of its network's weights, such as {body[0]}")
    return network, bool(missing)


def _ensure_padding(network: Any, tokenizer: Any) -> None:
    """A decoder classifies at the last token that is not its config's pad token."""
    config = network.config
    pad = getattr(config, "pad_token_id", None)
    if pad is not None and 0 <= pad < len(tokenizer):
        tokenizer.pad_token_id = pad
        return
    if tokenizer.pad_token is None:
        # A new token, since one that can end a pair (such as end-of-text) would be skipped.
        tokenizer.add_special_tokens({"pad_token": "<|pad|>"})
    if tokenizer.pad_token_id >= network.get_input_embeddings().num_embeddings:
        network.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    config.pad_token_id = tokenizer.pad_token_id


@contextmanager
def _loading(name: str) -> Iterator[None]:
    """Turn transformers' failures into one line, and hold back its reports on the weights."""
    try:
        with quiet_loading():
            yield
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        if "trust_remote_code" in str(error):
            cause = "it runs code of its own: read it, then pass --trust-remote-code"
        else:
            cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"cannot load {name} as a sequence classifier: {cause}") from error
