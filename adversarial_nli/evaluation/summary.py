"""Turn scored rows into figures: for the whole set, for each tag, and under shuffled premises."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from adversarial_nli.evaluation.metrics import Groups, Outcome, confusion, figures
from adversarial_nli.evaluation.results import ConfigResult, ScoredRow
from adversarial_nli.runtime.scratch import scratch_database
from adversarial_nli.schema import TWO_WAY, Label

# A view is the rows that one set of figures covers.
_ALL, _SHUFFLED, _CUT, _TAG = "all", "shuffled", "cut", "tag "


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
        **vars(figures(views[_ALL])),
        confusion=confusion(views[_ALL], labels),
        file=file,
        digest=digest,
        two_way=labels == TWO_WAY,
        labels=labels,
        slices={view.removeprefix(_TAG): figures(views[view]) for view in tags},
        shuffled=figures(views[_SHUFFLED]) if views[_SHUFFLED] else None,
        n_cut=sum(len(group) * copies for group, copies in views[_CUT].items()),
        n_dropped=n_dropped,
    )


def _groups_by_view(rows: Iterable[ScoredRow]) -> dict[str, Groups]:
    views: dict[str, Groups] = defaultdict(Counter)
    with scratch_database("CREATE TABLE seen (view TEXT, group_id TEXT, outcome TEXT)") as database:
        entries = ((view, row.group_id, said) for row in rows for view, said in _outcomes(row))
        database.executemany("INSERT INTO seen VALUES (?, ?, ?)", entries)
        query = "SELECT view, group_concat(outcome) FROM seen GROUP BY view, group_id"
        for view, outcomes in database.execute(query):
            views[view][tuple(Outcome(*o.split(" ")) for o in sorted(outcomes.split(",")))] += 1
    return views


def _outcomes(row: ScoredRow) -> Iterator[tuple[str, str]]:
    twin = row.contrast_label or ""
    outcome = f"{row.label} {row.prediction} {twin} {row.contrast_prediction or ''}"
    for view in (_ALL, *(_TAG + tag for tag in set(row.tags)), *([_CUT] if row.cut else ())):
        yield view, outcome
    if said := row.shuffled_prediction:
        yield _SHUFFLED, f"{row.label} {said} {twin} {row.shuffled_contrast_prediction or ''}"
