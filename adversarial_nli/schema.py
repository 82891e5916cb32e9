"""The pair, its labels, and the reason a pair gave no new row."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from datasets import Features

CONFIGS = ("snli", "passive", "passive_rev", "fever", "person_rev", "birthday")  # the paper's
PROSE_CONFIG = "prose"  # the configuration whose rows are in the package
DOCUMENTS = "documents"  # the name of the sets that are made from a user's documents
CLAIMS = "claims"  # a log's rows have this column too: what is judged in place of the answer
SET_SIZE = 4  # rows: two premises by two hypotheses
SPLITS = ("train", "validation", "test")
DEFAULT_SEED = 42


class Label(StrEnum):
    """A label by name. `NOT_ENTAILMENT` is for contrast sets, two-way models and two-way data."""

    ENTAILMENT = "entailment"
    NEUTRAL = "neutral"
    CONTRADICTION = "contradiction"
    NOT_ENTAILMENT = "not_entailment"


THREE_WAY = (Label.ENTAILMENT, Label.NEUTRAL, Label.CONTRADICTION)
TWO_WAY = (Label.ENTAILMENT, Label.NOT_ENTAILMENT)


def two_way(label: Label) -> Label:
    """The label when only entailment is told from the rest."""
    return label if label == Label.ENTAILMENT else Label.NOT_ENTAILMENT


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """One row of any configuration. `dataset_card.md` defines the columns."""

    id: str
    source_id: str
    group_id: str
    premise: str
    hypothesis: str
    label: Label
    contrast_hypothesis: str | None = None
    contrast_label: Label | None = None
    tags: tuple[str, ...] = ()
    set_id: str | None = None

    def to_row(self) -> dict[str, Any]:
        """The columns as plain values, with labels as names."""
        row = {name: getattr(self, name) for name in self.__slots__}
        twin = self.contrast_label and self.contrast_label.value
        return row | {"label": self.label.value, "contrast_label": twin, "tags": list(self.tags)}

    @classmethod
    def from_row(cls, row: Mapping[str, Any], labels: tuple[Label, ...] = THREE_WAY) -> Pair:
        """The pair of a row whose labels are names, or positions in `labels`."""
        label, twin = (
            labels[value] if isinstance(value, int) else value and Label(value)
            for value in (row["label"], row["contrast_label"])
        )
        return cls(**{**row, "label": label, "contrast_label": twin, "tags": tuple(row["tags"])})

    def two_way(self) -> Pair:
        twin = self.contrast_label and two_way(self.contrast_label)
        return replace(self, label=two_way(self.label), contrast_label=twin)


@dataclass(frozen=True, slots=True)
class Skip:
    """Why a pair gave no row: a short snake_case reason, fit to be counted."""

    reason: str


class Skipped(NamedTuple):
    """What was passed over, and why. A claim that was never paired has no premise."""

    id: str
    premise: str | None
    hypothesis: str
    label: Label | None
    reason: str


def features(labels: tuple[Label, ...] = THREE_WAY) -> Features:
    """The typed columns of a configuration."""
    from datasets import ClassLabel, Features, List, Value

    names = [label.value for label in labels]
    return Features(
        id=Value("string"),
        source_id=Value("string"),
        group_id=Value("string"),
        premise=Value("string"),
        hypothesis=Value("string"),
        label=ClassLabel(names=names),
        contrast_hypothesis=Value("string"),
        contrast_label=ClassLabel(names=names),
        tags=List(Value("string")),
        set_id=Value("string"),
    )
