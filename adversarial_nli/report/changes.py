"""Say in plain sentences what improved and what got worse between two runs."""

from collections.abc import Iterator
from itertools import islice

from adversarial_nli.report.compare import BETTER, WORSE, Change, Comparison, SetComparison
from adversarial_nli.report.parts import title
from adversarial_nli.report.words import counted, percent

MAX_SLICES = 20  # of each set, the largest: among very many, some would fall by chance


def what_changed(comparison: Comparison) -> list[str]:
    """A sentence for each set, and for each loss that a set's own figure hides.

    A change is called a gain or a loss only if its paired 95% interval leaves out zero. Pass
    each sentence through `words.printable` before printing it.
    """
    gains, losses, unclear = [], [], []
    for name, found in comparison.sets.items():
        main = found.strictest
        if main.reading == WORSE:
            losses.append(f"Worse: {_moved(name, main)}.")
            continue
        if main.reading == BETTER:
            gains.append(f"Better: {_moved(name, main)}.")
        else:
            unclear.append(f"No clear change: {_moved(name, main)}.")
        losses += [f"Worse: {loss}." for loss in _hidden_losses(name, found)]
    return [
        *(gains or ["Nothing clearly improved."]),
        *(losses or ["Nothing clearly got worse."]),
        *unclear,
    ]


def _hidden_losses(name: str, found: SetComparison) -> Iterator[str]:
    for change in found.changes.values():
        if change.reading == WORSE:
            yield _moved(name, change)
    for entailed, verb, follow in (True, "rejects", "follow"), (False, "accepts", "do not follow"):
        if (among := found.among(entailed=entailed)) and among.reading == WORSE:
            now, before = percent(1 - among.after), percent(1 - among.before)
            yield f"on {name} it now {verb} {now} of the rows that {follow}, up from {before}"
    for tag, part in islice(found.slices.items(), MAX_SLICES):
        if part.strictest.reading == WORSE:
            yield _moved(title(name, tag), part.strictest)


def _moved(where: str, change: Change) -> str:
    verb = {BETTER: "rose", WORSE: "fell"}.get(change.reading, "went")
    how = f"{verb} from {percent(change.before)} to" if change.difference else "stayed at"
    size = counted(change.n, change.unit)
    return f"{change.unit.measure} on {where} {how} {percent(change.after)} ({size})"
