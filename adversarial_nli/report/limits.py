"""Hold a run to floors on its accuracies and to limits on its rates of error."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.results import Figures, Results
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report.measures import scores
from adversarial_nli.report.parts import address, set_named, transforms_of
from adversarial_nli.report.rates import Error, ErrorCount
from adversarial_nli.report.rules import unbeaten_rule
from adversarial_nli.report.seen import ALL_SEEN
from adversarial_nli.report.words import printable

Bounds = Mapping[str | None, float]  # by `SET` or `SET/TAG`; under None, for all other sets
_TAGS_LISTED = 30


@dataclass(frozen=True)
class _Target:
    """A set, a transform or a named slice. It has no `figures` if all its rows are seen.

    The first of its `keys` that has a bound gives it its own.
    """

    name: str
    address: str
    keys: tuple[str | None, ...]
    figures: Figures | None
    errors: ErrorCount


def breaches(folder: RunFolder, floors: Bounds, limits: Mapping[Error, Bounds]) -> list[str]:
    """A line for each figure that is out of bounds, and for each bound that tested nothing."""
    results = folder.read_results()
    keys = [key for bounds in (floors, *limits.values()) for key in bounds if key]
    targets: list[_Target] = []
    for name in results.configs:
        named = [key for key in keys if set_named(key, results.configs) == name]
        targets += _targets(folder, results, name, named)
    found = [*_under(floors, targets), *_not_ahead(floors, targets, results)]
    for error, bounds in limits.items():
        found += _over(error, bounds, targets)
    return found


def _targets(
    folder: RunFolder, results: Results, name: str, named: Collection[str]
) -> Iterator[_Target]:
    asked = {key.removeprefix(f"{name}/") for key in named if key.startswith(f"{name}/")}
    counts: dict[str | None, ErrorCount] = defaultdict(ErrorCount)
    transforms, tags = set[str](), set[str]()
    for row in folder.iter_rows(results, name):
        transforms.update(own := transforms_of(row))
        tags.update(row.tags)
        if not row.seen:
            for tag in {None, *own, *asked.intersection(row.tags)}:
                counts[tag].add(row)
    for tag in sorted(asked - tags):
        known = sorted(tags)[:_TAGS_LISTED] + ["..."] * (len(tags) > _TAGS_LISTED)
        has = f"the tags {', '.join(known)}" if known else "no tags"
        raise UsageError(printable(f"the gate names {address(name, tag)!r}, but {name} has {has}"))
    result = results.configs[name]
    yield _Target(name, name, (name, None), result if counts[None].n else None, counts[None])
    for tag in sorted(transforms | asked):
        place, count = address(name, tag), counts[tag]
        inherits = tag in transforms and count.n < counts[None].n
        keys = (place, name, None) if inherits else (place,)
        yield _Target(name, place, keys, result.slices[tag] if count.n else None, count)


def _held(
    bounds: Bounds, targets: Sequence[_Target], *, waiver: float
) -> Iterator[tuple[_Target, str | None]]:
    """Each target that has a bound, with its key. A bound that names it may waive the gate."""
    for target in targets:
        keys = [key for key in target.keys if key in bounds]
        if keys and not (keys[0] and bounds[keys[0]] == waiver):
            yield target, keys[0]


def _under(floors: Bounds, targets: Sequence[_Target]) -> Iterator[str]:
    """Pair and set accuracy count too, or a constant answer could pass."""
    for target, key in _held(floors, targets, waiver=0):
        if target.figures is None:
            yield f"{target.address}: {ALL_SEEN}"
            continue
        for score in scores(target.figures).values():
            if score.value < floors[key]:
                figure = f"{score.unit.measure} {score.value:.4f}"
                yield f"{target.address}: {figure} is under {floors[key]}"


def _not_ahead(floors: Bounds, targets: Sequence[_Target], results: Results) -> Iterator[str]:
    """A floor on any of a file's contrast sets also asks that the model beat the word rules."""
    held = (target for target, _ in _held(floors, targets, waiver=0))
    for name in dict.fromkeys(t.name for t in held if t.figures and t.figures.n_sets):
        result = results.configs[name]
        if floors.get(name) != 0 and (rule := unbeaten_rule(name, result)):
            yield (
                f"{name}: set accuracy {result.set_accuracy:.4f} is not clearly over the "
                f"{rule.value:.4f} of the best word rule, {rule.name}"
            )


def _over(error: Error, limits: Bounds, targets: Sequence[_Target]) -> Iterator[str]:
    untested: dict[str | None, bool] = {}
    for target, key in _held(limits, targets, waiver=1):
        if target.figures is None:
            yield f"{target.address}: {ALL_SEEN}"
            continue
        rate = target.errors.rates().get(error)
        untested[key] = untested.get(key, True) and rate is None
        if rate and rate.value > limits[key]:
            yield f"{target.address}: {error} {rate.value:.4f} are over {limits[key]}"
    for key in filter(untested.get, untested):
        holder = f"{key} has no" if key else "no set that it covers has any"
        yield f"the limit of {limits[key]} on {error} tested nothing: {holder} {error.claim}"
