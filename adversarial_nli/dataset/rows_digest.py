"""A hash by which two people can show that they have the same rows."""

import json
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

COLUMNS = ["premise", "hypothesis", "label"]


def rows_digest(batches: Iterable[Mapping[str, Sequence[Any]]], labels: Sequence[str]) -> str:
    """Sixteen hex digits that depend on the rows' texts and labels, and not on their order or ids.

    Each batch has the `COLUMNS`, and its labels are positions in `labels`.
    """
    hashes = sorted(
        sha256(json.dumps([premise, hypothesis, labels[label]]).encode()).digest()
        for batch in batches
        for premise, hypothesis, label in zip(*(batch[name] for name in COLUMNS), strict=True)
    )
    return sha256(b"".join(hashes)).hexdigest()[:16]
