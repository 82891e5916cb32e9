"""What a transform is, and the one way to apply any of them to a shard of pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random
from typing import Any, Protocol

from adversarial_nli.errors import UsageError
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.hashing import stable_random
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import Kind

# What is kept or dropped whole: a row, a contrast set, or the rows that a user gave one `set_id`.
Unit = Pair | ContrastSet | tuple[Pair, ...]
Outcomes = list[Unit | Skip]  # all that one transform made of one pair; never empty

NOT_AN_ENTAILMENT = Skip("not_an_entailment")


class Transform(Protocol):
    """Rewrites a pair into new pairs. Subclass it, or pass any object with these members.

    If it also has a `version`, its rows are cached under that string, so a killed job resumes.
    """

    name: str

    def analyse(self, pairs: Sequence[Pair], tools: Tools) -> Sequence[Any]:
        """The slow part, done for many pairs at once: one result for each. It is optional."""
        return [None] * len(pairs)

    def rewrite(self, pair: Pair, analysis: Any, rng: Random) -> Pair | Sequence[Pair] | Skip:
        """The new rows, as `dataclasses.replace` makes them of `pair`, or the reason for none.

        Rows that share a `set_id` stand together, and are kept or dropped whole. Ids are set
        afterwards. `rng` is seeded by the row, so workers and order change no draw.
        """


@dataclass
class KindTransform:
    """A kind of contrast set as a `Transform`."""

    kind: Kind

    def __post_init__(self) -> None:
        self.name = self.kind.name

    def analyse(self, pairs: Sequence[Pair], tools: Tools) -> Sequence[Any]:
        from adversarial_nli.transforms.contrast import make_sets  # loads spaCy

        return make_sets(self.kind, pairs, tools)

    def rewrite(self, pair: Pair, analysis: Any, rng: Random) -> Any:
        return analysis


def rows_of(outcome: Unit | Skip) -> Sequence[Pair]:
    """The rows that are written for it."""
    if isinstance(outcome, ContrastSet):
        return outcome.rows()
    if isinstance(outcome, Pair):
        return (outcome,)
    return () if isinstance(outcome, Skip) else outcome


def analyses_of(transform: Transform, pairs: Sequence[Pair], tools: Tools) -> Sequence[Any]:
    return transform.analyse(pairs, tools) if hasattr(transform, "analyse") else [None] * len(pairs)


def apply_transform(
    transform: Transform, pairs: Sequence[Pair], tools: Tools, *, seed: int
) -> list[Outcomes]:
    """What the transform makes of each pair, in order."""
    name = transform.name
    analyses = analyses_of(transform, pairs, tools)
    if len(analyses) != len(pairs):
        raise UsageError(f"{name}.analyse gave {len(analyses)} results for {len(pairs)} pairs")
    return [
        _numbered(transform.rewrite(pair, found, stable_random(seed, name, pair.id)), pair, name)
        for pair, found in zip(pairs, analyses, strict=True)
    ]


def _numbered(made: object, source: Pair, name: str) -> Outcomes:
    if isinstance(made, Skip):
        return [made]
    if not isinstance(made, list | tuple):
        return [_checked(made, f"{source.id}:{name}")]
    if made and all(isinstance(each, ContrastSet) for each in made):
        return list(made)
    rows = (_checked(row, f"{source.id}:{name}:{n}") for n, row in enumerate(made, 1))
    units: Outcomes = []
    for set_id, group in groupby(rows, lambda row: row.set_id):
        own = list(group)
        units += own if set_id is None else [tuple(_in_its_set(row, source, name) for row in own)]
    return units or [Skip("no_rows")]


def _checked(row: object, id_: str) -> Pair:
    if not isinstance(row, Pair):
        raise UsageError(
            f"{id_}: rewrite must return a Pair, a list of them or a Skip: {row!r:.60}"
        )
    try:
        label, twin = Label(row.label), row.contrast_label and Label(row.contrast_label)
    except ValueError as error:
        raise UsageError(f"{id_}: {error}; choose from {', '.join(Label)}") from None
    return replace(row, id=id_, label=label, contrast_label=twin, tags=tuple(row.tags))


def _in_its_set(row: Pair, source: Pair, name: str) -> Pair:
    tags = tuple(dict.fromkeys((name, *row.tags)))
    return replace(row, set_id=f"{source.id}:{name}:{row.set_id}", tags=tags)
