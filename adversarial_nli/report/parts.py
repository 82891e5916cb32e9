"""Take a file that mixes transforms apart, so that it is judged as separate sets would be."""

import re
from dataclasses import dataclass, field

from adversarial_nli.evaluation.results import ConfigResult, Figures, ScoredRow
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.registry import ALL_CONFIGS, TRANSFORMS


@dataclass(frozen=True)
class Part:
    """The set called `name`, or its rows with `tag`. `transform` made them, if that is known.

    `tests` is what that transform's contrast sets test.
    """

    name: str
    tag: str | None
    transform: str | None
    figures: Figures
    shuffled: Figures | None
    tests: str
    slices: dict[str, Figures] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return title(self.name, self.tag)

    @property
    def address(self) -> str:
        return address(self.name, self.tag)


def address(name: str, tag: str | None) -> str:
    """How the gate's flags name a set or a slice."""
    return name if tag is None else f"{name}/{tag}"


def transforms_of(row: ScoredRow) -> list[str]:
    """The tags that name a transform: one of ours, or a user's own, whose name ends the id."""
    stem = re.sub(r":\d+$", "", row.id)
    return [tag for tag in row.tags if tag in TRANSFORMS or stem.endswith(f":{tag}")]


def title(name: str, tag: str | None) -> str:
    return name if tag is None else f"the {tag} rows of {name}"


def whole(name: str, result: ConfigResult, transform: str | None = None) -> Part:
    return Part(
        name, None, transform, result, result.shuffled, _tests(transform, result), result.slices
    )


def parts(name: str, result: ConfigResult) -> list[Part]:
    """A part for each transform. They leave out any rows that no known transform made."""
    if name in ALL_CONFIGS and not result.file:
        return [whole(name, result, name)]
    tags = [tag for tag in (*TRANSFORMS, *result.own_kinds) if tag in result.slices]
    if everywhere := [tag for tag in tags if result.slices[tag].n == result.n]:
        return [whole(name, result, everywhere[0])]
    found = [
        Part(name, t, t, result.slices[t], result.shuffled_slices.get(t), _tests(t, result))
        for t in tags
    ]
    return found or [whole(name, result)]


def _tests(transform: str | None, result: ConfigResult) -> str:
    kind = TRANSFORMS[transform].kind if transform in TRANSFORMS else None
    return kind.tests if kind else result.own_kinds.get(transform or "", Kind.tests)
