"""The record of a pair or claim that gave no row."""

from typing import NamedTuple

from adversarial_nli.schema import Label


class Skipped(NamedTuple):
    """What was passed over, and why. A claim that was never paired has no premise."""

    id: str
    premise: str | None
    hypothesis: str
    label: Label | None
    reason: str
