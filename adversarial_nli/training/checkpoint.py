"""The one file from which a killed run goes on."""

import json
import logging
import shutil
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from adversarial_nli.errors import InputError
from adversarial_nli.runtime.files import staged

Groups = dict[str, dict[str, Tensor]]

_FILE = "state.safetensors"

logger = logging.getLogger(__name__)


class Checkpoint:
    """Kept under the fingerprint of its run, so that no other run reads or replaces it."""

    def __init__(self, output: Path, fingerprint: str, *, minutes: float) -> None:
        self._folder = output / "checkpoints" / fingerprint
        self._file = self._folder / _FILE
        self._seconds = 60 * minutes
        self._saved_at = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= self._seconds

    def save(self, groups: Groups, values: dict[str, Any]) -> None:
        """Replace the saved tensors and plain values, whole or not at all."""
        tensors = {
            f"{group}/{name}": tensor.contiguous()
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        with staged(self._file) as draft:
            try:
                save_file(tensors, draft, metadata={"values": json.dumps(values)})
            except SafetensorError as error:
                raise OSError(f"could not write {self._file}: {error}") from error
        self._saved_at = time.monotonic()

    def load(self) -> tuple[Groups, dict[str, Any]] | None:
        """What was last saved, on the CPU."""
        if not self._file.exists():
            for other in self._folder.parent.glob(f"*/{_FILE}"):
                logger.warning(f"{other.parent} is from other settings or data: not resuming it")
            return None
        groups: Groups = defaultdict(dict)
        try:
            with safe_open(self._file, "pt") as file:
                for key in file.offset_keys():
                    group, name = key.split("/", 1)
                    groups[group][name] = file.get_tensor(key).clone()  # lets go of the file
                return dict(groups), json.loads(file.metadata()["values"])
        except SafetensorError as error:
            raise InputError(f"{self._file} is damaged: delete it to train afresh") from error

    def remove(self) -> None:
        """Delete this run's checkpoint, and `checkpoints/` with it if nothing else is there."""
        shutil.rmtree(self._folder, ignore_errors=True)
        if self._folder.parent.is_dir() and not any(self._folder.parent.iterdir()):
            self._folder.parent.rmdir()
