"""Find a checkpoint and tell which version of it this is, without loading any weights."""

import json
from pathlib import Path
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import (
    EntryNotFoundError,
    HfHubHTTPError,
    HFValidationError,
    LocalEntryNotFoundError,
    OfflineModeIsEnabled,
)
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]  # a lazy export

from adversarial_nli.errors import ModelError
from adversarial_nli.runtime.files import sha256
from adversarial_nli.runtime.hashing import stable_hash


def check_model(model: str | Path, *, trust_remote_code: bool = False) -> None:
    """Raise unless `model` is a folder or Hub id of a checkpoint that we may run."""
    config = _read_json(_config_file(model))
    # For a known architecture, transformers would quietly run its own code on these weights.
    if "AutoModelForSequenceClassification" in config.get("auto_map", {}) and not trust_remote_code:
        raise ModelError(f"{model} runs code of its own: read it, then pass --trust-remote-code")


def revision_of(model: str | Path) -> str:
    """The commit of a Hub checkpoint, or a hash of the files in a folder."""
    folder = _config_file(model).parent
    if not Path(model).is_dir():
        return folder.name
    return stable_hash({file.name: sha256(file) for file in folder.iterdir() if file.is_file()})


def hub_is_down(model: str | Path) -> bool:
    """Whether the Hub is out of reach: its client would then retry for every optional file."""
    try:
        get_hf_file_metadata(hf_hub_url(str(model), "config.json"))
    except (httpx.TransportError, OfflineModeIsEnabled):
        return True
    except HfHubHTTPError:  # it answers, and may answer better when asked again
        return False
    return False


def _config_file(model: str | Path) -> Path:
    path = Path(model)
    if (path / "config.json").is_file():
        return path / "config.json"
    if (path / "model" / "config.json").is_file():
        raise ModelError(f"{model} is a run's folder; its model is {path / 'model'}")
    if path.exists():
        raise ModelError(f"{model} is not a model's folder: it has no config.json")
    try:
        return Path(hf_hub_download(str(model), "config.json"))
    except HFValidationError:
        raise ModelError(f"no model {str(model)!r}: there is no such folder") from None
    except LocalEntryNotFoundError:
        raise ModelError(
            f"no model {str(model)!r}: it is not a folder or in the cache, "
            "and the Hub did not supply it"
        ) from None
    except (HfHubHTTPError, EntryNotFoundError):
        raise ModelError(
            f"no model {str(model)!r}: it is not a folder, and the Hub has no such checkpoint "
            "open to you (for a private one, run `hf auth login`)"
        ) from None


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ModelError(f"{path} is not valid JSON: {error}") from None
