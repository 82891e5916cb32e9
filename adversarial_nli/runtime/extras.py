"""Import a library that a plain install leaves out."""

from importlib import import_module
from typing import Any

from adversarial_nli.errors import UsageError


def import_extra(module: str, *, extra: str, purpose: str) -> Any:
    """The module, or an error that names the extra in `pyproject.toml` which brings it.

    `purpose` starts the message, as in "reading pairs.xlsx".
    """
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if error.name is None or not f"{module}.".startswith(f"{error.name}."):
            raise  # it is installed, but broken
        raise UsageError(
            f"{purpose} needs {error.name}: install adversarial-nli with its extra [{extra}], "
            f"as in `pip install '.[{extra}]'` in a clone"
        ) from None
