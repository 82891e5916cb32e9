"""Say in plain sentences what improved and what got worse between two runs."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from adversarial_nli.report.compare import BETTER, WORSE, Change, Comparison, SetComparison
from adversarial_nli.report.parts import title
from adversarial_nli.report.words import counted, listed, percent

MAX_SLICES = 20  # of each set, the largest: among very many, some would fall by chance


def change_headline(comparison: Comparison) -> str:
    """Where the later run, B, stands, with every set named."""
    names = defaultdict(list)
    for name, found in comparison.sets.items():
        names[_standing(name, found)].append(name)
    return f"B is {'; '.join(f'{how} on {listed(own)}' for how, own in names.items())}."


def _standing(name: str, found: SetComparison) -> str:
    if found.is_all_seen:
        return "untested"
    changes = (*found.changes.values(), *found.decisions.values())
    gains = any(change.reading == BETTER for change in changes)
    if any(_losses(name, found)):
        return "mixed" if gains and found.strictest.reading != WORSE else "worse"
    return "better" if gains else "not clearly changed"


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
        if found.is_all_seen:
            unclear.append(f"Seen in training: {_moved(name, main)}.")
        elif main.reading == BETTER:
            gains.append(f"Better: {_moved(name, main)}.")
        else:
            unclear.append(f"No clear change: {_moved(name, main)}.")
        losses += [f"Worse: {loss}." for loss in _losses(name, found)]
    return [
        *(gains or ["Nothing clearly improved."]),
        *(losses or ["Nothing clearly got worse."]),
        *unclear,
    ]


def _losses(name: str, found: SetComparison) -> Iterator[str]:
    for change in found.changes.values():
        if change.reading == WORSE:
            yield _moved(name, change)
    for error, change in found.decisions.items():
        if change.reading == WORSE:
            now, before = percent(1 - change.after), percent(1 - change.before)
            yield f"on {name} it now {error.verb} {now} of the {error.claim}s, up from {before}"
    for tag, part in islice(found.slices.items(), MAX_SLICES):
        if part.strictest.reading == WORSE:
            yield _moved(title(name, tag), part.strictest)


def _moved(where: str, change: Change) -> str:
    verb = {BETTER: "rose", WORSE: "fell"}.get(change.reading, "went")
    how = f"{verb} from {percent(change.before)} to" if change.difference else "stayed at"
    size = counted(change.n, change.unit)
    return f"{change.unit.measure} on {where} {how} {percent(change.after)} ({size})"
