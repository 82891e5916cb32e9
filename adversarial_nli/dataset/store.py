"""A built split on disk: its rows, what was skipped, and the counts of both."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from adversarial_nli.generation.repeats import count_repeats
from adversarial_nli.schema import THREE_WAY, Label, Pair, Skipped, features

ROWS = "rows.parquet"
_SKIPPED = "skipped.parquet"
_SUMMARY = "summary.json"


@dataclass(frozen=True)
class SplitSummary:
    """`skips` counts by reason, commonest first.

    `duplicates` are rows that repeat an earlier pair, and `conflicts` are pairs that occur with
    two labels. `missing_evidence` counts the sentences that FEVER's claims cite and the pages lack.
    """

    rows: int
    skips: dict[str, int]
    duplicates: int
    conflicts: int
    missing_evidence: int


def summarise(
    pairs: Sequence[Pair], skipped: Sequence[Skipped] = (), missing_evidence: int = 0
) -> SplitSummary:
    reasons = dict(Counter(row.reason for row in skipped).most_common())
    return SplitSummary(len(pairs), reasons, *count_repeats(pairs), missing_evidence)


def write_split(
    folder: Path,
    outcomes: Iterable[Pair | Skipped],
    missing_evidence: int = 0,
    labels: tuple[Label, ...] = THREE_WAY,
) -> None:
    pairs, skipped = [], []
    for outcome in outcomes:
        if isinstance(outcome, Pair):
            pairs.append(outcome)
        else:
            skipped.append(outcome)
    write_rows(folder / ROWS, pairs, labels)
    pq.write_table(pa.table(_columns(skipped, Skipped._fields)), folder / _SKIPPED)
    summary = summarise(pairs, skipped, missing_evidence)
    (folder / _SUMMARY).write_text(json.dumps(asdict(summary)))


def write_rows(path: Path, pairs: Sequence[Pair], labels: tuple[Label, ...]) -> None:
    schema = features(labels).arrow_schema
    columns = _columns(pairs, schema.names)
    for name in ("label", "contrast_label"):
        columns[name] = [label and labels.index(label) for label in columns[name]]
    pq.write_table(pa.table(columns, schema), path)


def read_summary(folder: Path) -> SplitSummary:
    return SplitSummary(**json.loads((folder / _SUMMARY).read_text()))


def read_skipped(folder: Path) -> Iterator[dict[str, Any]]:
    """The fields of each `Skipped`, with its label as a name."""
    return _records(folder / _SKIPPED)


def read_pairs(path: Path, labels: tuple[Label, ...] = THREE_WAY) -> Iterator[Pair]:
    """The rows of a split's Parquet file."""
    return (Pair.from_row(row, labels) for row in _records(path))


def _columns(records: Sequence[object], names: Iterable[str]) -> dict[str, list[Any]]:
    return {name: [getattr(record, name) for record in records] for name in names}


def _records(path: Path) -> Iterator[dict[str, Any]]:
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches():
            yield from batch.to_pylist()
