"""Find a checkpoint and tell which version of it this is, without loading any weights."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from huggingface_hub import (
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)
from huggingface_hub.errors import (
    EntryNotFoundError,
    HfHubHTTPError,
    HFValidationError,
    LocalEntryNotFoundError,
    OfflineModeIsEnabled,
)
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]  # a lazy export

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.language.overlap import Passages
from adversarial_nli.models.huggingface.layouts import Kind, Layout, layout_of
from adversarial_nli.models.huggingface.saved import PASSAGES, read_passages
from adversarial_nli.models.settings import SETTINGS, Settings, read_settings
from adversarial_nli.runtime.files import sha256
from adversarial_nli.runtime.hashing import stable_hash

AUTO_CLASSES = {
    "classifier": "AutoModelForSequenceClassification",
    "seq2seq": "AutoModelForSeq2SeqLM",
    "causal": "AutoModelForCausalLM",
}
_CONFIG, _ADAPTER_CONFIG = "config.json", "adapter_config.json"
_CLASSIFIER_FILES = ("model.safetensors", "tokenizer.json", "tokenizer_config.json")
_CARD = "README.md"  # may be written or edited after a model is scored
_WRITES_TEXT = ("ForCausalLM", "LMHeadModel", "ForConditionalGeneration")


@dataclass(frozen=True, kw_only=True)
class Checkpoint:
    """`place` is a folder or a Hub repository, and `config_file` is on disk either way.

    An adapter has the checkpoint that it was trained on as its `base`.
    """

    name: str
    place: str
    config_file: Path
    subfolder: str = ""
    commit: str | None = None
    trust_remote_code: bool = False
    base: "Checkpoint | None" = None

    @property
    def folder(self) -> Path:
        return self.config_file.parent

    @cached_property
    def config(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.config_file.read_bytes()))
        except (ValueError, TypeError) as error:
            raise ModelError(f"{self.config_file} is not valid JSON: {error}") from None

    @cached_property
    def revision(self) -> str:
        """The commit of a Hub checkpoint, or a hash of the files in a folder.

        One commit may hold several subfolders, and an adapter's base may change under it.
        """
        files = (file for file in self.folder.iterdir() if file.is_file() and file.name != _CARD)
        own = self.commit or stable_hash({file.name: sha256(file) for file in files})
        others = [each for each in (self.subfolder, self.base and self.base.revision) if each]
        return f"{own}+{stable_hash(others)}" if others else own

    @cached_property
    def arguments(self) -> dict[str, Any]:
        """The keywords of `from_pretrained` that lead from `place` to this very checkpoint."""
        arguments: dict[str, Any] = {"trust_remote_code": self.trust_remote_code}
        if self.commit:
            local = self._is_downloaded or _hub_is_down(self.place)
            arguments |= {"revision": self.commit, "local_files_only": local}
        return arguments | ({"subfolder": self.subfolder} if self.subfolder else {})

    def passages(self) -> Passages | None:
        """Those that it was trained on, if it records them, in a folder or on the Hub."""
        self._fetch(PASSAGES)
        return read_passages(self.folder) or (self.base.passages() if self.base else None)

    def settings(self) -> Settings:
        self._fetch(SETTINGS)
        return read_settings(self.folder)

    def _fetch(self, file: str) -> None:
        """Download a file that few checkpoints have."""
        if self.commit:
            name = f"{self.subfolder}/{file}".lstrip("/")
            known = try_to_load_from_cache(self.place, name, revision=self.commit) is not None
            if not known and not _hub_is_down(self.place):
                with suppress(EntryNotFoundError, HfHubHTTPError):
                    hf_hub_download(self.place, name, revision=self.commit)

    @property
    def _is_downloaded(self) -> bool:
        """Whether this is a plain classifier, all here. A commit's files never change."""
        plain = self.kind == "classifier" and not self.trust_remote_code
        return plain and all((self.folder / name).is_file() for name in _CLASSIFIER_FILES)

    @property
    def kind(self) -> Kind:
        if self.base:
            return "classifier" if self.config.get("task_type") == "SEQ_CLS" else self.base.kind
        if not any(name.endswith(_WRITES_TEXT) for name in self.config.get("architectures") or ()):
            return "classifier"
        two_stacks = self.config.get("is_encoder_decoder") or "num_decoder_layers" in self.config
        return "seq2seq" if two_stacks else "causal"

    def layout(self, kind: Kind) -> Layout | None:
        name = self.name if self.commit else str(self.folder.absolute())
        own = layout_of(name, kind, self.config)
        return own or (self.base.layout(kind) if self.base else None)


def locate_checkpoint(
    model: str | Path, revision: str | None = None, *, trust_remote_code: bool = False
) -> Checkpoint:
    """Raise unless `model` is a checkpoint that we may run: a folder, or owner/name[/subfolder]."""
    found = replace(_found(model, revision), trust_remote_code=trust_remote_code)
    if "peft_type" in found.config:
        base = found.config.get("base_model_name_or_path")
        if not base or Path(base).resolve() == found.folder.resolve():
            raise ModelError(f"the adapter {model} does not name the model that it was trained on")
        try:
            below = locate_checkpoint(
                base, found.config.get("revision"), trust_remote_code=trust_remote_code
            )
        except ModelError as error:
            raise ModelError(f"the adapter {model} needs its base model, but {error}") from None
        return replace(found, base=below)
    # For a known architecture, transformers would quietly run its own code on these weights.
    if AUTO_CLASSES[found.kind] in found.config.get("auto_map", {}) and not trust_remote_code:
        raise ModelError(f"{model} runs code of its own: read it, then pass --trust-remote-code")
    return found


def revision_of(model: str | Path) -> str:
    return _found(model, None).revision


def _hub_is_down(repository: str) -> bool:
    """Whether the Hub is out of reach: its client would then retry for every optional file."""
    try:
        get_hf_file_metadata(hf_hub_url(repository, _CONFIG))
    except (httpx.TransportError, OfflineModeIsEnabled):
        return True
    except HfHubHTTPError:  # it answers, and may answer better when asked again
        return False
    return False


def _found(model: str | Path, revision: str | None) -> Checkpoint:
    name, path = str(model), Path(model)
    # A merged model may keep its adapter's config, and an adapter may keep its model's.
    merged = any(path.glob("model*.safetensors")) or any(path.glob("pytorch_model*.bin"))
    for file in (_CONFIG, _ADAPTER_CONFIG) if merged else (_ADAPTER_CONFIG, _CONFIG):
        if (path / file).is_file():
            if revision:
                raise UsageError(f"--revision is for a Hub model, and {model} is a folder")
            return Checkpoint(name=name, place=name, config_file=path / file)
    if (path / "model" / _CONFIG).is_file():
        raise ModelError(f"{model} is a run's folder; its model is {path / 'model'}")
    if path.exists():
        inner = sorted(str(file.parent) for file in path.glob(f"*/*{_CONFIG}"))
        hint = f"; {inner[0]} has one" if inner else ""
        raise ModelError(f"{model} is not a model's folder: it has no config.json{hint}")
    parts = name.split("/")
    repository, inside = "/".join(parts[:2]), parts[2:]
    config = _hub_config(name, repository, "/".join(inside), revision)
    return Checkpoint(
        name=name,
        place=repository,
        config_file=config,
        subfolder="/".join(inside),
        commit=config.parents[len(inside)].name,
    )


def _hub_config(name: str, repository: str, subfolder: str, revision: str | None) -> Path:
    download = partial(hf_hub_download, repository, subfolder=subfolder, revision=revision)
    missing = f"no model {name!r}" + (f" at revision {revision!r}" if revision else "")
    try:
        if Path(repository.partition("/")[0]).is_dir() and subfolder:
            raise HFValidationError  # a mistyped path, which the Hub need not hear of
        try:
            return Path(download(filename=_CONFIG))
        except EntryNotFoundError:
            return Path(download(filename=_ADAPTER_CONFIG))
    except HFValidationError:
        raise ModelError(f"{missing}: there is no such folder") from None
    except LocalEntryNotFoundError:
        raise ModelError(
            f"{missing}: it is not a folder or in the cache, and the Hub did not supply it"
        ) from None
    except (HfHubHTTPError, EntryNotFoundError):
        raise ModelError(
            f"{missing}: it is not a folder, and the Hub has no such checkpoint "
            "open to you (for a private one, run `hf auth login`)"
        ) from None
