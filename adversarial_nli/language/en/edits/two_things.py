"""Whether two mentions are two things, so that what is said of one is not said of the other."""

import regex

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.edits.symmetry import TWO_WAY_WORDS
from adversarial_nli.language.en.lexicon.features import LOGIC, NAME_CUES, PLACES
from adversarial_nli.language.en.slots import Slot, slots_of
from adversarial_nli.language.en.tree import children, is_aside, path
from adversarial_nli.language.sentence import Mention

_ROUGHLY = frozenset({"about", "around", "approximately", "roughly", "some", "nearly", "almost"})
_JOINING = (",", "and", "or", "vs", "vs.", "versus")
_REPEATED = ("again", "also", "in", "on", "then")
_COMPANY = ("with", "against", "versus", "like", "alongside", "opposite", "than", "since", "after")


def check_apart(one: Mention, other: Mention) -> None:
    """Raise `Doubt` if they may be one thing, one may hold the other, or they share their part."""
    both = one, other
    if any(map(_is_limit, both)):
        raise Doubt("value_is_a_limit")
    roles = [slots_of(mention.head) for mention in both]
    if not all(roles):
        raise Doubt("mention_has_no_role")
    steps = path(one.head, other.head)
    first, last = sorted((one.parse, other.parse), key=lambda span: span.start)
    between = first.doc[first.end : last.start]
    joined = any(token.lower_ in _JOINING for token in between)
    listed = joined and all(t.like_num or t.lower_ in (*_JOINING, *_REPEATED) for t in between)
    if steps and (listed or other.head in one.head.conjuncts):
        raise Doubt("members_of_one_list")
    has_verb = any(token.pos_ == "VERB" for token in steps)
    if one.type == "amount" and steps and not has_verb:
        raise Doubt("amounts_in_one_phrase")
    links = [token.lower_ for token in steps if token.pos_ == "ADP"]
    if one.type == "amount" and {"from", "to"} <= {*links}:
        raise Doubt("amounts_are_two_ends_of_a_change")
    if not one.is_name:
        return
    if any(map(_has_alias, both)) or any(_names(role) for each in roles for role in each):
        raise Doubt("name_has_an_alias")
    if _may_be_short_for(*both):
        raise Doubt("name_may_be_an_abbreviation")
    if steps and not has_verb and len(steps) < 4:
        raise Doubt("names_in_one_phrase")
    if steps and any(_is_mutual(role) for each in roles for role in each):
        raise Doubt("mention_in_a_mutual_role")
    if one.type != "person" and _may_contain(one, other, roles):
        raise Doubt("one_inside_the_other")


def check_roles_differ(one: Mention, other: Mention) -> None:
    first, second = ({role.key for role in slots_of(mention.head)} for mention in (one, other))
    if first & second:
        raise Doubt("same_role")


def _names(role: Slot) -> bool:
    """Whether the slot holds another name: "known as", "born"."""
    naming = role.lemma in NAME_CUES["naming"] or role.lemma == "bear"
    return naming and (role.role == "as" or not role.at_verb)


def _is_mutual(role: Slot) -> bool:
    return role.role in _COMPANY or role.lemma in TWO_WAY_WORDS


def _has_alias(mention: Mention) -> bool:
    """ "The Port Authority (PA)", or "Ines Reed (born Ines Barrow)"."""
    text, span = mention.parse.doc.text, mention.parse
    others = (t for t in children(mention.head, "appos") if t.pos_ == "PROPN" and is_aside(t))
    beside = any(t.ent_type_ in ("", span[-1].ent_type_) for t in others)
    born = regex.search(r"\b(?:born|née) $", text[: span.start_char])
    known = regex.match(
        r"(?: \([^)]*\))?, (?:\w+ )?known (?:\w+ )?(?:as|by)\b", text[span.end_char :]
    )
    bracketed = text[: span.start_char].endswith("(") and text[span.end_char :].startswith(")")
    return bool(born or known or bracketed) or (beside and mention.type != "place")


def _may_be_short_for(one: Mention, other: Mention) -> bool:
    """ "VW" and "Volkswagen", or "Jokowi" and "Joko Widodo"."""
    short, long = sorted((mention.text for mention in (one, other)), key=len)
    capitals = regex.fullmatch(r"[\p{Lu}.]+", short) and regex.findall(r"\p{Lu}", short)
    spelled = capitals and regex.match(".*".join(capitals), long, regex.IGNORECASE)
    return bool(spelled) or (" " not in short and short[:3] == long[:3])


def _may_contain(one: Mention, other: Mention, roles: list[list[Slot]]) -> bool:
    names = {one.text, other.text}
    if any(names <= places for group, places in PLACES.items() if group.startswith("in_")):
        return True
    steps = path(one.head, other.head)
    words = {token.lemma_.lower() for token in steps[1:-1]}
    if one.subtype == "nationality":
        return False
    if steps and not any(token.pos_ == "VERB" for token in steps):
        return True
    # The parse cannot say whether two towns or two bodies lie one within the other.
    unranked = one.subtype in ("town", "feature", "features") or one.type == "organisation"
    within = all(any(role.role == "in" for role in each) for each in roles)
    within |= bool({r.lemma for r in roles[0]} & {r.lemma for r in roles[1] if r.role == "in"})
    return bool(words & (LOGIC["whole"] | {"locate", "own", "include"})) or (unranked and within)


def _is_limit(mention: Mention) -> bool:
    """Whether a date or an amount is a limit, or one end of a range."""
    span, doc = mention.parse, mention.parse.doc
    start = span.start
    while start and doc[start].ent_iob_ == "I":
        start -= 1
    before = {token.lower_ for token in doc[max(start - 1, 0) : span.start]}
    limits = LOGIC["bound"] - (_ROUGHLY if mention.type == "amount" else set())
    limits |= {"last", "past", "first", "next"}  # the last four days hold the last two
    before.add(doc[max(span.start - 1, 0)].lower_)
    open_ended = doc[span.end : span.end + 1].text in ("or", "onwards", "onward", "to")
    return not mention.is_name and (bool(before & limits) or open_ended)
