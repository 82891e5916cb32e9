"""Choose a part's rows, and cut their premises down to what teaches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from adversarial_nli.evaluation.evidence import evidence
from adversarial_nli.language.segment import split_sentences
from adversarial_nli.runtime.hashing import stable_hash, stable_random
from adversarial_nli.runtime.turns import in_turns
from adversarial_nli.teaching.parts import Rows

_SPARE_SENTENCES = (0, 0, 0, 1, 4)  # a trimmed premise keeps one of these numbers


def kind_of(unit: Rows) -> str:
    """That of a contrast set, or "" for a row that is in none."""
    return unit[0].tags[0] if unit[0].set_id else ""


def draw(offered: Iterable[Rows], most: int, seed: int) -> list[Rows]:
    """A seeded sample of the units that fit in `most` rows once `halved`. The tags take turns."""
    shuffled = sorted(offered, key=lambda unit: stable_hash(seed, "draw", unit[0].id))
    taken = []
    for unit in in_turns(shuffled, lambda unit: unit[0].set_id and unit[0].tags[:2]):
        if (most := most - len(_half(unit, seed))) < 0:
            break
        taken.append(unit)
    return taken


def halved(units: Sequence[Rows], most: int, seed: int) -> Iterator[Rows]:
    """One premise of each set, with both its claims. Other premises fill what is left of `most`.

    A second premise nearly repeats the first, so another set teaches more in the same time.
    """
    halves = [_half(unit, seed) for unit in units]
    room = most - sum(map(len, halves))
    for unit, half in zip(units, halves, strict=True):
        room -= len(unit) - len(half)
        yield unit if room >= 0 else half


def _half(unit: Rows, seed: int) -> Rows:
    """Either premise is as likely, so that a claim's wording does not tell its label."""
    premise = stable_random(seed, "half", unit[0].id).choice(unit).premise
    return [row for row in unit if row.premise == premise]


def trimmed(unit: Rows, seed: int) -> Rows:
    """A set without some of the sentences that are neither edited nor evidence for a claim.

    Training takes time by the word, but a model that meets only short premises fails on long
    ones. So most keep none of them, and a few keep several.
    """
    if not unit[0].set_id:
        return unit
    sentences = {row.premise: split_sentences(row.premise) for row in unit}
    needed = " ".join(evidence(row.premise, row.hypothesis, count=1)[0] for row in unit)
    shared = set.intersection(*map(set, sentences.values()))
    spare = sorted(text for text in shared if " ".join(text.split()) not in needed)
    rng = stable_random(seed, "trim", unit[0].id)
    rng.shuffle(spare)
    dropped = spare[rng.choice(_SPARE_SENTENCES) :]
    premises = {
        premise: " ".join(text for text in texts if text not in dropped)
        for premise, texts in sentences.items()
    }
    return [replace(row, premise=premises[row.premise]) for row in unit]
