"""Find the runs that differ only in their seeds, and name each such group."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import isclose

from adversarial_nli.evaluation.results import Results

# The parts of a training record that a seed changes, or that change nothing.
_OUTCOMES = {"seed", "fingerprint", "updates", "kept_updates", "validations", "warnings"}
_DATA = ("train_on", "validate_on", "distil_on")
_SAME_SIZE = 0.05  # generated training sets vary this little with the seed
_CHECKER_SETTINGS = ("kind", "layout", "prompt", "endpoint")


@dataclass(frozen=True)
class Group:
    """One run or its repeats, by folder. No other group of the table has its `label`."""

    label: str
    runs: dict[str, Results]


def grouped(runs: Iterable[tuple[str, Results]]) -> list[Group]:
    """In the order given. A run whose seeds a group already has is no repeat, and stands apart."""
    groups: list[Group] = []
    for path, results in dict(runs).items():
        for group in groups:
            if all(_is_repeat(results, other) for other in group.runs.values()):
                group.runs[path] = results
                break
        else:
            groups.append(Group(_label(results), {path: results}))
    uses = Counter(group.label for group in groups)
    return [
        replace(group, label=next(iter(group.runs))) if uses[group.label] > 1 else group
        for group in groups
    ]


def _label(results: Results) -> str:
    label, training = results.model, results.training or {}
    if "base_model" in training:
        label = f"{training['base_model']}, trained"
    return label if (given := _given_threshold(results)) is None else f"{label} at {given}"


def _given_threshold(results: Results) -> float | None:
    """One that was saved with a taught model is an outcome of its seed, and no setting."""
    return None if results.checker.get("saved_threshold") else results.threshold


def _is_repeat(a: Results, b: Results) -> bool:
    if (a.seed, a.sample_seed) == (b.seed, b.sample_seed) or _settings(a) != _settings(b):
        return False
    same_rows = all(result.digest == b.configs[name].digest for name, result in a.configs.items())
    same_sizes = all(
        isclose(x, y, rel_tol=_SAME_SIZE) for x, y in zip_longest(_sizes(a), _sizes(b), fillvalue=0)
    )
    return same_sizes and (same_rows or a.sample_seed != b.sample_seed)


def _settings(results: Results) -> list[object]:
    """A trained model is known by how it was trained, since its folder and weights are its own."""
    training = results.training or {}
    model = {key: training[key] for key in training.keys() - _OUTCOMES - {*_DATA, "processes"}}
    return [
        model or (results.model, results.revision),
        [[data["name"] for data in training.get(key, ())] for key in _DATA],
        [results.checker.get(key) for key in _CHECKER_SETTINGS],
        (results.model_labels, _given_threshold(results), results.long_premise, results.precision),
        (results.source, results.dataset_version, results.split, results.limit),
        {name: (result.file, result.two_way) for name, result in results.configs.items()},
    ]


def _sizes(results: Results) -> Iterable[int]:
    """Rows held out of a user's set count with it, since the seed decides how many they are."""
    sizes: Counter[tuple[str, str]] = Counter()
    for key in _DATA:
        for data in (results.training or {}).get(key, ()):
            sizes[data["name"], data.get("file") or key] += data["rows"]
    return sizes.values()
