"""Load a checkpoint from the Hub or a folder, or say why it cannot be trusted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError
from transformers.models.auto.modeling_auto import (
    MODEL_FOR_CAUSAL_LM_MAPPING_NAMES,
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES,
)

from adversarial_nli.errors import AdversarialNLIError, ModelError
from adversarial_nli.models.huggingface.adapters import Adapter
from adversarial_nli.models.huggingface.checkpoint import (
    AUTO_CLASSES,
    Checkpoint,
    locate_checkpoint,
)
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.first_token import skip_unread_tokens
from adversarial_nli.models.huggingface.layouts import CONFIG_KEY, Kind
from adversarial_nli.models.huggingface.precision import DTYPES, guard_attention
from adversarial_nli.models.huggingface.reading import Reading
from adversarial_nli.models.huggingface.relative_positions import skip_unused_distances
from adversarial_nli.models.huggingface.saved import damaged_file
from adversarial_nli.models.ports.table import register_ports
from adversarial_nli.runtime.quiet import quiet_loading
from adversarial_nli.schema import Label


def load_classifier(
    model: str | Path,
    *,
    revision: str | None = None,
    label_order: Sequence[str] | None = None,
    trust_remote_code: bool = False,
    new_head: tuple[Label, ...] | None = None,
) -> Classifier:
    """The checkpoint in fp32, with a pad token, and with its labels named in its config.

    One with no head weights is refused, unless `new_head` gives the labels for a fresh head.
    """
    found = locate_checkpoint(model, revision, trust_remote_code=trust_remote_code)
    reading = Reading(found.name, "classifier", found.layout("classifier"), None, label_order)
    return load_checkpoint(found, reading, new_head=new_head)


def load_checkpoint(
    checkpoint: Checkpoint,
    reading: Reading,
    precision: str = "fp32",
    new_head: tuple[Label, ...] | None = None,
) -> Classifier:
    """A language model's weights are kept in `precision`, since it may not fit in fp32."""
    register_ports()
    name, kind = checkpoint.name, reading.kind
    dtype = torch.float32 if kind == "classifier" else DTYPES[precision]
    with _loading(checkpoint, kind):
        tokenizer = _tokenizer(checkpoint)
        network, headless = _network(checkpoint, kind, dtype=dtype)
        if headless and new_head:
            names = dict(enumerate(map(str, new_head)))
            network, _ = _network(checkpoint, kind, dtype=dtype, id2label=names, label2id=None)
    if headless and not new_head:
        raise ModelError(
            f"{name} has no weights for a classification head, so its scores would be noise: "
            "choose an NLI checkpoint, or fine-tune this one with --train-on"
        )
    if kind != "classifier":
        return reading.classifier(network, tokenizer, checkpoint.revision)
    _ensure_padding(network, tokenizer)
    skip_unread_tokens(network)
    skip_unused_distances(network)
    guard_attention(network)
    fresh = new_head if headless else None
    classifier, config = (
        reading.classifier(network, tokenizer, checkpoint.revision, fresh),
        network.config,
    )
    config.id2label = dict(enumerate(map(str, classifier.labels[: config.num_labels])))
    config.label2id = {label: index for index, label in config.id2label.items()}
    if reading.layout:
        setattr(config, CONFIG_KEY, reading.layout.name)
    return classifier


def _tokenizer(checkpoint: Checkpoint) -> Any:
    """Its own; else that of an adapter's base, or of the repository around a subfolder."""

    def load(place: Checkpoint) -> Any:
        tokenizer = transformers.AutoTokenizer.from_pretrained(place.place, **place.arguments)
        # Given no tokenizer files, transformers makes up a tokenizer that knows no words.
        if len(tokenizer) <= len(tokenizer.all_special_tokens) + 1:
            cause = "has no tokenizer files: save the tokenizer beside the weights"
            raise ModelError(f"{place.name} {cause}")
        if not tokenizer.chat_template and "vision_config" in place.config:
            settings, _ = transformers.ProcessorMixin.get_processor_dict(
                place.place, **place.arguments
            )
            tokenizer.chat_template = settings.get("chat_template")  # it may be the processor's
        return tokenizer

    if not (checkpoint.base or checkpoint.subfolder):
        return load(checkpoint)
    with suppress(ModelError, OSError, ValueError):
        return load(checkpoint)
    return _tokenizer(checkpoint.base or replace(checkpoint, subfolder=""))


def _network(checkpoint: Checkpoint, kind: Kind, **settings: Any) -> tuple[Any, bool]:
    """The network, and whether the checkpoint lacks its classification head."""
    adapter, weights = checkpoint.base and Adapter(checkpoint), checkpoint.base or checkpoint
    if adapter and kind == "classifier":
        own = checkpoint.folder / "config.json"
        source = own if own.is_file() else weights.folder
        config = transformers.AutoConfig.from_pretrained(
            source, trust_remote_code=weights.trust_remote_code
        )
        config.num_labels = adapter.num_labels or config.num_labels
        config.id2label = settings.get("id2label", config.id2label)
        settings = {"dtype": settings["dtype"], "config": config, "ignore_mismatched_sizes": True}
    if weights.arguments.get("local_files_only"):  # where PEFT is installed, it looks on its own
        settings["adapter_kwargs"] = {"local_files_only": True}
    network, report = _auto_class(weights, kind).from_pretrained(
        weights.place, output_loading_info=True, **weights.arguments, **settings
    )
    missing = sorted(
        key for key in report["missing_keys"] if not (adapter and adapter.supplies(key))
    )
    prefix = f"{network.base_model_prefix}." if kind == "classifier" else ""
    if body := [key for key in missing if key.startswith(prefix) and ".pooler." not in key]:
        cause = f"lacks {len(body)} of its network's weights, such as {body[0]}"
        raise ModelError(f"{checkpoint.name} {cause}")
    return adapter.merged_into(network) if adapter else network, bool(missing)


def _auto_class(checkpoint: Checkpoint, kind: Kind) -> Any:
    """Some language models, such as Mistral 3, exist only with their part that reads images."""
    family = checkpoint.config.get("model_type")
    with_images = (
        MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES.keys() - MODEL_FOR_CAUSAL_LM_MAPPING_NAMES
    )
    if kind == "causal" and family in with_images:
        return transformers.AutoModelForImageTextToText
    return getattr(transformers, AUTO_CLASSES[kind])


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
def _loading(checkpoint: Checkpoint, kind: Kind) -> Iterator[None]:
    """Turn transformers' failures into one line, and hold back its reports on the weights."""
    try:
        with quiet_loading():
            yield
    except AdversarialNLIError:
        raise
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        if "trust_remote_code" in str(error):
            cause = "it runs code of its own: read it, then pass --trust-remote-code"
        elif file := damaged_file(checkpoint.folder):
            cause = f"{file} is cut off or damaged: copy, download or train the model again"
        else:
            cause = str(error).strip().partition("\n")[0]
        what = "a sequence classifier" if kind == "classifier" else "a language model"
        raise ModelError(f"cannot load {checkpoint.name} as {what}: {cause}") from error
