"""Take a file that mixes transforms apart, so that it is judged as separate sets would be."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from adversarial_nli.evaluation.results import ConfigResult, Figures, ScoredRow
from adversarial_nli.schema import CONFIGS
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.registry import TRANSFORMS

REVERSIBLE = "reversible"  # the tag of sets whose claims are both believable without a premise


@dataclass(frozen=True)
class Part:
    """The set called `name`, or its rows with `tag`. `transform` made them, if that is known.

    `tests` and `mistake` are that transform's, as a `Kind` has them.
    """

    name: str
    tag: str | None
    transform: str | None
    figures: Figures
    shuffled: Figures | None
    tests: str
    mistake: str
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


def set_named(place: str, names: Iterable[str]) -> str | None:
    """The set that an address is in. One that was scored as `NAME/TAG` comes before `NAME`."""
    return max((n for n in names if f"{place}/".startswith(f"{n}/")), key=len, default=None)


def transforms_of(row: ScoredRow) -> list[str]:
    """The tags that name a transform: one of ours, or a user's own, whose name ends the id."""
    stem = re.sub(r":\d+$", "", row.id)
    return [tag for tag in row.tags if tag in TRANSFORMS or stem.endswith(f":{tag}")]


def title(name: str, tag: str | None) -> str:
    return name if tag is None else f"the {tag} rows of {name}"


def whole(name: str, result: ConfigResult, transform: str | None = None) -> Part:
    words = _words(transform, result)
    return Part(name, None, transform, result, result.shuffled, *words, result.slices)


def parts(name: str, result: ConfigResult) -> list[Part]:
    """A part for each transform. They leave out any rows that no known transform made."""
    config = name.partition("/")[0]
    if config in (*CONFIGS, *TRANSFORMS) and not result.file:
        return [whole(name, result, config)]
    tags = [tag for tag in {**TRANSFORMS, **result.own_kinds} if tag in result.slices]
    if everywhere := [tag for tag in tags if result.slices[tag].n == result.n]:
        return [whole(name, result, everywhere[0])]
    found = [
        Part(name, t, t, result.slices[t], result.shuffled_slices.get(t), *_words(t, result))
        for t in tags
    ]
    return found or [whole(name, result)]


def _words(transform: str | None, result: ConfigResult) -> tuple[str, str]:
    kind = TRANSFORMS[transform].kind if transform in TRANSFORMS else None
    if kind:
        return kind.tests, kind.mistake
    own = result.own_kinds.get(transform or "", {})
    return own.get("tests", Kind.tests), own.get("mistake", Kind.mistake)
