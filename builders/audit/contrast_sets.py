"""Contrast sets as items of an audit: two premises and two hypotheses, in a random order."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from random import Random

from items import DECOYS_OF_A_KIND, ROWS, SETS_OF_A_KIND, Item, digest, with_wrong_agreement

from adversarial_nli.schema import Pair
from adversarial_nli.transforms.registry import KINDS


def set_items(rows: list[Pair], rng: Random, *, by_kind: bool = False) -> Iterator[Item]:
    """A sample of the sets, and decoys made from others where there are any to spare."""
    sets = whole_sets(rows)
    rng.shuffle(sets)
    sample = sets[:ROWS]
    if by_kind:
        kinds = ([each for each in sets if each[0].tags[0] == kind] for kind in KINDS)
        sample = [each for own in kinds for each in own[:SETS_OF_A_KIND]]
    yield from (_item(each, "", rng) for each in sample)
    unused = iter([*(each for each in sets if each not in sample), *sample])
    for fault in (wrong_grammar, wrong_label):
        for each in islice(filter(None, map(fault, unused)), DECOYS_OF_A_KIND):
            yield _item(each, fault.__name__, rng)


def whole_sets(rows: list[Pair]) -> list[list[Pair]]:
    return [list(each) for _, each in groupby(rows, lambda row: row.set_id)]


def wrong_grammar(rows: list[Pair]) -> list[Pair] | None:
    first, second, *rest = rows
    broken = with_wrong_agreement(second.hypothesis)
    return [first, replace(second, hypothesis=broken), *rest] if broken else None


def wrong_label(rows: list[Pair]) -> list[Pair]:
    """The edited premise also says what the original did, as after an incomplete exchange."""
    both = f"{rows[2].premise} {rows[0].hypothesis}"
    return [*rows[:2], *(replace(row, premise=both) for row in rows[2:])]


def _item(rows: list[Pair], decoy: str, rng: Random) -> Item:
    premises, hypotheses = (rows[0].premise, rows[2].premise), [r.hypothesis for r in rows[:2]]
    down, across = rng.sample(range(2), 2), rng.sample(range(2), 2)
    shown = {f"premise_{name}": premises[n] for name, n in zip("12", down, strict=True)}
    shown |= {f"hypothesis_{name}": hypotheses[n] for name, n in zip("AB", across, strict=True)}
    hidden = {
        "id": str(rows[0].set_id),
        "digest": digest(*rows),
        "decoy": decoy,
        "label": "".join("ny"[row == column] for row in down for column in across),
        "believable": "AB"[across.index(1)],  # which hypothesis the original premise lacks
        "mistake": str(down.index(0)),  # where that premise stands
        "reversible": "yes" * ("reversible" in rows[0].tags),
    }
    return Item(shown, hidden)
