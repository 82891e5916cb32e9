"""What a run found: its rows, and the figures made from them. `docs/metrics.md` defines each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import attrgetter
from typing import Any

from adversarial_nli.schema import Label

FORMAT_VERSION = 3
ROWS_AT_ONCE = 8192
SAMPLE_CAUTION = "The sample is small and model-written: use it to try things, not to measure."

Interval = tuple[float, float]
Columns = dict[str, list[Any]]  # a block of rows, with a list for each field of `ScoredRow`


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoredRow:
    """One line of `predictions/<name>.jsonl`.

    An answer that could not be read has no prediction and empty probabilities, and `unreadable`
    or `contrast_unreadable` holds the reply. If the premise was read in windows, the one with the
    most support is `evidence` or `chunk`, by how they were chosen. A row is `seen` if the model was
    trained on its passage.
    """

    id: str
    prediction: Label | None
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
    set_id: str | None = None
    document: str | None = None
    location: str | None = None
    seen: bool = False
    evidence: str | None = None
    chunk: str | None = None
    claim: str | None = None  # of a log's answer, the one that decided the prediction
    unreadable: str | None = None
    contrast_unreadable: str | None = None
    contrast_probabilities: dict[Label, float] | None = None
    shuffled_probabilities: dict[Label, float] | None = None
    shuffled_contrast_probabilities: dict[Label, float] | None = None


def in_columns(rows: Iterable[ScoredRow]) -> Iterator[Columns]:
    remaining, names = iter(rows), ScoredRow.__slots__
    while block := list(islice(remaining, ROWS_AT_ONCE)):
        yield {name: list(map(attrgetter(name), block)) for name in names}


def in_rows(blocks: Iterable[Columns]) -> Iterator[ScoredRow]:
    for block in blocks:
        for values in zip(*block.values(), strict=True):
            yield ScoredRow(**dict(zip(block, values, strict=True)))


@dataclass(frozen=True, kw_only=True)
class Figures:
    """The metrics of some rows. A figure that has no meaning for them is `None`.

    An unreadable answer counts against every figure: as a false accept or a false reject too.
    `shortcuts` holds the set accuracy of each word rule on the same sets. `lead_ci95` is the
    interval of the model's set accuracy less that of the best rule, paired by set.
    """

    n: int
    n_groups: int
    accuracy: float
    ci95: Interval
    kappa: float | None
    n_pairs: int
    pair_accuracy: float | None
    pair_ci95: Interval | None
    false_accept_rate: float | None
    n_sets: int = 0
    set_accuracy: float | None = None
    set_ci95: Interval | None = None
    false_reject_rate: float | None = None
    auroc: float | None = None
    n_unreadable: int = 0
    shortcuts: dict[str, float] | None = None
    lead_ci95: Interval | None = None

    @property
    def best_shortcut(self) -> float | None:
        return max(self.shortcuts.values()) if self.shortcuts else None


@dataclass(frozen=True, kw_only=True)
class ConfigResult(Figures):
    """One configuration or, if `file` says where it came from, one set of the user's own.

    `digest` is a hash of all its columns, and `rows_digest` of its texts and labels alone.
    `confusion` leaves out the unreadable answers.
    `n_seen` rows have a passage that the model was trained on. Their figures are `seen`, and all
    the others leave them out; but if every row is such, those cover them and `seen` is `None`.
    `own_kinds` holds, by name, the `tests` and the `mistake` of each `Kind` of the user's.
    `reading` says how much of the documents was read, and what was left out and why.
    """

    file: str | None
    digest: str
    rows_digest: str | None = None
    two_way: bool
    labels: tuple[Label, ...]
    confusion: list[list[int]]
    slices: dict[str, Figures]
    shuffled: Figures | None
    shuffled_slices: dict[str, Figures] = field(default_factory=dict)
    n_cut: int
    n_chunked: int = 0
    n_dropped: int
    n_seen: int = 0
    seen: Figures | None = None
    own_kinds: dict[str, dict[str, str]] = field(default_factory=dict)
    reading: tuple[str, ...] = ()

    @property
    def n_saved(self) -> int:
        """The lines of its predictions, which hold the seen rows too."""
        return self.n + (self.seen.n if self.seen else 0)


@dataclass(frozen=True, kw_only=True)
class Results:
    """The whole of `results.json`. `request` is a hash of the settings and the sets asked for.

    `sample_seed` made and chose the rows. `checker` holds what only some kinds of model have, such
    as `prompt`, `endpoint`, `requests`, `prompt_tokens` and `completion_tokens`. A function or a
    server has no `precision` or `device` that we know of.
    """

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
    sample_seed: int | None = None
    threshold: float | None = None
    long_premise: str = "cut"
    checker: dict[str, Any] = field(default_factory=dict)
    precision: str | None
    device: str | None
    processes: int
    versions: dict[str, str]
    warnings: list[str]
    configs: dict[str, ConfigResult] = field(default_factory=dict)
