"""Turn scored rows into figures: for the whole set, for each tag, and under shuffled premises."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from adversarial_nli.harness.metrics import (
    Accuracy,
    Confusion,
    FalseAcceptRate,
    Kappa,
    PairAccuracy,
)
from adversarial_nli.harness.results import ConfigResult, Figures, ScoredRow
from adversarial_nli.schema import TWO_WAY, Label
from adversarial_nli.scratch import scratch_database

# A view is the rows that one set of figures covers. A row's outcome is these columns, with spaces
# between. Groups with the same outcomes are alike to every metric, so one stands for them all.
_ALL, _SHUFFLED, _CUT, _TAG = "all", "shuffled", "cut", "tag "
_COLUMNS = ("references", "contrast_references", "predictions", "contrast_predictions")

Groups = Counter[tuple[str, ...]]


def summarise(
    rows: Iterable[ScoredRow],
    labels: tuple[Label, ...],
    *,
    file: str | None,
    digest: str,
    n_dropped: int,
) -> ConfigResult:
    """Every figure for one set of rows, which were scored over `labels`. It reads them once."""
    views = _groups_by_view(rows)
    tags = sorted(view for view in views if view.startswith(_TAG))
    return ConfigResult(
        **vars(_figures(views[_ALL])),
        **_compute(Confusion(), _columns(views[_ALL]), labels=labels),
        file=file,
        digest=digest,
        two_way=labels == TWO_WAY,
        labels=labels,
        slices={view.removeprefix(_TAG): _figures(views[view]) for view in tags},
        shuffled=_figures(views[_SHUFFLED]) if views[_SHUFFLED] else None,
        n_cut=_size(views[_CUT]),
        n_dropped=n_dropped,
    )


def _groups_by_view(rows: Iterable[ScoredRow]) -> dict[str, Groups]:
    views: dict[str, Groups] = defaultdict(Counter)
    with scratch_database("CREATE TABLE seen (view TEXT, group_id TEXT, outcome TEXT)") as database:
        entries = ((view, row.group_id, said) for row in rows for view, said in _outcomes(row))
        database.executemany("INSERT INTO seen VALUES (?, ?, ?)", entries)
        query = "SELECT view, group_concat(outcome) FROM seen GROUP BY view, group_id"
        for view, outcomes in database.execute(query):
            views[view][tuple(sorted(outcomes.split(",")))] += 1
    return views


def _outcomes(row: ScoredRow) -> Iterator[tuple[str, str]]:
    gold = f"{row.label} {row.contrast_label or ''}"
    outcome = f"{gold} {row.prediction} {row.contrast_prediction or ''}"
    for view in (_ALL, *(_TAG + tag for tag in set(row.tags)), *([_CUT] if row.cut else ())):
        yield view, outcome
    if said := row.shuffled_prediction:
        yield _SHUFFLED, f"{gold} {said} {row.shuffled_contrast_prediction or ''}"


def _figures(groups: Groups) -> Figures:
    columns = _columns(groups)
    metrics = (Accuracy(), Kappa(), FalseAcceptRate(), PairAccuracy())
    found = {key: value for metric in metrics for key, value in _compute(metric, columns).items()}
    return Figures(n=_size(groups), n_groups=groups.total(), **found)


def _size(groups: Groups) -> int:
    return sum(len(outcomes) * copies for outcomes, copies in groups.items())


def _columns(groups: Groups) -> dict[str, tuple[Any, ...]]:
    rows = (
        (*outcome.split(" "), str(number), copies)
        for number, (outcomes, copies) in enumerate(groups.items())
        for outcome in outcomes
    )
    return dict(zip((*_COLUMNS, "groups", "copies"), zip(*rows, strict=True), strict=True))


def _compute(metric: Any, columns: dict[str, tuple[Any, ...]], **more: Any) -> dict[str, Any]:
    return metric.compute(
        **{key: list(columns[key]) for key in (*metric.columns, "copies")}, **more
    )
