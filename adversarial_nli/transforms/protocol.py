"""What a transform is, and the one way to apply any of them to a shard of pairs."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, Protocol

from adversarial_nli.errors import UsageError
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.hashing import stable_random
from adversarial_nli.schema import Label, Pair, Skip

Outcomes = list[Pair | Skip]  # all that one transform made of one pair; never empty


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


def apply_transform(
    transform: Transform, pairs: Sequence[Pair], tools: Tools, *, seed: int
) -> list[Outcomes]:
    """What the transform makes of each pair, in order."""
    name = transform.name
    analyses = getattr(transform, "analyse", lambda *_: [None] * len(pairs))(pairs, tools)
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
    rows = (_checked(row, f"{source.id}:{name}:{n}") for n, row in enumerate(made, 1))
    return [_in_its_set(row, source, name) for row in rows] or [Skip("no_rows")]


def _checked(row: object, id_: str) -> Pair:
    if not isinstance(row, Pair):
        raise UsageError(
            f"{id_}: rewrite must return a Pair, a list of them or a Skip: {row!r:.60}"
        )
    try:
        label, twin = Label(row.label), row.contrast_label and Label(row.contrast_label)
    except ValueError as error:
        raise UsageError(f"{id_}: {error}; choose from {', '.join(Label)}") from None
    return replace(row, id=id_, label=label, contrast_label=twin)


def _in_its_set(row: Pair, source: Pair, name: str) -> Pair:
    if row.set_id is None:
        return row
    tags = tuple(dict.fromkeys((name, *row.tags)))
    return replace(row, set_id=f"{source.id}:{name}:{row.set_id}", tags=tags)
