"""Whether a premise shows that two people of a claim must not be swapped."""

import re

from adversarial_nli.language.names import without_rank
from adversarial_nli.language.real_people import is_titled
from adversarial_nli.language.relations import Relation
from adversarial_nli.schema import Skip

_BOTH_WAYS = re.compile(
    r"\b(?:each other|one another|vice versa|mutual\w*|in turn|in return|reciproc\w+|took turns)\b"
    r"|\b(\w{4,}?)(?:ed|s)?,? and (?:was|is|were|been) (?:\w+ )?\1\w* by\b"
)
_ALIAS = r"(?:known(?: \w+)? as|(?:stage|pen|ring) name|pseudonym|alias|born|n[eé]e|alter ego),?"


def premise_obstacle(premise: str, tie: Relation) -> Skip | None:
    """The reason, if any, that the premise gives against reversing `tie`."""
    names = [name.text for name in (tie.first, tie.second)]
    one, other = (re.escape(without_rank(name)) for name in names)
    orders = ((one, other), (other, one))
    if any(
        re.search(rf"{a}(?: \([^()]*\))?[ ,(]+(?:\w+ ){{0,4}}{_ALIAS} {b}", premise)
        for a, b in orders
    ):
        return Skip("two_names_for_one_person")
    if tie.role != "part_played":
        if any(is_titled(name, premise) for name in names):
            return Skip("name_may_be_a_title")
        conjoined = any(re.search(rf"{a},? (?:and|&) {b}", premise) for a, b in orders)
        if (conjoined and tie.role != "relational_noun") or _BOTH_WAYS.search(premise):
            return Skip("premise_may_hold_both_ways")
    return Skip("premise_may_hold_both_ways") if _said_twice(premise, tie) else None


def _said_twice(premise: str, tie: Relation) -> bool:
    """Whether a word of the tie comes twice, with the second person named twice too."""
    text = premise.partition("] ")[2] if premise.startswith("[") else premise
    stems = [lemma.removesuffix("e") for lemma in tie.lemmas if len(lemma) > 3]
    surnames = [name.text.split()[-1] for name in (tie.first, tie.second)]
    again = any(text.count(s) > surnames.count(s) for s in surnames)
    pronoun = re.search(r"\b(?:him|her)\b(?! \w)", text)
    return bool(again or pronoun) and any(
        len(re.findall(rf"\b{re.escape(s)}", text)) > 1 for s in stems
    )
