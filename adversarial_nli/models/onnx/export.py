"""Write a classifier as ONNX, in fp32 and in int8."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.onnx.checker import INPUTS, NETWORK, TOKENIZER
from adversarial_nli.models.settings import Exported
from adversarial_nli.runtime.extras import import_extra

MAX_BYTES = 2_000_000_000  # of one ONNX file
_BLOCK = 128
_INT8_SUMS = 4  # the accuracy level at which activations are quantised too


class _OnePair(torch.nn.Module):
    """With one pair there is no padding, and so no mask."""

    def __init__(self, classifier: Classifier, names: list[str]) -> None:
        super().__init__()
        self.network, self._logits, self._names = classifier.network, classifier.logits, names

    def forward(self, inputs: list[torch.Tensor]) -> torch.Tensor:
        return self._logits(dict(zip(self._names, inputs, strict=True)))


def check_installed() -> None:
    for module in ("onnx", "onnxscript", "onnxruntime"):
        import_extra(module, extra="onnx", purpose="exporting to ONNX")


def to_onnx(classifier: Classifier, folder: Path) -> Exported:
    """Write the network in fp32, and its tokenizer."""
    name, tokenizer = classifier.name, getattr(classifier.tokenizer, "backend_tokenizer", None)
    if type(classifier) is not Classifier or tokenizer is None:
        raise UsageError(f"{name} cannot be exported: it is not a classifier of a pair of texts")
    if sum(each.nbytes for each in classifier.network.parameters()) > MAX_BYTES:
        raise UsageError(f"{name} cannot be exported: its weights are over 2 GB")
    [example] = classifier.encode(PREMISES[:1], HYPOTHESES[:1])
    names = [each for each in INPUTS if each in example.inputs]
    try:
        with _quiet():
            program: Any = torch.onnx.export(
                _OnePair(classifier, names).eval(),
                ([torch.tensor([example.inputs[each]]) for each in names],),
                input_names=names,
                output_names=["logits"],
                dynamic_shapes=([{1: torch.export.Dim.DYNAMIC} for _ in names],),
                dynamo=True,
                verbose=False,
            )
    except torch.onnx.OnnxExporterError as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ModelError(f"torch cannot export {name} to ONNX: {cause[:200]}") from error
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # stack traces, which name this machine's folders
    program.save(folder / NETWORK, external_data=False)
    tokenizer.save(str(folder / TOKENIZER))
    return Exported(
        labels=classifier.labels,
        max_length=classifier.max_length,
        markers=tuple(classifier.markers),
        precision="fp32",
    )


def to_int8(source: Path, target: Path) -> None:
    """Weights and activations are scaled in blocks.

    One scale for a whole tensor runs faster, but an encoder's few huge activations then drown the
    others, and verdicts change.
    """
    with _quiet():
        from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

        quantiser = MatMulNBitsQuantizer(
            str(source), bits=8, block_size=_BLOCK, is_symmetric=True, accuracy_level=_INT8_SUMS
        )
        quantiser.process()
        quantiser.model.save_model_to_file(str(target))


@contextmanager
def _quiet() -> Iterator[None]:
    """Both libraries warn of much that a user cannot act on."""
    root = logging.root
    disabled, level, handlers = root.manager.disable, root.level, list(root.handlers)
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(disabled)
        root.setLevel(level)  # the quantiser calls `basicConfig`
        root.handlers = handlers
