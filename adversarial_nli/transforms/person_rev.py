"""Swap two people who fill different roles in an entailed claim: a contradiction."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.names import Name, find_names, without_rank
from adversarial_nli.language.people import People, names_a_thing
from adversarial_nli.language.relations import Relation, masked, relation
from adversarial_nli.language.tools import Tools
from adversarial_nli.language.wordlists import words
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.premise_check import premise_obstacle

_NEGATION = re.compile(
    r"\b(?:not|[Nn]o|[Nn]ever|[Nn]either|nor|[Nn]obody|none|nothing|cannot|without|except|or"
    r"|unrelated|unable|incapable|fail(?:s|ed)?|refus\w+|avoid\w*|den(?:y|ies|ied)|yet to"
    r"|may|might|could|[Ii]f|whether)\b|n['’]t\b"
)


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Relation | Skip]:
    """The two people to swap in each pair. Cheap tests go first, and the recogniser last."""
    named = [_names(pair) for pair in pairs]
    masks = {
        pair.hypothesis: masked(pair.hypothesis, names)
        for pair, names in zip(pairs, named, strict=True)
        if not isinstance(names, Skip)
    }
    docs = tools.parser.parse(text for text, _ in masks.values()) if masks else {}
    ties = {claim: _relations(docs[text], starts) for claim, (text, starts) in masks.items()}
    found = [
        names if isinstance(names, Skip) else _unsupported(pair, ties[pair.hypothesis])
        for pair, names in zip(pairs, named, strict=True)
    ]
    every = {tie for each in found if not isinstance(each, Skip) for tie in each}
    between_people = _between_people(every, tools.people)
    return [
        each
        if isinstance(each, Skip)
        else next((tie for tie in each if tie in between_people), Skip("fewer_than_two_people"))
        for each in found
    ]


def rewrite(pair: Pair, tie: Relation | Skip, rng: Random) -> Pair | Skip:
    """From "Ines Barrow was succeeded by Nora Velt", "Nora Velt was succeeded by Ines Barrow"."""
    if isinstance(tie, Skip):
        return tie
    claim = _put(_put(pair.hypothesis, tie.second, tie.first.text), tie.first, tie.second.text)
    return replace(
        pair,
        hypothesis=claim,
        label=Label.CONTRADICTION,
        contrast_hypothesis=pair.hypothesis,
        contrast_label=Label.ENTAILMENT,
        tags=(tie.role,),
    )


def _put(text: str, old: Name, new: str) -> str:
    """`text` with `new` for `old`, minding the stop of a final "Jr." and the "'" of "Jones'"."""
    after = text[old.end :]
    if not after and old.text.endswith("."):
        after = "."
    if new.endswith("."):
        after = after.removeprefix(".")
    if re.match(r"['’](?!s\b)", after) and not new.endswith("s"):
        after = f"{after[0]}s{after[1:]}"
    return text[: old.start] + new + after


def _names(pair: Pair) -> list[Name] | Skip:
    if pair.label is not Label.ENTAILMENT:
        return Skip("not_an_entailment")
    names = [name for name in find_names(pair.hypothesis) if not names_a_thing(name.text)]
    if len(names) < 2:
        return Skip("fewer_than_two_people")
    return Skip("negated_or_hedged") if _NEGATION.search(pair.hypothesis) else names


def _relations(doc: Doc, starts: dict[Name, int]) -> list[Relation] | Skip:
    """Every pair of names that could be swapped, or why the first pair could not."""
    said = {form for token in doc for form in (token.lower_, token.lemma_)}
    if not words("mutual_relations").isdisjoint(said | set(doc.text.split())):
        return Skip("symmetric_relation")
    ties, reasons = [], []
    for first, second in combinations(starts, 2):
        try:
            _check_distinct(first, second, list(starts))
            ties.append(relation(doc, starts, first, second))
        except Doubt as doubt:
            reasons.append(doubt.reason)
    return ties or Skip(reasons[0])


def _check_distinct(first: Name, second: Name, names: list[Name]) -> None:
    """Refuse a name that is, or is a short form of, another name of the claim."""
    for name in (first, second):
        own = set(without_rank(name.text).split())
        for other in (set(without_rank(n.text).split()) for n in names if n != name):
            if own <= other or other <= own:
                raise Doubt("two_names_for_one_person")


def _unsupported(pair: Pair, ties: list[Relation] | Skip) -> list[Relation] | Skip:
    if isinstance(ties, Skip):
        return ties
    obstacles = {tie: premise_obstacle(pair.premise, tie) for tie in ties}
    return [tie for tie in ties if not obstacles[tie]] or next(filter(None, obstacles.values()))


def _between_people(ties: set[Relation], people: People) -> set[Relation]:
    """The second name is looked up only if the first is a person's, which halves the cost."""
    for end in ("first", "second"):
        asked = {tie: name.text for tie in ties if (name := getattr(tie, end)) != tie.part}
        known = people.among(asked.values())
        ties = {tie for tie in ties if tie not in asked or asked[tie] in known}
    return ties
