"""What every threshold would give on one set's rows, from their saved probabilities.

A row is right over one range of thresholds: an entailment up to its support, and any other row
above its support. A pair or a contrast set is right where the ranges of its rows overlap.
"""

import math
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.report.measures import Unit
from adversarial_nli.schema import TWO_WAY, Label

LIMITS = (1, 5, 10)  # on false accepts, in percent
_YES, _NO = TWO_WAY
_STEPS = 200
_MAX_DECADES = 6  # probabilities are saved with six decimals

Range = tuple[float, float]  # right at any threshold above the first and up to the second
Floats = NDArray[np.float64]


class Point(NamedTuple):
    """A threshold, the share of units that are right at it, and the two rates of error."""

    threshold: float
    score: float
    false_accepts: float
    false_rejects: float


@dataclass(frozen=True)
class Tradeoff:
    """`curve` is evenly spaced in log-odds, `decades` powers of ten to each side of one half.

    If the rows have one gold class, as the reversals do, their twins stand for the other.
    `within` has, for each of `LIMITS`, the point with the fewest false rejects, or None if too many
    of the `n_unsupported` claims are accepted at every threshold.
    """

    unit: Unit
    best: Point
    curve: list[Point]
    decades: int
    uses_twins: bool
    within: dict[int, Point | None]
    n_unsupported: int

    def place(self, threshold: float) -> float:
        """Where a threshold lies along the curve, from 0 to 1."""
        edge = 10.0**-self.decades
        inside = min(max(threshold, edge), 1 - edge)
        return 0.5 + math.log(inside / (1 - inside)) / math.log((1 - edge) / edge) / 2


class Sweep:
    """Takes a set's rows, and its whole contrast sets, and keeps a few numbers of each."""

    def __init__(self, unit: Unit) -> None:
        self._unit, self._by_row, self._by_pair = unit, unit is Unit.ROW, unit is Unit.PAIR
        self._ranges = array("d")
        self._supports = {(twin, yes): array("d") for twin in (0, 1) for yes in (False, True)}

    def add_row(self, row: ScoredRow) -> None:
        gold, twin, twin_odds = row.label, row.contrast_label, row.contrast_probabilities or {}
        self._supports[0, gold == _YES].append(_support(gold, row.probabilities))
        if self._by_row:
            self._ranges.extend(_range(gold, row.probabilities))
        if twin and (twin_odds or not row.contrast_prediction):  # format 1 saved no odds for twins
            self._supports[1, twin == _YES].append(_support(twin, twin_odds))
            if self._by_pair:
                self._add_overlap([_range(gold, row.probabilities), _range(twin, twin_odds)])

    def add_set(self, rows: Sequence[ScoredRow]) -> None:
        self._add_overlap([_range(row.label, row.probabilities) for row in rows])

    def tradeoff(self) -> Tradeoff | None:
        """None if there is nothing to trade: one gold class, or answers that are only yes or no."""
        own = [self._supports[0, yes] for yes in (False, True)]
        others, entailed = (np.sort(own[yes] or self._supports[1, yes]) for yes in (False, True))
        graded = np.concatenate([s[(s > 0) & (s < 1)] for s in (others, entailed)])
        if not (len(others) and len(entailed) and len(graded) and self._ranges):
            return None
        ranges = np.array(self._ranges).reshape(-1, 2)
        lows, highs = np.sort(ranges[ranges[:, 0] < ranges[:, 1]].T)

        def right(thresholds: ArrayLike) -> NDArray[np.intp]:
            return np.asarray(lows.searchsorted(thresholds) - highs.searchsorted(thresholds))

        def points(thresholds: Floats) -> list[Point]:
            accepted = 1 - others.searchsorted(thresholds) / len(others)
            rejected = entailed.searchsorted(thresholds) / len(entailed)
            columns = np.array([thresholds, right(thresholds) / len(ranges), accepted, rejected])
            return [Point(*values) for values in columns.T.tolist()]

        candidates = np.append(highs, 0.5)  # the count falls only just past the top of a range
        counts = right(candidates)
        top = float(min(candidates[counts == counts.max()], key=lambda x: abs(x - 0.5)))
        best = _shortened(top, lambda x: bool(x and right(x) == counts.max()))
        extreme = np.quantile(np.minimum(graded, 1 - graded), 0.02)
        decades = min(max(2, math.ceil(-math.log10(extreme))), _MAX_DECADES)
        log_odds = np.linspace(-1, 1, _STEPS + 1) * math.log(10**decades - 1)
        curve = points(np.sort(np.append(1 / (1 + np.exp(-log_odds)), best)))
        at_best, within = points(np.array([best]))[0], dict[int, Point | None]()
        for limit in LIMITS:
            threshold = _threshold_within(limit, others, entailed)
            within[limit] = None if threshold is None else points(np.array([threshold]))[0]
        return Tradeoff(self._unit, at_best, curve, decades, not all(own), within, len(others))

    def _add_overlap(self, ranges: list[Range]) -> None:
        lows, highs = zip(*ranges, strict=True)
        self._ranges.extend((max(lows), min(highs)))


def _threshold_within(limit: int, others: Floats, entailed: Floats) -> float | None:
    """Just over the support of the first unsupported claim too many. Both arrays are sorted."""
    refused = others[-1 - len(others) * limit // 100]
    if refused >= 1:
        return None
    return _shortened(float(entailed[entailed > refused].min(initial=1)), lambda x: x > refused)


def _shortened(threshold: float, is_as_good: Callable[[float], bool]) -> float:
    """Of the thresholds that give the same, one that is short to type."""
    lower = (math.floor(threshold * 10**n) / 10**n for n in range(1, _MAX_DECADES + 1))
    return next((x for x in lower if x <= threshold and is_as_good(x)), threshold)


def _support(gold: Label, probabilities: Mapping[Label, float]) -> float:
    """An answer that could not be read is wrong at every threshold."""
    return probabilities.get(_YES, -math.inf if gold == _YES else math.inf)


def _range(gold: Label, probabilities: Mapping[Label, float]) -> Range:
    support = _support(gold, probabilities)
    if gold == _YES:
        return -math.inf, support
    if gold != _NO and probabilities:
        others = (label for label in probabilities if label != _YES)
        if max(others, key=probabilities.__getitem__) != gold:  # rejected, but as the wrong thing
            return math.inf, 1
    return support, 1
