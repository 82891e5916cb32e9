"""Rows whose passage a model was trained on, which show nothing about new text."""

from collections.abc import Iterator

from adversarial_nli.evaluation.results import ConfigResult, Results, ScoredRow
from adversarial_nli.evaluation.run_folder import RunFolder

ALL_SEEN = "the model was trained on the passage of every row, so they cannot pass a gate"


def is_all_seen(result: ConfigResult) -> bool:
    return bool(result.n_seen) and result.seen is None


def is_left_out(row: ScoredRow, result: ConfigResult) -> bool:
    """Whether the set's own figures leave this row out."""
    return row.seen and result.seen is not None


def counted_rows(folder: RunFolder, results: Results, name: str) -> Iterator[ScoredRow]:
    """The rows behind a set's own figures."""
    result = results.configs[name]
    return (row for row in folder.iter_rows(results, name) if not is_left_out(row, result))
