"""Whether a premise shows that two people of a claim must not be swapped."""

import re

from adversarial_nli.language.en.edits.symmetry import says_both_ways
from adversarial_nli.language.en.lexicon.features import NOUNS, VERBS
from adversarial_nli.language.en.lexicon.verbs import forms_of
from adversarial_nli.language.en.people.credits import credit_before
from adversarial_nli.language.en.people.names import split_title, without_rank
from adversarial_nli.language.en.people.real_people import is_titled
from adversarial_nli.language.en.people.relations import Relation
from adversarial_nli.schema import Skip

_ALIAS = r"(?:known(?: \w+)? as|(?:stage|pen|ring) name|pseudonym|alias|born|n[eé]e|alter ego),?"
_INVENTED = re.compile(r"\b(?:character|superhero\w*|supervillain)\b")
_ACTING = re.compile(
    r"\b(?:roles?|portray\w*|characters?|star\w*|voic\w+|act(?:or|ress|ed|ing)|cast|films?|series"
    r"|sitcom|drama|opera|movie|production|played by|playing|appear\w*|fictional|as [A-Z]\w*)\b"
)


def premise_obstacle(premise: str, tie: Relation) -> Skip | None:
    """The reason, if any, that the premise gives against reversing `tie`."""
    text = premise[split_title(premise)[1] :]
    one, other = (re.escape(without_rank(name.text)) for name in tie.names)

    def joined_by(pattern: str) -> bool:
        return bool(re.search(f"{one}{pattern}{other}|{other}{pattern}{one}", text))

    if tie.part and tie.lemmas in (("be",), ("actor",)):
        # "A was B in Salt Harbour" and "B's actor was A" need the premise to show a part.
        part = re.escape(tie.part.text)
        cast = rf"\b(?:role (?:of|as)|play\w*|portray\w*(?: of)?) {part}"
        cast += rf"|{part}.* (?:played|portrayed) by"
        return None if re.search(cast, premise) else Skip("premise_shows_no_part")
    if tie.part:
        # "Played Wembley" has the shape of "played Hamlet".
        bare = set(tie.lemmas) == {"play"}
        return Skip("played_may_be_a_match") if bare and not _ACTING.search(text) else None
    if joined_by(rf"(?: \([^()]*\))?[ ,(]+(?:\w+ ){{0,4}}{_ALIAS} "):
        return Skip("premise_gives_an_alias")
    if any(is_titled(name.text, premise) for name in tie.names):
        return Skip("premise_uses_name_as_title")
    if tie.role == "credit":
        return None if _credits_differ(text, tie) else Skip("credits_may_be_shared")
    if tie.role == "film_of":
        return Skip("maker_may_be_in_the_cast") if _maker_may_act(text, tie) else None
    if tie.lemmas == ("create",) and re.search(rf"{one} is a fictional", text):
        return Skip(
            "character_would_create_its_author"
        )  # the claim has the character make its author
    if {"create", "creator"} & set(tie.lemmas[:2]) and not _INVENTED.search(text):
        return Skip("creation_may_be_a_series")  # a series is created too
    conjoined = joined_by(",? (?:and|&) ") and tie.role != "relational_noun"
    if conjoined:
        return Skip("premise_conjoins_the_people")
    if says_both_ways(text):
        return Skip("premise_is_reciprocal")
    if _said_twice(text, tie):
        return Skip("premise_repeats_the_relation")
    if _said_reversed(text, tie):
        return Skip("premise_says_the_reverse")
    return None


def _credits_differ(text: str, tie: Relation) -> bool:
    """Whether the premise names one of the two just once, with the claim's credit and no other."""
    return not re.search(r"\b(?:both|also|who)\b", text) and any(
        text.count(surname) == 1 and credit_before(text.partition(name.text)[0]) == credit
        for name, surname, credit in zip(tie.names, _surnames(tie), tie.lemmas, strict=True)
    )


def _maker_may_act(text: str, tie: Relation) -> bool:
    """Whether the premise may list the film's maker in its cast."""
    maker = re.escape(_surnames(tie)[tie.lemmas.index("made")])
    cast = rf"\b(?:star(?:s|ring)|featuring|alongside|opposite|with) (?!in\b).*{maker}"
    return bool(re.search(rf"{cast}|\b(?:also|both|himself|herself|and star\w*)\b", text))


def _tie_words(tie: Relation) -> list[str]:
    """For each word that makes the tie, a pattern of all its forms."""
    known = NOUNS["one_way"] | VERBS["one_way"]
    telling = [lemma for lemma in tie.lemmas if lemma in known] or tie.lemmas
    forms = (sorted(forms_of(lemma)) for lemma in telling if len(lemma) > 2)
    return [rf"\b(?:{'|'.join(map(re.escape, each))})\b" for each in forms]


def _surnames(tie: Relation) -> list[str]:
    return [without_rank(name.text).split()[-1] for name in tie.names]


def _said_twice(text: str, tie: Relation) -> bool:
    """Whether a word of the tie comes twice, and so does one of the two people."""
    surnames = _surnames(tie)
    again = any(text.count(surname) > surnames.count(surname) for surname in surnames)
    pronoun = re.search(r"\b(?:him\b|her\b(?! (?!in |at |as )\w))", text)
    return bool(again or pronoun) and any(len(re.findall(s, text)) > 1 for s in _tie_words(tie))


def _said_reversed(text: str, tie: Relation) -> bool:
    """Whether the premise gives the verb's object the other role: its label was then a slip."""
    first, second = map(re.escape, _surnames(tie))
    if tie.role not in ("object", "agent") or first == second:
        return False
    doer, patient = (first, second) if tie.role == "object" else (second, first)
    name = r"(?:[A-Z][\w.]* ){0,2}"
    return any(
        re.search(rf"{word} (?:{name}{doer}|by {name}{patient})\b(?!['’])", text)
        for word in _tie_words(tie)
    )
