"""Turn scored rows into figures: for the whole set, for each tag, and under shuffled premises."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from adversarial_nli.harness.metrics import (
    Accuracy,
    Confusion,
    FalseAcceptRate,
    Kappa,
    PairAccuracy,
)
from adversarial_nli.harness.results import ConfigResult, Figures, ScoredRow
from adversarial_nli.schema import TWO_WAY, Label


def summarise(
    rows: Sequence[ScoredRow],
    labels: tuple[Label, ...],
    *,
    file: str | None,
    digest: str,
    n_dropped: int,
) -> ConfigResult:
    """Every figure for one set of rows, which were scored over `labels`."""
    by_tag = defaultdict(list)
    for row in rows:
        for tag in set(row.tags):
            by_tag[tag].append(row)
    shuffled = [
        replace(
            row,
            prediction=row.shuffled_prediction,
            contrast_prediction=row.shuffled_contrast_prediction,
        )
        for row in rows
        if row.shuffled_prediction
    ]
    return ConfigResult(
        **vars(_figures(rows)),
        **Confusion().compute(**_answers(rows), labels=labels),
        file=file,
        digest=digest,
        two_way=labels == TWO_WAY,
        labels=labels,
        slices={tag: _figures(by_tag[tag]) for tag in sorted(by_tag)},
        shuffled=_figures(shuffled) if shuffled else None,
        n_cut=sum(row.cut for row in rows),
        n_dropped=n_dropped,
    )


def _figures(rows: Sequence[ScoredRow]) -> Figures:
    answers, groups = _answers(rows), [row.group_id for row in rows]
    return Figures(
        n=len(rows),
        n_groups=len(set(groups)),
        **Accuracy().compute(**answers, groups=groups),
        **Kappa().compute(**answers),
        **FalseAcceptRate().compute(**answers),
        **PairAccuracy().compute(
            **answers,
            groups=groups,
            contrast_predictions=[row.contrast_prediction or "" for row in rows],
            contrast_references=[row.contrast_label or "" for row in rows],
        ),
    )


def _answers(rows: Sequence[ScoredRow]) -> dict[str, list[Label]]:
    return {
        "predictions": [row.prediction for row in rows],
        "references": [row.label for row in rows],
    }
