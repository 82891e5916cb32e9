"""False accepts and false rejects, with intervals.

Where rows have one gold class, as the reversals do, their twins stand for the other. Without
them, a constant answer would make no error there.
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from adversarial_nli.evaluation.intervals import interval_of_kinds
from adversarial_nli.evaluation.results import Interval, ScoredRow
from adversarial_nli.schema import Label


class Error(StrEnum):
    """The two ways to be wrong about support. An unreadable answer is one or the other."""

    ACCEPTS = "false accepts"
    REJECTS = "false rejects"

    @classmethod
    def possible_on(cls, gold: Label) -> "Error":
        return cls.REJECTS if gold == Label.ENTAILMENT else cls.ACCEPTS

    @property
    def other(self) -> "Error":
        return Error.REJECTS if self is Error.ACCEPTS else Error.ACCEPTS

    @property
    def verb(self) -> str:
        return self.removeprefix("false ")

    @property
    def claim(self) -> str:
        """What it is made on."""
        return "unsupported claim" if self is Error.ACCEPTS else "true claim"


class Rate(NamedTuple):
    """The share of `n` claims that were misjudged."""

    n: int
    value: float
    ci95: Interval


def is_misjudged(gold: Label, said: Label | None) -> bool:
    return said is None or (said == Label.ENTAILMENT) != (gold == Label.ENTAILMENT)


def error_rates(rows: Iterable[ScoredRow]) -> dict[Error, Rate]:
    """Those that these rows can show."""
    count = ErrorCount()
    for row in rows:
        count.add(row)
    return count.rates()


def beats_chance(rates: Mapping[Error, Rate]) -> bool:
    """Whether the two clearly add up to less than 1, as those of any blind answer do."""
    margin = math.hypot(*(rate.ci95[1] - rate.value for rate in rates.values()))
    return len(rates) == len(Error) and sum(rate.value for rate in rates.values()) + margin < 1


class ErrorCount:
    """Takes rows one at a time, and keeps two numbers for each claim."""

    def __init__(self) -> None:
        self.n = 0  # rows
        self._own = {error: array("q") for error in Error}
        self._twins = {error: array("q") for error in Error}

    def add(self, row: ScoredRow) -> None:
        self.n += 1
        for kept, gold, said in (
            (self._own, row.label, row.prediction),
            (self._twins, row.contrast_label, row.contrast_prediction),
        ):
            if gold:
                kept[Error.possible_on(gold)].extend((hash(row.group_id), is_misjudged(gold, said)))

    def counting(self, rows: Iterable[ScoredRow]) -> Iterator[ScoredRow]:
        """Pass the rows on, adding each."""
        for row in rows:
            self.add(row)
            yield row

    def rates(self) -> dict[Error, Rate]:
        found = {}
        for error in Error:
            if claims := self._own[error] or self._twins[error]:
                groups, wrong = np.array(claims).reshape(-1, 2).T
                _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
                totals = np.bincount(group, wrong).astype(int)
                kinds = Counter(zip(totals.tolist(), sizes.tolist(), strict=True))
                found[error] = Rate(len(wrong), float(wrong.mean()), interval_of_kinds(kinds))
        return found
