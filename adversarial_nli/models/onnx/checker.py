"""An exported folder as a `Checker`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from adversarial_nli.errors import ModelError
from adversarial_nli.models.checker import FoundModel, HypothesisTooLong, Predictions, Traits
from adversarial_nli.models.huggingface.markers import break_markers
from adversarial_nli.models.huggingface.saved import read_passages, read_record
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.settings import SETTINGS, Exported, read_settings
from adversarial_nli.runtime.extras import import_extra
from adversarial_nli.runtime.files import expanded, sha256
from adversarial_nli.runtime.hashing import stable_hash

NETWORK, TOKENIZER = "model.onnx", "tokenizer.json"
INPUTS = {"input_ids": "ids", "token_type_ids": "type_ids"}  # each with its field of an `Encoding`


class OnnxChecker:
    """Runs each pair alone, so that no answer depends on the pairs beside it."""

    warnings = ()

    def __init__(self, folder: Path, exported: Exported, fingerprint: str) -> None:
        self.name, self.labels, self.fingerprint = str(folder), exported.labels, fingerprint
        self._exported = exported
        runtime = import_extra("onnxruntime", extra="onnx", purpose=f"running {folder}")
        options, threads = runtime.SessionOptions(), os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._session = runtime.InferenceSession(
                folder / NETWORK, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # both libraries raise plain ones
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(f"cannot load {folder}: {cause}; copy or export it again") from error
        self._tokenizer.encode_special_tokens = True
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._inputs = [each.name for each in self._session.get_inputs()]

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        texts = (break_markers(each, self._exported.markers) for each in (premises, hypotheses))
        encodings, cut = zip(*map(self._encode, *texts), strict=True)
        logits = np.concatenate([self._logits(encoding) for encoding in encodings])
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return Predictions(odds / odds.sum(axis=1, keepdims=True), np.array(cut))

    def _encode(self, premise: str, hypothesis: str) -> tuple[Encoding, bool]:
        """The pair's tokens, and whether its premise was cut to fit."""
        tokenizer, limit = self._tokenizer, self._exported.max_length
        first, second = (
            tokenizer.encode(text, add_special_tokens=False) for text in (premise, hypothesis)
        )
        room = limit - len(second) - tokenizer.num_special_tokens_to_add(True)
        if cut := len(first) > room:
            if room < 1:
                raise HypothesisTooLong(hypothesis, self.name, limit)
            first.truncate(room)
        return tokenizer.post_process(first, second), cut

    def _logits(self, encoding: Encoding) -> NDArray[Any]:
        feed = {n: np.array([getattr(encoding, INPUTS[n])], np.int64) for n in self._inputs}
        return self._session.run(None, feed)[0]


def is_exported(model: object) -> bool:
    """Whether it names a folder that `export_onnx` wrote."""
    if not isinstance(model, str | Path):
        return False
    folder = Path(expanded(model))
    has = [(folder / name).is_file() for name in (NETWORK, SETTINGS, "config.json")]
    return has == [True, True, False]


def find_exported(options: ModelOptions) -> FoundModel:
    options.refuse(
        "an ONNX model",
        *("revision", "device", "precision", "prompt", "label_order", "trust_remote_code"),
    )
    folder = Path(options.model).expanduser()
    settings = read_settings(folder)
    if not (exported := settings.onnx):
        raise ModelError(f"{folder / SETTINGS} does not describe {NETWORK}: export the model again")
    revision = stable_hash([sha256(folder / name) for name in (NETWORK, TOKENIZER, SETTINGS)])
    traits = Traits(precision=exported.precision, device="cpu", details={"kind": "classifier"})
    return FoundModel(
        revision,
        lambda: OnnxChecker(folder, exported, revision),
        settings.apply_to(traits),
        read_record(folder) or None,
        read_passages(folder),
    )
