"""Tell which kind of model was given. Only a kind that runs on torch imports it."""

from pathlib import Path

from adversarial_nli.errors import UsageError
from adversarial_nli.models.checker import Checker, FoundModel
from adversarial_nli.models.function import find_function
from adversarial_nli.models.onnx.checker import find_exported, is_exported
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.server.checker import find_server
from adversarial_nli.runtime.user_code import imported, names_code
from adversarial_nli.userdata.in_memory import is_a


def names_checkpoint(options: ModelOptions) -> bool:
    """Whether the model is a Hub id, a folder or a port, which we load ourselves."""
    named = isinstance(options.model, str | Path)
    is_other = (
        options.endpoint is not None or names_code(options.model) or is_exported(options.model)
    )
    return named and not is_other


def find_model(options: ModelOptions) -> FoundModel:
    """Raise unless the model can be scored, as far as shows without loading its weights."""
    if options.endpoint is not None:
        return find_server(options)
    options.refuse("a model without --endpoint", "concurrency", "api_key_env")
    if is_exported(options.model):
        return find_exported(options)
    if names_checkpoint(options):
        from adversarial_nli.models.huggingface.checker import find_checkpoint

        return find_checkpoint(options)
    model, source = options.model, ""
    if names_code(model):
        model, source = imported(str(model))
    if (
        isinstance(model, tuple | list)
        or is_a(model, "transformers.pipelines", "Pipeline")
        or is_a(model, "sentence_transformers", "CrossEncoder")
    ):
        from adversarial_nli.models.huggingface.in_memory import find_in_memory

        return find_in_memory(model, options)
    if is_a(model, "transformers.modeling_utils", "PreTrainedModel"):
        raise UsageError("a network needs its tokenizer: pass the pair (model, tokenizer)")
    if isinstance(model, Checker):
        ignored = "revision", "device", "precision", "prompt", "label_order", "trust_remote_code"
        options.refuse("a Checker", *ignored)
        return FoundModel(model.fingerprint, lambda: model)
    if callable(model):
        return find_function(model, options, source)
    raise UsageError(
        f"cannot score an object of type {type(model).__name__}: a model is a name, a function, "
        "a (model, tokenizer) pair, a pipeline or a CrossEncoder"
    )
