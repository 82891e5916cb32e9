"""The threshold that best parts the supports of supported rows from those of the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adversarial_nli.evaluation.judge import DECIMALS

_LEAST = 10.0**-DECIMALS  # the smallest difference between supports
_STEPS = 512  # at which the smoothed rates are compared


class Choice(NamedTuple):
    """A threshold, and the rates of error that it gave on the rows that chose it."""

    threshold: float
    false_accepts: float
    false_rejects: float


def choose_threshold(
    supported: Sequence[float], others: Sequence[float], max_false_accepts: float | None = None
) -> Choice:
    """For the fewest false rejects within `max_false_accepts`, or as near to that as can be.

    The default limit is the rate at the best balanced accuracy. The threshold lies midway between
    two supports, so that rounding moves no row across it.
    """
    yes, no = np.sort(supported), np.sort(others)
    edges = np.unique([0, *yes, *no, 1])
    middles = ((edges[:-1] + edges[1:]) / 2).round(DECIMALS + 1)
    accepts = (len(no) - no.searchsorted(middles)) / len(no)
    rejects = yes.searchsorted(middles) / len(yes)
    if max_false_accepts is None:
        max_false_accepts = float(np.mean(no >= _smoothed_best(yes, no)))
    best = np.lexsort([accepts, rejects, accepts.clip(min=max_false_accepts)])[0]
    return Choice(*(float(values[best]) for values in (middles, accepts, rejects)))


def _smoothed_best(supported: NDArray[np.float64], others: NDArray[np.float64]) -> float:
    """Where balanced accuracy peaks, once each row's log-odds are blurred (Fluss et al. 2005).

    The curve is often flat, so its exact peak is set by a few rows and does worse on new ones.
    """
    clipped = (rows.clip(_LEAST, 1 - _LEAST) for rows in (supported, others))
    yes, no = (np.log(rows / (1 - rows)) for rows in clipped)
    odds = np.concatenate([yes, no])
    # The normal rule for a bandwidth. A kernel of tanh has nearly this deviation.
    width = max(1.06 * odds.std() * len(odds) ** -0.2, _LEAST)
    steps = np.linspace(odds.min(), odds.max(), _STEPS)
    gains = [np.tanh((yes - at) / width).mean() - np.tanh((no - at) / width).mean() for at in steps]
    return float(1 / (1 + np.exp(-steps[np.argmax(gains)])))
