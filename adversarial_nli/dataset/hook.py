"""Make `datasets.load_dataset("adversarial_nli", ...)` use our builder.

datasets runs no loading scripts, so `install` wraps two of its private functions. Importing the
package arranges that. In a clone nothing need be imported first: datasets finds the package's
README.md, whose data files have our protocol, and fsspec imports this module to resolve them.
"""

import sys
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any

import fsspec

from adversarial_nli.errors import SourceError, UsageError

NAME = "adversarial_nli"
PROTOCOL = "adversarial-nli"
_PACKAGE = Path(__file__).parents[1]


class HookFileSystem(fsspec.AbstractFileSystem):
    """Every path is an empty file, which datasets opens only if the hook has failed."""

    protocol = PROTOCOL

    def info(self, path: str, **options: Any) -> dict[str, Any]:
        return {"name": self._strip_protocol(path), "size": 0, "type": "file"}

    def _open(self, path: str, *args: Any, **options: Any) -> None:
        raise SourceError(
            "load_dataset cannot build adversarial_nli with this release of datasets; "
            "call adversarial_nli.load(name) instead"
        )


def _refuse_other_files(options: dict[str, Any]) -> None:
    """Other datasets take the user's copies in this way, and datasets would look in our package."""
    for name in ("data_dir", "data_files"):
        if options.get(name) is not None:
            raise UsageError(f"{NAME} takes no {name}; name the folder of your files with source=")


def install(datasets: ModuleType) -> None:
    """Wrap the two functions, leaving every other dataset as it was."""
    fsspec.register_implementation(PROTOCOL, HookFileSystem, clobber=True)
    try:
        find_module = datasets.load.dataset_module_factory
        find_builder = datasets.load.get_dataset_builder_class
    except AttributeError:
        return  # importing datasets must still work; HookFileSystem says what to call

    @wraps(find_module)
    def dataset_module_factory(path: str, *args: Any, **options: Any) -> Any:
        # A dataset folder of that name in the working directory wins, as it does over the Hub.
        ours = path == NAME and not Path(NAME, "README.md").exists()
        if ours or Path(path).absolute() == _PACKAGE:
            _refuse_other_files(options)
        return find_module(str(_PACKAGE) if ours else path, *args, **options)

    @wraps(find_builder)
    def get_dataset_builder_class(dataset_module: Any, *args: Any, **options: Any) -> Any:
        if f"{PROTOCOL}://" not in str(dataset_module.builder_configs_parameters.metadata_configs):
            return find_builder(dataset_module, *args, **options)
        from adversarial_nli.dataset.builder import AdversarialNLI
        from adversarial_nli.dataset.table import other_rows

        # datasets gives it to the other function alone, which a clone's first call runs unwrapped.
        if (revision := sys._getframe(1).f_locals.get("revision")) is not None:
            raise other_rows("revision", revision)
        return AdversarialNLI

    datasets.load.dataset_module_factory = dataset_module_factory
    datasets.inspect.dataset_module_factory = dataset_module_factory
    datasets.load.get_dataset_builder_class = get_dataset_builder_class
