"""A trained model's folder: what transformers saves, and `training.json` on how it was trained."""

import json
import shutil
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from adversarial_nli.errors import InputError, check_format
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.runtime.files import staged

FORMAT_VERSION = 1
RECORD = "training.json"


def save_model(classifier: Classifier, record: dict[str, Any], folder: Path) -> None:
    """Write the whole folder, and only then put it in the place of an earlier one."""
    with staged(folder) as draft:
        classifier.network.save_pretrained(draft)
        classifier.tokenizer.save_pretrained(draft)
        text = json.dumps({"format_version": FORMAT_VERSION, **record}, indent=2)
        (draft / RECORD).write_text(text + "\n", encoding="utf-8")
        if folder.exists():
            shutil.rmtree(folder)


def damaged_file(folder: Path) -> Path | None:
    """A file of a saved model that is cut off, as by a copy that did not finish."""
    for path in sorted(folder.glob("*")):
        try:
            if path.suffix == ".json":
                json.loads(path.read_bytes())
            elif path.suffix == ".safetensors":
                safe_open(path, "np")  # checks the file's length against its header
        except (ValueError, SafetensorError):
            return path
    return None


def read_record(folder: Path) -> dict[str, Any]:
    """How the model in `folder` was trained; empty if it does not say."""
    path = folder / RECORD
    if not path.exists():
        return {}
    try:
        record = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from error
    check_format(path, record.get("format_version", 0), FORMAT_VERSION, InputError)
    return record
