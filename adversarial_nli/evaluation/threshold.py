"""Judge saved rows again at another threshold, from their probabilities alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from adversarial_nli.evaluation.results import Columns, ConfigResult, ScoredRow, in_columns, in_rows
from adversarial_nli.evaluation.summary import summarise_columns
from adversarial_nli.models.checker import check_threshold, choose
from adversarial_nli.schema import Label, two_way

_ANSWERS = ("", "contrast_", "shuffled_", "shuffled_contrast_")


def rescore(result: ConfigResult, rows: Iterable[ScoredRow], threshold: float) -> ConfigResult:
    """The figures that `run --threshold` would have given for the `rows` behind `result`.

    A run of format 1 saved no probabilities for twins or under shuffled premises, so it gets no
    pair accuracy and no shuffled figures.
    """
    blocks = _judged(result, rows, threshold)
    judged = summarise_columns(
        blocks, result.labels, file=result.file, digest=result.digest, n_dropped=result.n_dropped
    )
    return replace(
        judged, own_kinds=result.own_kinds, rows_digest=result.rows_digest, reading=result.reading
    )


def rows_at(
    result: ConfigResult, rows: Iterable[ScoredRow], threshold: float
) -> Iterator[ScoredRow]:
    """The rows that `rescore` counts: the same ones, with the threshold's predictions."""
    return in_rows(_judged(result, rows, threshold))


def _judged(result: ConfigResult, rows: Iterable[ScoredRow], threshold: float) -> Iterator[Columns]:
    check_threshold(threshold)
    fold = two_way if result.two_way else Label
    for block in in_columns(rows):
        # A prediction without its probabilities cannot be judged again, so its question goes too.
        for prefix, question in ("contrast_", "contrast_label"), ("shuffled_", "shuffled_premise"):
            if any(block[f"{prefix}prediction"]) and not any(block[f"{prefix}probabilities"]):
                block[question] = [None] * len(block["id"])
        for prefix in _ANSWERS:
            saved = block[f"{prefix}probabilities"]
            said: Iterator[Label] = iter(())
            if known := [probabilities for probabilities in saved if probabilities]:
                labels = tuple(known[0])
                table = np.array([[each[label] for label in labels] for each in known])
                said = (fold(labels[column]) for column in choose(table, labels, threshold))
            block[f"{prefix}prediction"] = [next(said) if each else None for each in saved]
        yield block
