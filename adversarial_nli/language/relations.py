"""How a claim ties two names together, read from a parse in which each name is one plain word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.names import NAME, Name
from adversarial_nli.language.wordlists import words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# The parser splits real names and reads titles as clauses, but it knows what to do with this one.
_STAND_IN = "Robert"
_SUBJECTS = ("nsubj", "nsubjpass")
_NAME_ROLES = (*_SUBJECTS, "dobj", "dative", "pobj", "poss", "attr", "appos", "oprd")
_PLACE_PREPOSITIONS = ("in", "on", "at", "into", "within", "inside", "throughout", "during")
_SOURCE_VERBS = ("take", "derive", "borrow", "come", "inspire", "base", "name", "get")


@dataclass(frozen=True, slots=True)
class Relation:
    """Two names in different roles of a claim's root.

    `lemmas` are the words that tie them, `role` is that of the name which is not the subject, and
    `part` is the name, if either, that the claim itself calls a part played by the other.
    """

    first: Name
    second: Name
    lemmas: tuple[str, ...]
    role: str
    part: Name | None


def masked(text: str, names: Sequence[Name]) -> tuple[str, dict[Name, int]]:
    """`text` with one word for each name or title, and where each of `names` now starts."""
    spans = {match.end(): match.start() for match in NAME.finditer(text) if " " in match[0]}
    spans |= {name.end: name.start for name in names}
    plain, done, starts = "", 0, {}
    for end, start in sorted(spans.items()):
        plain += text[done:start]
        starts[start] = len(plain)
        plain, done = plain + _STAND_IN, end
    return plain + text[done:], {name: starts[name.start] for name in names}


def relation(doc: Doc, starts: dict[Name, int], first: Name, second: Name) -> Relation:
    """The one-way tie between two names of the masked claim `doc`. Raises `Doubt` if none."""
    chains = [_chain(doc, starts[name]) for name in (first, second)]
    (*one, root), (*other, other_root) = chains
    if root != other_root or root.pos_ not in ("VERB", "AUX") or not one or not other:
        raise Doubt("no_clause")
    if one[-1] == other[-1] or "conj" in (one[-1].dep_, other[-1].dep_):
        raise Doubt("same_role")
    path = [*one[1:], root, *other[:0:-1]]
    lemmas = tuple(token.lemma_.lower() for token in path if token.text != _STAND_IN)
    if "with" in lemmas or not words("symmetric_verbs").isdisjoint(lemmas):
        raise Doubt("symmetric_relation")
    if not {one[-1].dep_, other[-1].dep_} & {*_SUBJECTS, "agent", "dative"}:
        raise Doubt("no_subject")
    sides = dict(zip((first, second), (one, other), strict=True))
    parts = [name for name, side in sides.items() if _is_part(side, root)]
    if len(parts) > 1:
        raise Doubt("unknown_relation")
    _check_identity(path, root, lemmas, acted=bool(parts))
    for name, side in sides.items():
        if name not in parts:
            _check_not_a_title(side, root, acted=bool(parts))
    told = next((n for n in parts if root.lemma_ != "play" or len(sides[n]) > 1), None)
    role = _role(other if one[-1].dep_ in _SUBJECTS else one, lemmas)
    return Relation(first, second, lemmas, "part_played" if parts else role, told)


def _chain(doc: Doc, start: int) -> list[Token]:
    """The name's token and its heads up to the root, less the names listed before it."""
    span = doc.char_span(start, start + len(_STAND_IN))
    if span is None:
        raise Doubt("no_clause")
    token = span[0]
    while token.dep_ == "conj" and token.head.text == _STAND_IN:
        token = token.head
    heads = list(token.ancestors)
    if token.dep_ not in _NAME_ROLES or (token.dep_ == "appos" and token.head.text == _STAND_IN):
        raise Doubt("same_role")
    if any(head.text == _STAND_IN for head in heads):
        raise Doubt("name_describes_a_name")
    return [token, *heads]


def _is_part(side: list[Token], root: Token) -> bool:
    """Whether this is the part in "played X", "X was voiced by", "the role of X" or "cast as X"."""
    name, *heads = side
    roles = words("role_words")
    if name.dep_ in ("appos", "oprd") and heads:
        nouns = {head.lemma_ for head in heads}
        acts = root.lemma_ in roles and side[-1].dep_ in ("dobj", "nsubjpass")
        return "character" in nouns or (acts and nouns.isdisjoint(words("work_nouns")))
    if name.dep_ in ("dobj", "nsubjpass"):
        return name.head.lemma_ in roles
    if name.dep_ != "pobj":
        return False
    above = name.head.head.lemma_
    if name.head.lower_ == "as":
        acted = {"act", "appear", "cast", "star", "feature", "perform", "performance", *roles}
        return not acted.isdisjoint((above, root.lemma_, *(c.lemma_ for c in root.children)))
    return name.head.lower_ == "of" and above in roles - {"part"}


def _check_identity(path: list[Token], root: Token, lemmas: Sequence[str], *, acted: bool) -> None:
    """Refuse "A is B", "A was born B", "A is the stage name of B" and ties that we cannot judge."""
    one_way = acted or not words("one_way_nouns").isdisjoint(lemmas)
    borrowed = root.lemma_ in _SOURCE_VERBS and not {"from", "after", "by", "for"}.isdisjoint(
        lemmas
    )
    if one_way or borrowed:
        return
    if not words("naming_words").isdisjoint(lemmas) or "as" in lemmas:
        raise Doubt("two_names_for_one_person")
    if root.lemma_ in ("bear", "become", "remain", "go", "use") and "to" not in lemmas:
        raise Doubt("two_names_for_one_person")
    if root.lemma_ in ("be", "have") and {"than", "under", "for"}.isdisjoint(lemmas):
        raise Doubt("unknown_relation")
    if root.lemma_ in words("mutual_verbs") and {"for", "under"}.isdisjoint(lemmas):
        raise Doubt("symmetric_relation")


def _check_not_a_title(side: list[Token], root: Token, *, acted: bool) -> None:
    """Refuse a name where a work's would stand: "wrote X", "acted in X", "X stars"."""
    name = side[0]
    head = name.head
    if name.dep_ == "pobj":
        title = head.lower_ in _PLACE_PREPOSITIONS or (
            head.lower_ == "of" and head.head.lemma_ not in words("one_way_nouns")
        )
        title = title or (acted and head.lower_ != "by")
    elif name.dep_ == "nsubj":
        title = not acted and head.lemma_ in ("star", "feature", "include", "contain", "follow")
    elif name.dep_ == "poss":
        title = head.lemma_ in words("work_nouns") or head.lemma_ in words("work_part_nouns")
    elif name.dep_ == "appos":
        title = not any(head.lemma_ in words(n) for n in ("person_nouns", "one_way_nouns"))
    else:
        title = not acted and head.lemma_ in words("work_verbs")
    if title:
        raise Doubt("name_may_be_a_title")


def _role(side: list[Token], lemmas: Sequence[str]) -> str:
    if not words("one_way_nouns").isdisjoint(lemmas) or side[0].dep_ == "poss":
        return "relational_noun"
    return {"agent": "agent", "prep": "preposition"}.get(side[-1].dep_, "object")
