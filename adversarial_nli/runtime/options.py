"""Declare an option once, as a field of a dataclass: its keyword and its flag come from that."""

import inspect
from collections.abc import Callable
from dataclasses import field
from difflib import get_close_matches
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
Options = TypeVar("Options")
T = TypeVar("T")


def option(default: Any, help: str, **settings: Any) -> Any:
    """A field that is a flag too, as `cli/flags.py` makes it. `settings` are argparse's, and:

    `parse` turns the flag's words into the field's value; `incidental` says that it changes no
    result.
    """
    return field(default=default, metadata={"help": help, **settings})


def flag(name: str) -> str:
    """An option's name on the command line."""
    return "--" + name.replace("_", "-")


def takes(options: Callable[P, Options]) -> Callable[[Callable[[Options], T]], Callable[P, T]]:
    """Turn a function of one dataclass into a function of its fields, as editors will show it."""
    signature = inspect.signature(options)

    def decorate(function: Callable[[Options], T]) -> Callable[P, T]:
        @wraps(function)
        def verb(*args: P.args, **keywords: P.kwargs) -> T:
            try:
                signature.bind(*args, **keywords)
            except TypeError as error:
                unknown = [name for name in keywords if name not in signature.parameters]
                near = unknown and get_close_matches(unknown[0], signature.parameters, 1)
                hint = f"; did you mean {near[0]!r}?" if near else ""
                raise TypeError(f"{function.__name__}() {error}{hint}") from None
            return function(options(*args, **keywords))

        returns = inspect.signature(function).return_annotation
        verb.__signature__ = signature.replace(return_annotation=returns)  # type: ignore[attr-defined]
        return verb

    return decorate


def comma_separated(words: list[str]) -> list[str]:
    """The items of a flag that takes them between spaces or between commas."""
    return [item for word in words for item in word.split(",") if item.strip()]
