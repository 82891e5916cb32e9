"""What a user can say about their own data, where its names are not the usual ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a user's data. A column left as None is found by its usual names.

    `data_labels` says what the data's labels mean: label names in the order of the integers
    0, 1, 2, or a mapping from the data's own values to label names.
    `subset` picks one configuration of a Hub dataset.
    `detokenise` turns premises tokenised as FEVER's are (`-LRB-`) into plain text.
    """

    premise_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    id_column: str | None = None
    group_column: str | None = None
    data_labels: Sequence[str] | Mapping[str, str] = ()
    subset: str | None = None
    detokenise: bool = False
