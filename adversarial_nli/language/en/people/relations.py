"""How a claim ties two names together, read from a parse in which each name is one plain word."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.features import NAME_CUES, NOUNS, VERBS
from adversarial_nli.language.en.people.name_places import (
    STAND_IN,
    Place,
    is_part,
    may_be_title,
    place_of,
)
from adversarial_nli.language.en.people.names import NAME, Name
from adversarial_nli.language.sentence import Predicate, Sentence

if TYPE_CHECKING:
    from spacy.tokens import Token

# Set phrases that the parser attaches in many ways: "stars A as B", "A's son B", "A, son of B".
_CAST_AS = re.compile(
    r"\b(?:star(?:s|red|ring)?|featur(?:es?|ed|ing)|casts?) \| as $|\| starring as $"
    r"|\|['’]s (?:\w+ )?(?:portrayal of|role as|performance as) $"
    r"|\| (?:acted the (?:part|role) of|gave an? (?:[\w-]+ ){0,3}performance as) $"
)
_ACTOR_OF = re.compile(r"['’]s (?:voice )?(?:actor|actress|performer) (?:is|was) ")
_KIN = re.compile(r"(?:['’]s| and h(?:is|er)) (\w+),? |, (?:the |an? )?(\w+) of ")
_SOURCE_VERBS = ("take", "derive", "borrow", "come", "inspire", "base", "name", "get")
_SIBLINGS = ("brother", "sister", "sibling", "half-brother", "half-sister")
_SENIORITY = ("older", "younger", "elder", "oldest", "youngest", "eldest", "little", "big")


@dataclass(frozen=True, slots=True)
class Relation:
    """Two names in different roles of a claim's verb, and the `lemmas` that lead from one to other.

    `role` is that of the name which is not the subject. `part` is the name, if either, that the
    other one plays. `personal` says that the tie is of a kind that holds only between people.
    """

    first: Name
    second: Name
    lemmas: tuple[str, ...]
    role: str
    part: Name | None
    personal: bool

    @property
    def names(self) -> tuple[Name, Name]:
        return self.first, self.second


def masked(text: str, names: Sequence[Name]) -> tuple[str, dict[Name, int]]:
    """`text` with one word for each name or title, and where each of `names` now starts."""
    spans = {name.end: name.start for name in names}
    for match in NAME.finditer(text):
        if " " in match[0] and not any(n.start < match.end() <= n.end for n in names):
            spans[match.end()] = match.start()
    plain, done, starts = "", 0, {}
    for end, start in sorted(spans.items()):
        plain += text[done:start]
        starts[start] = len(plain)
        plain, done = plain + STAND_IN, end
        if text.startswith(("s' ", "s’ "), end - 1):
            plain, done = plain + "'s", end + 1
    return plain + text[done:], {name: starts[name.start] for name in names}


def relation(sentence: Sentence, starts: dict[Name, int], first: Name, second: Name) -> Relation:
    """The one-way tie between two names of the masked claim. Raises `Doubt` if none."""
    before = sentence.text[: starts[first]]
    between = sentence.text[starts[first] + len(STAND_IN) : starts[second]]
    if _CAST_AS.search(f"{before}|{between}"):
        return Relation(first, second, ("as",), "part_played", second, personal=True)
    after = sentence.text[starts[second] + len(STAND_IN) :]
    if not before and _ACTOR_OF.fullmatch(between):
        return Relation(first, second, ("actor",), "part_played", first, personal=True)
    if (
        not before
        and between in (" is ", " was ")
        and re.match(r" (?:in|on) (?:the )?[A-Z]", after)
    ):
        return Relation(first, second, ("be",), "part_played", second, personal=True)
    if (kin := _KIN.fullmatch(between)) and (noun := kin[1] or kin[2]) in NOUNS["one_way"]:
        return Relation(first, second, (noun,), "relational_noun", None, personal=True)
    doubts = []
    for predicate in sorted(sentence.predicates, key=lambda each: each.position != "main"):
        try:
            if predicate.position == "main" or (predicate.is_asserted and predicate.subject):
                return _tie_at(predicate, starts, first, second)
        except Doubt as doubt:
            doubts.append(doubt)
    raise doubts[0] if doubts else Doubt("no_verb_ties_the_names")


def _tie_at(predicate: Predicate, starts: dict[Name, int], first: Name, second: Name) -> Relation:
    one, other = places = [place_of(predicate, starts[name]) for name in (first, second)]
    doc = predicate.head.doc
    acts = any(p.is_subject or (p.role and p.role.name in ("agent", "recipient")) for p in places)
    joined = any(place.top.dep_ == "conj" and not is_part(place) for place in places)
    if one.top == other.top or joined:
        raise Doubt("names_share_a_role")
    if not acts:
        raise Doubt("neither_name_acts")
    path = [*one.heads, *other.heads[-2::-1]]
    lemmas = tuple(token.lemma_.lower() for token in path)
    parts = [place for place in places if is_part(place)]
    if len(parts) > 1:
        raise Doubt("both_names_are_parts")
    epithets = [place.name.head for place in places if place.name.dep_ == "appos"]  # "the doctor X"
    nouns = [token for token in path if token not in epithets and token.pos_ != "VERB"]
    by_noun = any(_ranks_a_sibling(t) or t.lemma_ in NOUNS["one_way"] for t in nouns)
    personal = bool(parts) or by_noun or one.root.lemma_ in VERBS["one_way"]
    # "Succeeded his brother B" runs one way. With a vaguer verb, any mutual word casts doubt.
    _check_one_way([t for t in path if t not in epithets] if personal else list(doc), lemmas)
    if not personal:
        _check_two_people(one.root.lemma_, lemmas)
    if any(may_be_title(place, acted=bool(parts)) for place in places if place not in parts):
        raise Doubt("name_may_be_a_title")
    if parts:
        part = first if parts[0] is one else second
        return Relation(first, second, lemmas, "part_played", part, personal=True)
    role = _role(other if one.is_subject else one, by_noun=by_noun)
    return Relation(first, second, lemmas, role, None, personal)


def _ranks_a_sibling(token: Token) -> bool:
    return token.lemma_ in _SIBLINGS and any(t.lower_ in _SENIORITY for t in token.lefts)


def _check_one_way(tokens: list[Token], lemmas: Sequence[str]) -> None:
    forms = {form for t in tokens if not _ranks_a_sibling(t) for form in (t.lower_, t.lemma_)}
    forms |= {f"co-{t.lemma_}" for t in tokens if t.doc[max(t.i - 2, 0) : t.i].text == "co-"}
    contest = "against" in lemmas and {"win", "lose"}.isdisjoint(lemmas)
    symmetric = VERBS["symmetric"] | {"with"}
    if contest or forms & NAME_CUES["mutual"] or symmetric.intersection(lemmas):
        raise Doubt("symmetric_relation")


def _check_two_people(root: str, lemmas: Sequence[str]) -> None:
    """Refuse "A is B", "A was born B", "A is the stage name of B", and ties we cannot judge."""
    if root in _SOURCE_VERBS and not {"from", "after", "by", "for"}.isdisjoint(lemmas):
        return
    if not NAME_CUES["naming"].isdisjoint(lemmas) or "as" in lemmas:
        raise Doubt("naming_relation")
    if root in ("bear", "become", "remain", "go", "use", "change") and lemmas[-1] != "to":
        raise Doubt("verb_may_give_a_second_name")
    in_a_work_by = root == "be" and lemmas[:2] == ("be", "in") and lemmas[-1] == "by"
    if root in ("be", "have") and not in_a_work_by and {"than", "under", "for"}.isdisjoint(lemmas):
        raise Doubt("unknown_relation")
    if root in VERBS["mutual"] and {"for", "under"}.isdisjoint(lemmas):
        raise Doubt("relation_may_be_mutual")


def _role(place: Place, *, by_noun: bool) -> str:
    if by_noun or place.name.dep_ == "poss":
        return "relational_noun"
    if place.role and place.role.via == "by" and place.role.name == "agent":
        return "agent"
    return "preposition" if place.name.dep_ == "pobj" else "object"
