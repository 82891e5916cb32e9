"""A user's function of premises and hypotheses as a `Checker`."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from adversarial_nli.errors import ModelError
from adversarial_nli.models.checker import FoundModel, Predictions, Traits
from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.replies.words import WORDS, yes_and_no
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.user_code import blamed, code_of
from adversarial_nli.schema import THREE_WAY, Label
from adversarial_nli.sources.label_names import label_named

Function = Callable[[list[str], list[str]], Any]
_ROUNDING = 1e-6  # by which a sum of probabilities may pass 0 or 1


class FunctionChecker:
    """Answers the easy pairs as it is made.

    They show whether it tells neutral from contradiction. They are part of its fingerprint too,
    since its code does not show the weights or the service that it calls.
    """

    warnings = ()

    def __init__(self, function: Function, name: str, code: str, order: tuple[Label, ...]) -> None:
        self._function, self.name = function, name
        answers = self._call(PREMISES, HYPOTHESES)
        three_way = set(answers) <= set(THREE_WAY) and set(answers) != {Label.ENTAILMENT}
        self.labels = THREE_WAY if three_way else order
        self.easy = self._predictions(answers)
        self.fingerprint = stable_hash(code, self.easy.probabilities.round(2).tolist())

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        return self._predictions(self._call(premises, hypotheses))

    def _call(self, premises: Sequence[str], hypotheses: Sequence[str]) -> list[float | Label]:
        with blamed(self.name):
            returned = self._function(list(premises), list(hypotheses))
            returned = returned.tolist() if hasattr(returned, "tolist") else returned
            listed = isinstance(returned, Iterable) and not isinstance(returned, str | Mapping)
            values = list(returned) if listed else []
        if len(values) != len(premises):
            what = f"{len(values)} answers" if listed else reprlib.repr(returned)
            raise ModelError(
                f"{self.name} returned {what} for {len(premises)} pairs: it gets a list of "
                "premises and a list of hypotheses, and must return one answer for each pair"
            )
        return list(map(self._answer, values, hypotheses))

    def _answer(self, value: Any, hypothesis: str) -> float | Label:
        if hasattr(value, "tolist"):  # one of NumPy's numbers, or a tensor
            value = value.tolist()
        if isinstance(value, list) and len(value) == 1:  # a head with one logit gives a column
            [value] = value
        if isinstance(value, str):
            if label := label_named(value):
                return label
            value = WORDS.get(value.strip().casefold(), value)
        if isinstance(value, float | Real) and -_ROUNDING <= float(value) <= 1 + _ROUNDING:
            return float(value)
        shown = "NaN" if isinstance(value, float) and np.isnan(value) else reprlib.repr(value)
        raise ModelError(
            f"{self.name} returned {shown} for the hypothesis {hypothesis[:60]!r}: an answer is "
            "a probability of support from 0 to 1, a bool, or a label's name"
        )

    def _predictions(self, answers: list[float | Label]) -> Predictions:
        if self.labels == THREE_WAY:
            if odd := [each for each in answers if each not in THREE_WAY]:
                raise ModelError(
                    f"{self.name} returned {odd[0]} after naming three-way labels: keep to "
                    "entailment, neutral and contradiction, or to two-way answers"
                )
            table = np.array([[each == label for label in THREE_WAY] for each in answers])
        else:
            yes = np.clip([a if type(a) is float else a == Label.ENTAILMENT for a in answers], 0, 1)
            table = np.column_stack([yes, 1.0 - yes])
        return Predictions(table.astype(np.float32), np.zeros(len(answers), np.bool_))


def find_function(function: Function, options: ModelOptions, source: str = "") -> FoundModel:
    """`source` is a hash of the file that the function was imported from, if we imported it."""
    options.refuse("a function", "revision", "device", "precision", "prompt", "trust_remote_code")
    name = options.model if isinstance(options.model, str) else _name(function)
    code = stable_hash(source, name) if source else code_of(function)
    checker = FunctionChecker(function, name, code, yes_and_no(options.label_order))
    traits = Traits(details={"kind": "function"})
    return FoundModel(checker.fingerprint, lambda: checker, traits)


def _name(function: Any) -> str:
    function = getattr(function, "func", function)  # inside a `partial`
    return getattr(function, "__name__", None) or type(function).__name__
