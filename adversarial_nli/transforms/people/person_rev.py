"""Swap two people who fill different roles in an entailed claim: a contradiction."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations
from random import Random

from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.entities.credits import credit_relation
from adversarial_nli.language.entities.names import Name, find_names, without_rank
from adversarial_nli.language.entities.people import Kind, People, described_as, names_a_thing
from adversarial_nli.language.entities.relations import Relation, masked, relation
from adversarial_nli.language.lexicon.features import NAME_CUES
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.people.premise_check import premise_obstacle

_NEGATION = re.compile(
    r"\b(?:not|[Nn]o|[Nn]ever|[Nn]either|nor|[Nn]obody|none|nothing|cannot|without|except"
    r"|unrelated|unable|incapable|fail(?:s|ed)?|refus\w+|avoid\w*|den(?:y|ies|ied)|yet to"
    r"|or(?! more)|may|might|could|[Ii]f|whether)\b|n['’]t\b"
)
_CHILD_OF = (("be", "son", "of"), ("be", "daughter", "of"))


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[Relation | Skip]:
    """The two people to swap in each pair. Cheap tests go first, and the recogniser last."""
    named = [_names(pair) for pair in pairs]
    masks = {
        pair.hypothesis: masked(pair.hypothesis, names)
        for pair, names in zip(pairs, named, strict=True)
        if not isinstance(names, Skip)
    }
    docs = tools.parser.parse(text for text, _ in masks.values()) if masks else {}
    ties = {claim: _relations(claim, docs[text], starts) for claim, (text, starts) in masks.items()}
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
    claim = pair.hypothesis
    whole = (_with_qualifier(name, claim) for name in find_names(claim))
    names = [name for name in whole if _can_move(name, claim)]
    if len(names) < 2:
        return Skip("fewer_than_two_people")
    outside_titles = re.sub(r"(?<=[a-z] )[A-Z][\w'’]*", "", claim)  # "in Never Let Me Go"
    return Skip("negated_or_hedged") if _NEGATION.search(outside_titles) else names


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


def _relations(claim: str, doc: Doc, starts: dict[Name, int]) -> list[Relation] | Skip:
    """Every pair of names that could be swapped, or why the first pair could not."""
    ties, reasons = [], []
    for first, second in combinations(starts, 2):
        try:
            tie = credit_relation(claim, first, second) or relation(doc, starts, first, second)
            _check_names(tie)
            ties.append(tie)
        except Doubt as doubt:
            reasons.append(doubt.reason)
    return ties or Skip(reasons[0])


def _check_names(tie: Relation) -> None:
    shorter, longer = sorted((set(without_rank(n.text).split()) for n in tie.names), key=len)
    if shorter <= longer:
        raise Doubt("two_names_for_one_person")


def _unsupported(pair: Pair, ties: list[Relation] | Skip) -> list[Relation] | Skip:
    if isinstance(ties, Skip):
        return ties
    obstacles = {tie: premise_obstacle(pair.premise, tie) for tie in ties}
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
