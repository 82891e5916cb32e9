"""The two people of a claim who could trade places, and so make it false."""

import re
from collections.abc import Sequence
from itertools import chain, combinations

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.features import NAME_CUES
from adversarial_nli.language.en.people.credits import credit_relation
from adversarial_nli.language.en.people.lookup import Kind, People, described_as, names_a_thing
from adversarial_nli.language.en.people.names import Name, find_names, without_rank
from adversarial_nli.language.en.people.premise_check import premise_obstacle
from adversarial_nli.language.en.people.relations import Relation, masked, relation
from adversarial_nli.language.sentence import Sentence
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Skip

# These deny a tie between two names without standing over a verb.
_DENIAL = re.compile(r"\b(?:without|except|unrelated|unable|incapable|yet to|or(?! more))\b")
_CHILD_OF = (("be", "son", "of"), ("be", "daughter", "of"))


def reversible_people(pairs: Sequence[tuple[str, str]], tools: Tools) -> list[Relation | Skip]:
    """For each premise and the claim it supports. Cheap tests go first, and the recogniser last."""
    named = {claim: _names(claim) for _, claim in pairs}
    masks = {claim: masked(claim, names) for claim, names in named.items() if len(names) > 1}
    sentences = tools.read((text, "") for text, _ in masks.values())
    ties = {
        claim: _relations(claim, sentence, starts)
        for (claim, (_, starts)), sentence in zip(masks.items(), sentences, strict=True)
    }
    found = [
        _unsupported(premise, ties.get(claim, Skip("fewer_than_two_names")))
        for premise, claim in pairs
    ]
    every = {tie for each in found if not isinstance(each, Skip) for tie in each}
    between_people = _between_people(every, tools.people)
    return [
        each
        if isinstance(each, Skip)
        else next((tie for tie in each if tie in between_people), Skip("names_are_not_people"))
        for each in found
    ]


def _names(claim: str) -> list[Name]:
    whole = (_with_qualifier(name, claim) for name in find_names(claim))
    return [name for name in whole if _can_move(name, claim)]


def _with_qualifier(name: Name, claim: str) -> Name:
    """Claims copy page titles, so the "(poet)" of "Ivo Velt (poet)" moves with the name."""
    qualifier = re.match(r" \(([^()]+)\)", claim[name.end :])
    if qualifier and (qualifier[1] == "comics" or described_as(qualifier[1]) is not Kind.THING):
        return Name(name.text + qualifier[0], name.start, name.end + qualifier.end())
    return name


def _can_move(name: Name, claim: str) -> bool:
    """False for the "Ivo" of "Ivo and Nora Velt", and for "Ivo Velt" before "(film)"."""
    before, after = claim[: name.start], claim[name.end :]
    joined = re.search(r"(?:[A-Z]\S* (?:and|in)|\b\d+) $", before) or re.match(" and [A-Z]", after)
    lone = " " not in without_rank(name.text)
    bracketed = after.startswith(" (") or before.count("(") > before.count(")")
    initials = lone and name.text.endswith(".")
    return not (names_a_thing(name.text) or (lone and joined) or bracketed or initials)


def _relations(claim: str, sentence: Sentence, starts: dict[Name, int]) -> list[Relation] | Skip:
    """Every pair of names that could be swapped, or why the first pair could not."""
    operators = {op.type for predicate in sentence.predicates for op in predicate.operators}
    if operators - {"report", "embedding"}:
        return Skip("negated_or_hedged")
    if _DENIAL.search(sentence.text):
        return Skip("relation_is_denied")
    ties, reasons = [], []
    for first, second in combinations(starts, 2):
        try:
            tie = credit_relation(claim, first, second) or relation(sentence, starts, first, second)
            _check_names(tie)
            ties.append(tie)
        except Doubt as doubt:
            reasons.append(doubt.reason)
    return ties or Skip(reasons[0])


def _check_names(tie: Relation) -> None:
    shorter, longer = sorted((set(without_rank(n.text).split()) for n in tie.names), key=len)
    if shorter <= longer:
        raise Doubt("one_name_holds_the_other")


def _unsupported(premise: str, ties: list[Relation] | Skip) -> list[Relation] | Skip:
    if isinstance(ties, Skip):
        return ties
    obstacles = {tie: premise_obstacle(premise, tie) for tie in ties}
    return [tie for tie in ties if not obstacles[tie]] or next(filter(None, obstacles.values()))


def _between_people(ties: set[Relation], people: People) -> set[Relation]:
    """Both names must be likely people; unless the tie itself says so, one must surely be."""
    asked = {
        tie: {name.text for name in tie.names if not _vouched_for(name, tie)}
        for tie in ties
        if tie.personal or all(_is_whole(name, people) for name in tie.names)
    }
    likely = people.among(chain(*asked.values()), expected=True)
    sure = people.among(likely)
    return {t for t, names in asked.items() if names <= likely and (t.personal or names & sure)}


def _vouched_for(name: Name, tie: Relation) -> bool:
    """A part, its actor, a parent and a ranked relative ("Queen Victoria") need no look-up."""
    first, *rest = name.text.lower().split()
    ranked = tie.personal and first in NAME_CUES["honorific"] and bool(rest) and rest[0] != "of"
    actor = tie.part == tie.first and tie.lemmas[-2:] in (("play", "by"), ("portray", "by"))
    parent = name == tie.second and tie.lemmas in _CHILD_OF
    return (
        name == tie.part
        or parent
        or (ranked and tie.role == "relational_noun")
        or (actor and bool(rest))
    )


def _is_whole(name: Name, people: People) -> bool:
    """A lone word is too often a title or a firm to be taken for a person without a page."""
    return " " in without_rank(name.text) or people.kind(name.text) is not None
