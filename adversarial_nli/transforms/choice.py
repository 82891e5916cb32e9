"""The transforms that a user asks for: built-in names, objects, or code that is named."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from adversarial_nli.errors import UsageError
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.user_code import blamed, imported, names_code
from adversarial_nli.schema import Pair
from adversarial_nli.transforms.contrast_set import TAGS
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.protocol import KindTransform, Transform, analyses_of
from adversarial_nli.transforms.registry import FOR_PAIRS, KINDS, TRANSFORMS

Transforms = str | Transform | Kind | Sequence[str | Transform | Kind]


def chosen_transforms(given: Transforms) -> list[Transform]:
    """Each transform once, however it is given."""
    chosen: dict[str, Transform] = {}
    for each in (given if isinstance(given, list | tuple) else [given]) or [""]:
        found = _named(each) if isinstance(each, str) else _checked(each)
        if chosen.setdefault(found.name, found) != found:
            raise UsageError(f"two transforms are called {found.name!r}")
    return list(chosen.values())


def for_documents(given: Transforms | None) -> list[Transform]:
    """By default, every kind of contrast set."""
    chosen = chosen_transforms(KINDS if given is None else given)
    if unfit := [each.name for each in chosen if each.name in FOR_PAIRS]:
        raise UsageError(
            f"documents have no labelled rows for {unfit[0]} to rewrite: "
            f"they take {', '.join(KINDS)}"
        )
    return chosen


def makes_sets(transform: Transform) -> bool:
    return _kind_of(transform) is not None


def own_kinds(chosen: Sequence[Transform]) -> dict[str, dict[str, str]]:
    """The `tests` and the `mistake` of each of the user's own kinds, by its name."""
    kinds = (_kind_of(each) for each in chosen if each.name not in TRANSFORMS)
    return {kind.name: {"tests": kind.tests, "mistake": kind.mistake} for kind in kinds if kind}


def _kind_of(transform: Transform) -> Kind | None:
    """A user's own transform may have a `kind` that is something else."""
    kind = getattr(transform, "kind", None)
    return kind if isinstance(kind, Kind) else None


def _named(name: str) -> Transform:
    if names_code(name):
        return _Imported(name)
    if name not in TRANSFORMS:
        known = ", ".join(TRANSFORMS)
        raise UsageError(f"unknown transform {name!r}; choose from {known}, or give FILE.py:NAME")
    return TRANSFORMS[name]


def _checked(given: Any) -> Transform:
    if isinstance(given, Kind):
        if not (isinstance(given.name, str) and re.fullmatch(r"[\w-]+", given.name)):
            raise UsageError(f"a Kind's name is letters, digits, _ and -, not {given.name!r:.60}")
        if given.name in TRANSFORMS or given.name in TAGS:
            raise UsageError(f"{given.name!r} is a built-in name: give your Kind another")
        return KindTransform(given)
    if isinstance(given, type) or not (hasattr(given, "name") and hasattr(given, "rewrite")):
        raise UsageError(
            f"{given!r:.60} is no transform: pass a Kind, or an object with `name` and `rewrite`"
        )
    return given


@dataclass
class _Imported:
    """A transform given as FILE.py:NAME or MODULE:NAME. Each worker imports it for itself."""

    reference: str

    def __post_init__(self) -> None:
        own = self._transform
        self.name, self.kind = own.name, _kind_of(own)
        self.version = getattr(own, "version", None)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return _Imported, (self.reference,)

    @cached_property
    def _transform(self) -> Transform:
        return _checked(imported(self.reference, UsageError)[0])

    def analyse(self, pairs: Sequence[Pair], tools: Tools) -> Sequence[Any]:
        with blamed(self.reference, UsageError):
            return analyses_of(self._transform, pairs, tools)

    def rewrite(self, pair: Pair, analysis: Any, rng: Random) -> Any:
        with blamed(self.reference, UsageError):
            return self._transform.rewrite(pair, analysis, rng)
