"""What the values in a user's label column mean."""

import re
from collections.abc import Mapping, Sequence

from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.schema import Label
from adversarial_nli.sources.label_names import label_named

# SNLI writes "-" and the Hub -1 where annotators did not agree; test sets say "hidden".
_HIDDEN = {"", "-", "-1", "hidden"}


class LabelReader:
    """Reads labels by name, or by the meanings that the user gave. It never guesses an order."""

    def __init__(self, meanings: Sequence[str] | Mapping[str, str]) -> None:
        if isinstance(meanings, str):
            meanings = meanings.replace(",", " ").split()
        given = meanings.items() if isinstance(meanings, Mapping) else enumerate(meanings)
        self._meanings = {_key(value): _meaning(name) for value, name in given}

    def read(self, value: object, class_names: Sequence[str] = ()) -> Label | None:
        """The label, or None for a hidden one. `class_names` are the column's own, if any."""
        key = _key(value)
        if key.isdecimal() and int(key) < len(class_names):
            name = _key(class_names[int(key)])
            if label := self._meanings.get(name) or label_named(name):
                return label
            if key not in self._meanings:
                key = name
        if label := self._meanings.get(key) or label_named(key):
            return label
        if key in _HIDDEN:
            return None
        if key.isdecimal() and not self._meanings:
            raise InputError(
                f"label {key} is an integer with no name, and data sets differ in their order; "
                "say what 0, 1, 2 mean, as in --data-labels entailment neutral contradiction"
            )
        raise InputError(
            f"unknown label {key[:60]!r}; correct it, or say what each of the data's own labels "
            "means, as in --data-labels yes=entailment no=contradiction"
        )


def _key(value: object) -> str:
    """The value as text. A column of integers with a gap in it is often saved as 0.0, 1.0."""
    text = "" if value is None else str(value).strip().casefold()
    return re.sub(r"^(-?\d)[.,]0+$", r"\1", text)


def _meaning(name: str) -> Label:
    if label := label_named(name):
        return label
    raise UsageError(f"--data-labels: {name!r} is not a label; choose from {', '.join(Label)}")
