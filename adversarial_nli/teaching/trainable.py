"""Refuse, before any slow work, a model that `teach` cannot train, and say what to do instead."""

from adversarial_nli.errors import UsageError
from adversarial_nli.models.checker import Traits
from adversarial_nli.models.find import find_model, names_checkpoint
from adversarial_nli.models.onnx.checker import is_exported
from adversarial_nli.runtime.files import expanded
from adversarial_nli.teaching.options import TeachOptions
from adversarial_nli.userdata.in_memory import is_a

_ROWS = (
    "To train it your own way, get the rows with `adversarial-nli augment --documents PATH "
    "--output sets.jsonl` or `adversarial_nli.load('prose', split='train')`; then `run` it "
    "before and after, and `report` the two runs"
)


def check_trainable(options: TeachOptions) -> Traits:
    """The model's traits. Raises unless it is a classifier's checkpoint that can be scored."""
    model = options.model
    if isinstance(model, tuple | list) or any(
        is_a(model, *kind)
        for kind in (
            ("transformers.pipelines", "Pipeline"),
            ("transformers.modeling_utils", "PreTrainedModel"),
            ("sentence_transformers", "CrossEncoder"),
        )
    ):
        raise UsageError(
            "teach starts from a checkpoint, and leaves a loaded model as it is: save it and its "
            "tokenizer with save_pretrained, and pass the folder"
        )
    if is_exported(model):
        raise UsageError(f"{model} is an ONNX export: teach the checkpoint that it was made from")
    if not names_checkpoint(options):
        kind = "a server" if options.endpoint is not None else "a function"
        raise UsageError(f"teach cannot reach the weights behind {kind}. {_ROWS}")

    from adversarial_nli.models.huggingface.checkpoint import locate_checkpoint

    found = find_model(options)
    checkpoint = locate_checkpoint(
        expanded(model), options.revision, trust_remote_code=options.trust_remote_code
    )
    if checkpoint.kind != "classifier":
        raise UsageError(f"teach trains classifiers, and {model} writes text. {_ROWS}")
    found.load()  # only its weights show that a checkpoint has no head
    return found.traits
