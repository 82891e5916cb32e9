"""The metrics, from the outcomes of rows that come in groups. `docs/metrics.md` defines each."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from adversarial_nli.evaluation.intervals import interval_of_kinds
from adversarial_nli.evaluation.results import Figures, Interval
from adversarial_nli.schema import SET_SIZE, Label

# One row. `group` and `set` are hashes, and a row outside any set has 0 for the second. Labels are
# `codes`. `support` is the probability of entailment, or NaN if that is not known.
OUTCOME = np.dtype(
    [
        ("group", "i8"),
        ("set", "i8"),
        *((label, "i1") for label in ("gold", "said", "twin_gold", "twin_said")),
        ("support", "f4"),
    ]
)
_CODES: dict[str | None, int] = {label: code for code, label in enumerate((*Label, None))}
_YES, _NONE = _CODES[Label.ENTAILMENT], _CODES[None]

Outcomes = NDArray[np.void]
Kinds = Counter[tuple[int, int]]  # groups by how many of their members passed, and of how many


def codes(labels: Iterable[str | None]) -> NDArray[np.int8]:
    """Labels as numbers. `None` is a missing twin, or an answer that could not be read."""
    return np.fromiter(map(_CODES.__getitem__, labels), np.int8)


class Tally:
    """All that the figures need of some rows, which may be too many to hold at once."""

    def __init__(self) -> None:
        self._rows: Kinds = Counter()
        self._pairs: Kinds = Counter()
        self._sets: Kinds = Counter()
        self._confusion = np.zeros((len(_CODES), len(_CODES)), np.int64)
        self._supports: tuple[list[NDArray[np.float32]], ...] = ([], [])  # by gold: no, then yes

    def add(self, rows: Outcomes) -> None:
        """Count some rows. All of a group must come in one call."""
        groups, gold, said = rows["group"], rows["gold"], rows["said"]
        right, twinned, in_set = gold == said, rows["twin_gold"] != _NONE, rows["set"] != 0
        self._rows += _kinds(groups, right)
        both = right & (rows["twin_gold"] == rows["twin_said"])
        self._pairs += _kinds(groups[twinned], both[twinned])
        first, passed, sizes = _totals(rows["set"][in_set], right[in_set])
        whole = sizes == SET_SIZE
        self._sets += _kinds(groups[in_set][first][whole], passed[whole] == SET_SIZE)
        np.add.at(self._confusion, (gold, said), 1)
        # An answer that could not be read ranks beyond all others, on the wrong side.
        entailed, unread = gold == _YES, said == _NONE
        self._supports[0].append(np.where(unread, np.inf, rows["support"])[~entailed])
        self._supports[1].append(np.where(unread, -np.inf, rows["support"])[entailed])

    def figures(self) -> Figures:
        n, accuracy, ci95 = _share(self._rows)
        n_pairs, pair_accuracy, pair_ci95 = _share(self._pairs)
        n_sets, set_accuracy, set_ci95 = _share(self._sets)
        assert accuracy is not None and ci95 is not None
        entailed = self._confusion[_YES]
        others = self._confusion.sum(axis=0) - entailed
        return Figures(
            n=n,
            n_groups=self._rows.total(),
            accuracy=accuracy,
            ci95=ci95,
            kappa=_kappa(self._confusion.tolist()),
            n_pairs=n_pairs,
            pair_accuracy=pair_accuracy,
            pair_ci95=pair_ci95,
            false_accept_rate=_ratio(others[_YES] + others[_NONE], others.sum()),
            n_sets=n_sets,
            set_accuracy=set_accuracy,
            set_ci95=set_ci95,
            false_reject_rate=_ratio(entailed.sum() - entailed[_YES], entailed.sum()),
            auroc=_auroc(*map(np.concatenate, self._supports)),
            n_unreadable=int(self._confusion[:, _NONE].sum()),
        )

    def confusion(self, labels: Sequence[str]) -> list[list[int]]:
        """Counts with a row for each gold label and a column for each prediction."""
        return self._confusion[np.ix_(codes(labels), codes(labels))].tolist()


def _totals(keys: NDArray[np.int64], passed: NDArray[np.bool_]) -> tuple[NDArray[np.intp], ...]:
    """For each distinct key: where it first stands, how often it passed, and its count."""
    _, first, number, sizes = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    return first, np.bincount(number[passed], minlength=len(sizes)), sizes


def _kinds(groups: NDArray[np.int64], passed: NDArray[np.bool_]) -> Kinds:
    _, totals, sizes = _totals(groups, passed)
    return Counter(zip(totals.tolist(), sizes.tolist(), strict=True))


def _share(kinds: Kinds) -> tuple[int, float | None, Interval | None]:
    """How many members there are, the share that passed, and that share's interval."""
    total, n = (sum(kind[i] * copies for kind, copies in kinds.items()) for i in (0, 1))
    return (n, total / n, interval_of_kinds(kinds)) if n else (0, None, None)


def _ratio(part: int, whole: int) -> float | None:
    return float(part / whole) if whole else None


def _auroc(others: NDArray[np.float32], entailed: NDArray[np.float32]) -> float | None:
    """The chance that an entailment has more support than another row. A tie counts half."""
    if np.isnan(others).any() or np.isnan(entailed).any():
        return None
    others.sort()
    entailed.sort()
    twice_won = others.searchsorted(entailed).sum() + others.searchsorted(entailed, "right").sum()
    return _ratio(int(twice_won), 2 * len(others) * len(entailed))


def _kappa(matrix: list[list[int]]) -> float | None:
    """Cohen's kappa. None with one gold class, where it would be 0 or 0/0 for any model."""
    gold, said = list(map(sum, matrix)), map(sum, zip(*matrix, strict=True))
    n, chance = sum(gold), sum(a * b for a, b in zip(gold, said, strict=True))
    right = sum(row[i] for i, row in enumerate(matrix))
    return None if n in gold else (n * right - chance) / (n * n - chance)
