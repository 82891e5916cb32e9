"""Short true claims about an encyclopedia's page.

A claim that holds a second name has its reversal as a twin. A set needs two things of one type;
these need none, so they reach long sentences and lists too.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from adversarial_nli.language.en.people.names import split_title, with_title
from adversarial_nli.language.en.wording.page_facts import Fact, page_facts
from adversarial_nli.language.segment import MAX_CHARACTERS
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Label, Pair, Skip

MOST = 5  # claims from one sentence


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[list[Fact]]:
    titled = [(pair.hypothesis, split_title(pair.premise)[0]) for pair in pairs]
    short = [(text, title) for text, title in titled if title and len(text) <= MAX_CHARACTERS]
    read = dict(zip(short, tools.read(short, large=True), strict=True))
    return [list(page_facts(read[each])) if each in read else [] for each in titled]


def rewrite(pair: Pair, facts: list[Fact], rng: Random) -> list[Pair] | Skip:
    """Reversals of people come first, and then other reversals."""
    drawn = rng.sample(facts, len(facts))
    drawn.sort(key=lambda fact: (not fact.reverses_people, fact.reversal is None))
    chosen: dict[str, Fact] = {}
    for fact in drawn:
        chosen.setdefault(fact.claim, fact)
    rows = [
        replace(
            pair,
            premise=with_title(split_title(pair.premise)[0], pair.hypothesis),
            hypothesis=fact.claim,
            contrast_hypothesis=fact.reversal,
            contrast_label=Label.CONTRADICTION if fact.reversal else None,
            tags=("page_facts", "person") if fact.reverses_people else ("page_facts",),
        )
        for fact in chosen.values()
    ]
    return rows[:MOST] or Skip("no_short_claim")
