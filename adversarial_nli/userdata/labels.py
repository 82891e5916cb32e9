"""What the values in a user's label column mean."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence

from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.schema import Label
from adversarial_nli.sources.label_names import label_named

# SNLI writes "-" and the Hub -1 where annotators did not agree; test sets say "hidden".
_HIDDEN = {"", "-", "-1", "hidden"}
_VALUES_SHOWN = 8


class UnknownLabel(InputError):
    """A value with no meaning. `LabelReader.advice` says how to give it one."""


class LabelReader:
    """Reads labels by name, or by the meanings that the user gave. It never guesses an order."""

    def __init__(self, meanings: Sequence[str] | Mapping[str, str]) -> None:
        if isinstance(meanings, str):
            meanings = meanings.replace(",", " ").split()
        self._paired = isinstance(meanings, Mapping)
        given = meanings.items() if isinstance(meanings, Mapping) else enumerate(meanings)
        self._meanings = {_key(value): _meaning(name) for value, name in given}
        self._used: set[str] = set()  # of the values in `_meanings`
        self._by_name: dict[Label, str] = {}  # how the data spells labels that need no meaning
        self._overruled: dict[str, str] = {}
        self._all_ours = True

    def read(
        self, value: object, class_names: Sequence[str] = (), *, ours: bool = False
    ) -> Label | None:
        """The label, or None for a hidden one. `class_names` are the column's own, if any.

        In a file that is `ours` they are always right: the meanings are for the user's other files.
        """
        self._all_ours &= ours
        key = _key(value)
        if name := _class_name(key, class_names):
            own = label_named(name)
            wins = own and (ours or not self._paired)
            if wins or name in self._meanings or key not in self._meanings:
                key = name
            elif own and own != self._meanings[key]:
                self._overruled[key] = f"{key} as {self._meanings[key]} and not {name}"
        if label := self._meanings.get(key):
            self._used.add(key)
        elif label := label_named(key):
            self._by_name[label] = key
        elif key not in _HIDDEN:
            if key.isdecimal() and not self._meanings:
                raise UnknownLabel(f"label {key[:60]} is an integer with no name")
            raise UnknownLabel(f"unknown label {key[:60]!r}")
        return label

    def resembles(self, cell: str) -> bool:
        """Whether a cell could be a label, as a piece of a sentence could not."""
        key = _key(cell)
        known = key in self._meanings or key in _HIDDEN or key.isdecimal() or label_named(key)
        return bool(key and known)

    def advice(self, values: Iterable[object], class_names: Sequence[str] = ()) -> str:
        """What to pass for a column of these values, of which one at least is unknown."""
        unnamed: set[str] = set()
        named = False
        for key in map(_key, values):
            if label_named(_class_name(key, class_names) or key):
                named = True
            elif key not in _HIDDEN - {"-1"}:
                unnamed.add(key)
            if len(unnamed) > _VALUES_SHOWN:
                return "the column has too many values for labels; name another with --label-column"
        pairs = " ".join(shlex.quote(f"{key[:40]}=LABEL") for key in sorted(unnamed))
        if unnamed - {"-1"} == {"0", "1", "2"}:
            return (
                "data sets differ in their order, so say what 0, 1, 2 mean, as in "
                "--data-labels entailment neutral contradiction"
            )
        for yes, no in (("1", "0"), ("true", "false"), ("yes", "no")):
            if unnamed == {yes, no}:
                return (
                    f"its values are {no} and {yes}, so say which means entailment, as in "
                    f"--data-labels {yes}=entailment {no}=not_entailment, or the reverse"
                )
        return (
            f"{'correct it, or ' if named or self._meanings else ''}say what each value means with "
            f"--data-labels {pairs}, where LABEL is one of {', '.join(Label)}"
        )

    def notes(self) -> Iterator[str]:
        """After the last row, the signs that the labels were not read as they were meant."""
        if self._all_ours:
            return
        if self._overruled:
            read = ", ".join(self._overruled[key] for key in sorted(self._overruled))
            yield f"--data-labels overrules the data's own names, and reads {read}"
        if self._meanings and not self._used:
            how = "" if self._paired else "; to overrule them, write VALUE=LABEL for each"
            yield f"--data-labels was not used, since the labels have names of their own{how}"
        elif unused := [f"{k}={v}" for k, v in self._meanings.items() if k not in self._used]:
            yield (
                f"--data-labels gives {', '.join(unused)}, which no row has; if there are only two "
                "classes, the one that is not entailment is probably not_entailment"
            )
        if not self._used and self._by_name.keys() == {Label.ENTAILMENT, Label.NEUTRAL}:
            pair = shlex.quote(f"{self._by_name[Label.NEUTRAL]}=not_entailment")
            yield (
                "no row is a contradiction; if neutral stands for all that is not entailed, "
                f"pass --data-labels {pair}"
            )


def same_label(values: Iterable[object]) -> bool:
    """Whether they are one value, or names of one label."""
    return len({label_named(key) or key for key in map(_key, values)}) == 1


def _class_name(key: str, class_names: Sequence[str]) -> str | None:
    known = key.isdecimal() and len(key) < 10 and int(key) < len(class_names)
    return _key(class_names[int(key)]) if known else None


def _key(value: object) -> str:
    """The value as text. A column of integers with a gap in it is often saved as 0.0, 1.0."""
    text = "" if value is None else str(value).strip().casefold()
    return re.sub(r"^(-?\d)[.,]0+$", r"\1", text)


def _meaning(name: str) -> Label:
    if label := label_named(name):
        return label
    raise UsageError(f"--data-labels: {name!r} is not a label; choose from {', '.join(Label)}")
