"""A trained model's folder: what transformers saves, and how and on what it was trained."""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from safetensors import SafetensorError, safe_open

from adversarial_nli.errors import InputError, check_format
from adversarial_nli.language.overlap import Passages
from adversarial_nli.runtime.files import staged

if TYPE_CHECKING:
    from adversarial_nli.models.huggingface.classifier import Classifier

FORMAT_VERSION = 1
RECORD = "training.json"
PASSAGES = "passages.json"  # apart from the record, which is copied into results


def save_model(
    classifier: Classifier, record: dict[str, Any], folder: Path, passages: Passages | None = None
) -> None:
    """Write the whole folder, and only then put it in the place of an earlier one."""
    with staged(folder) as draft:
        classifier.network.save_pretrained(draft)
        classifier.tokenizer.save_pretrained(draft)
        write_json(draft / RECORD, record, indent=2)
        if passages:
            write_json(draft / PASSAGES, {"hashes": passages.to_json()})
        for file in draft.glob("*.safetensors"):  # that library ignores the umask
            shutil.copymode(draft / RECORD, file)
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
    return read_json(folder / RECORD)


def read_passages(folder: Path) -> Passages | None:
    """The user's or the lesson's passages that the model in `folder` was trained on, if it says."""
    path = folder / PASSAGES
    if not path.exists():
        return None
    try:
        return Passages.from_json(read_json(path)["hashes"])
    except (KeyError, ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from error


def write_json(path: Path, values: dict[str, Any], indent: int | None = None) -> None:
    text = json.dumps({"format_version": FORMAT_VERSION, **values}, indent=indent)
    path.write_text(text + "\n", encoding="utf-8")


def read_json(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        record = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from error
    check_format(path, record.get("format_version", 0), FORMAT_VERSION, InputError)
    return record
