"""Make flags of the fields of an options class, and read them back."""

from argparse import SUPPRESS, Namespace, _ActionsContainer
from collections.abc import Container
from dataclasses import fields
from typing import Any

from adversarial_nli.runtime.options import flag


def add_flags(parser: _ActionsContainer, options: Any, only: Container[str] | None = None) -> None:
    """A flag that is not given leaves no value, so that the field's own default holds."""
    for field in fields(options):
        if field.metadata and (only is None or field.name in only):
            settings = {k: v for k, v in field.metadata.items() if k not in ("parse", "incidental")}
            if field.default is False:
                settings["action"] = "store_true"
            elif "nargs" in settings:
                settings["action"] = "extend"
            elif field.default is not None:
                settings["help"] += f" (default: {field.default})"
            parser.add_argument(flag(field.name), default=SUPPRESS, **settings)


def given(args: Namespace, options: Any) -> dict[str, Any]:
    """The flags that were given, as keywords of `options`."""
    return {
        field.name: field.metadata.get("parse", lambda value: value)(getattr(args, field.name))
        for field in fields(options)
        if field.name in args
    }
