"""The pair, its labels, and the reason a pair gave no new row."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from datasets import Features

CONFIGS = ("snli", "passive", "passive_rev", "fever", "person_rev", "birthday")
SPLITS = ("train", "validation", "test")
DEFAULT_SEED = 42


class Label(StrEnum):
    """A label by name. `NOT_ENTAILMENT` occurs only in two-way models and users' two-way data."""

    ENTAILMENT = "entailment"
    NEUTRAL = "neutral"
    CONTRADICTION = "contradiction"
    NOT_ENTAILMENT = "not_entailment"


THREE_WAY = (Label.ENTAILMENT, Label.NEUTRAL, Label.CONTRADICTION)
TWO_WAY = (Label.ENTAILMENT, Label.NOT_ENTAILMENT)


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

    def to_row(self) -> dict[str, Any]:
        """The columns as plain values, with labels as names."""
        return {
            "id": self.id,
            "source_id": self.source_id,
            "group_id": self.group_id,
            "premise": self.premise,
            "hypothesis": self.hypothesis,
            "label": self.label.value,
            "contrast_hypothesis": self.contrast_hypothesis,
            "contrast_label": self.contrast_label and self.contrast_label.value,
            "tags": list(self.tags),
        }


@dataclass(frozen=True, slots=True)
class Skip:
    """Why a pair gave no row: a short snake_case reason, fit to be counted."""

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
    )
