"""What a run found: its rows, and the figures made from them. `docs/metrics.md` defines each."""

from dataclasses import dataclass, field
from typing import Any

from adversarial_nli.schema import Label

FORMAT_VERSION = 1

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoredRow:
    """One line of `predictions/<name>.jsonl`."""

    id: str
    prediction: Label
    probabilities: dict[Label, float]
    label: Label
    premise: str
    hypothesis: str
    group_id: str
    tags: tuple[str, ...] = ()
    cut: bool = False
    contrast_hypothesis: str | None = None
    contrast_label: Label | None = None
    contrast_prediction: Label | None = None
    shuffled_premise: str | None = None
    shuffled_prediction: Label | None = None
    shuffled_contrast_prediction: Label | None = None


@dataclass(frozen=True, kw_only=True)
class Figures:
    """The metrics of some rows. A figure that has no meaning for them is `None`."""

    n: int
    n_groups: int
    accuracy: float
    ci95: Interval
    kappa: float | None
    n_pairs: int
    pair_accuracy: float | None
    pair_ci95: Interval | None
    false_accept_rate: float | None


@dataclass(frozen=True, kw_only=True)
class ConfigResult(Figures):
    """One configuration or, if `file` says where it came from, one set of the user's own.

    `digest` is a hash of its rows.
    """

    file: str | None
    digest: str
    two_way: bool
    labels: tuple[Label, ...]
    confusion: list[list[int]]
    slices: dict[str, Figures]
    shuffled: Figures | None
    n_cut: int
    n_dropped: int


@dataclass(frozen=True, kw_only=True)
class Results:
    """The whole of `results.json`. `request` is a hash of the settings and the sets asked for."""

    format_version: int = FORMAT_VERSION
    complete: bool
    request: str
    model: str
    revision: str | None
    model_labels: tuple[Label, ...]
    training: dict[str, Any] | None
    source: str
    dataset_version: str | None
    split: str | None
    limit: int | None
    seed: int
    precision: str
    device: str
    processes: int
    versions: dict[str, str]
    warnings: list[str]
    configs: dict[str, ConfigResult] = field(default_factory=dict)
