"""A 95% interval for a mean over rows that come in groups."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

import numpy as np

DRAWS = 20_000


def interval(
    values: Iterable[int], groups: Iterable[Hashable], *, bounds: tuple[int, int] = (0, 1)
) -> tuple[float, float]:
    members = defaultdict(list)
    for value, group in zip(values, groups, strict=True):
        members[group].append(value)
    return interval_of_kinds(Counter((sum(rows), len(rows)) for rows in members.values()), bounds)


def interval_of_kinds(
    kinds: Counter[tuple[int, int]], bounds: tuple[int, int] = (0, 1)
) -> tuple[float, float]:
    """Resample whole groups, by giving each a random weight (Rubin's Bayesian bootstrap).

    Each end is found with one more group of average size whose rows all take that end of `bounds`.
    So a few rows that all agree give a wide interval, not a point; and for rows that are right or
    wrong and each alone in its group, this is Clopper and Pearson's exact interval.

    `kinds` counts the groups of each total and size, whose weights sum to one gamma draw.
    """
    totals, sizes, counts = np.array([(*kind, count) for kind, count in sorted(kinds.items())]).T
    random = np.random.default_rng(0)
    weights = random.standard_gamma(counts, size=(DRAWS, len(counts)))
    # The extra group's weight is exponential too; taking its quantiles saves sampling noise.
    extra = -np.log((np.arange(DRAWS) + 0.5) / DRAWS) * np.average(sizes, weights=counts)
    total, size = weights @ totals, weights @ sizes + extra
    low = np.quantile((total + bounds[0] * extra) / size, 0.025)
    high = np.quantile((total + bounds[1] * extra) / size, 0.975)
    return float(low), float(high)
