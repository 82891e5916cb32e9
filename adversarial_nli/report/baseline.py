"""Hold a run to an earlier one. A comparison that could not have failed is no pass."""

from collections.abc import Iterator
from dataclasses import replace

from adversarial_nli.report.compare import BETTER, WORSE, Change, Comparison, SetComparison
from adversarial_nli.report.parts import address, transforms_of
from adversarial_nli.report.rates import Error, beats_chance, error_rates
from adversarial_nli.report.seen import ALL_SEEN
from adversarial_nli.report.words import counted

LEAST_SHARED = 0.75  # of the baseline's rows
LARGE_FALL = 0.25  # fails even if the rows are too few to make it clear
_COVERED = {"row": set(Error), "unsupported claim": {Error.ACCEPTS}, "true claim": {Error.REJECTS}}


def regressions(comparison: Comparison) -> Iterator[str]:
    """On whole sets and on the transforms of a mixed file. Other slices would fall by chance."""
    baseline, candidate = comparison.runs
    sets, since = candidate.read_results().configs, str(baseline.path)
    for name, found in comparison.earlier_sets.items():
        if name not in sets:
            yield f"{name}: {since} scored this set, and {candidate.path} did not"
        elif found.is_all_seen:
            yield f"{name}: {ALL_SEEN}"
        elif gap := _gap(found, since):
            yield f"{name}: {gap}"
        else:
            causes = list(_falls(found, since))
            if not (causes or _could_fall(found)):
                causes = [_too_few(found)]
            yield from (f"{name}: {cause}" for cause in causes)
            for tag, part in _by_transform(found).items():
                causes = [gap] if (gap := _gap(part, since)) else list(_falls(part, since))
                yield from (f"{address(name, tag)}: {cause}" for cause in causes)


def _by_transform(found: SetComparison) -> dict[str, SetComparison]:
    """By the baseline's tags, so that a run cannot pass by dropping them."""
    rows = found.earlier_rows
    tags = sorted({tag for row in rows for tag in transforms_of(row)})
    parts = {tag: found.tagged(tag) for tag in tags}
    return {tag: part for tag, part in parts.items() if len(part.earlier_rows) < len(rows)}


def _gap(found: SetComparison, since: str) -> str | None:
    """Why the shared rows cannot speak for the baseline's, if they cannot."""
    if not (found.shared or found.missing):
        return ALL_SEEN
    # Each kind counts apart: with no unsupported claims, false accepts could not rise.
    for noun, errors in _COVERED.items():
        shared = sum(Error.possible_on(row.label) in errors for row, _ in found.shared)
        wanted = shared + sum(Error.possible_on(row.label) in errors for row in found.missing)
        if shared < LEAST_SHARED * wanted:
            return (
                f"only {shared:,} of the {counted(wanted, noun)} of {since} were scored again, and "
                f"a comparison needs {LEAST_SHARED:.0%}: score the same rows, or make a new "
                "baseline"
            )
    return None


def _falls(found: SetComparison, since: str) -> Iterator[str]:
    for change in found.changes.values():
        if _fell(change):
            fall = f"fell from {change.before:.4f} to {change.after:.4f}"
            yield f"{change.unit.measure} {fall} since {since}"
    for error, change in found.decisions.items():
        is_constant = change.after == 0 < change.before
        if is_constant or (_fell(change) and not _is_traded(found, error)):
            rise = f"rose from {1 - change.before:.4f} to {1 - change.after:.4f}"
            yield f"{error} {rise} since {since}"


def _fell(change: Change) -> bool:
    return change.reading == WORSE or change.broken - change.fixed >= LARGE_FALL * change.n


def _is_traded(found: SetComparison, error: Error) -> bool:
    """Whether more of `error` bought clearly less of the other, at no cost in accuracy.

    On unbalanced rows a nearly constant answer does that too, so the run must also beat chance.
    """
    other = found.decisions.get(error.other)
    if not other or other.reading != BETTER or found.accuracy.difference < 0:
        return False
    return beats_chance(error_rates(later for _, later in found.shared))


def _could_fall(found: SetComparison) -> bool:
    """Whether a run that got every row wrong would be clearly worse."""
    return any(
        replace(change, outcomes=[each._replace(after=False) for each in change.outcomes]).reading
        == WORSE
        for change in (*found.changes.values(), *found.decisions.values())
    )


def _too_few(found: SetComparison) -> str:
    outcomes = found.accuracy.outcomes
    groups = counted(len({outcome.group for outcome in outcomes if outcome.before}), "group")
    return (
        f"no fall could have been clear, since the baseline is right in only {groups} of the "
        f"{counted(len(outcomes), 'shared row')}: score more passages in both runs"
    )
