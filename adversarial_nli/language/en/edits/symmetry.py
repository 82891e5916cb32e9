"""Could it hold both ways? If so, exchanging two roles need not make a statement false."""

import re

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import LOGIC, NAME_CUES, NOUNS, VERBS
from adversarial_nli.language.en.lexicon.verbs import forms_of
from adversarial_nli.language.en.phrases.phrases import Phrase

TWO_WAY_WORDS = NAME_CUES["mutual"] | VERBS["symmetric"]  # such as "marry" and "cousin"

_RECIPROCAL = re.compile(
    r"\b(?:each ?other|one another|vice versa|mutual\w*|in turn|in return|reciproc\w+|turns"
    r"|back and forth|together)\b"
    r"|\b(\w{4,}?)(?:ed|s)?,? and (?:was|is|were|been) (?:\w+ )?\1\w* by\b"
    r"|\b(\w{4,}?)ed by,? and (?:\w+ )?\2"
)


def says_both_ways(text: str) -> bool:
    """Whether it has words such as "each other", or "influenced and was influenced by"."""
    return bool(_RECIPROCAL.search(text.lower()))


def check_one_way(lemma: str, one: Phrase, other: Phrase, premise: str) -> None:
    """Raise `Doubt` if the premise may tie the two by this word in the other direction too."""
    if lemma in VERBS["symmetric"]:
        raise Doubt("symmetric_verb")
    if _roles_match(one, other):
        raise Doubt("roles_match")
    if _are_peers(one, other):
        repeated = sum(word in forms_of(lemma) for word in re.findall(r"\w+", premise.lower())) > 1
        if repeated:
            raise Doubt("premise_repeats_the_verb")
        if lemma in VERBS["mutual"]:
            raise Doubt("verb_may_be_mutual")
        if says_both_ways(premise):
            raise Doubt("premise_says_both_ways")


def check_not_equated(lemma: str, one: Phrase, other: Phrase) -> None:
    """Prose has verbs and nouns that join two things of any kind as equals."""
    if lemma in LOGIC["equative"] - {"make", "cover"}:
        raise Doubt("equative_verb")
    heads = {phrase.referent.lemma_.lower() for phrase in (one, other)}
    if _are_peers(one, other) and heads & NAME_CUES["mutual"]:
        raise Doubt("mutual_noun")


def _are_peers(agent: Phrase, patient: Phrase) -> bool:
    """Whether the patient could as well act. Only a known thing under a being surely could not."""
    noun = patient.referent
    if len(noun) > 6 and noun.lower_.endswith(("ist", "ician")):
        return True
    unsure = not noun.is_lower or noun.lower_ == "something" or not nouns.is_known(noun.text)
    return (
        unsure
        or nouns.is_being(noun)
        or nouns.is_in(noun, "occupation", "party")
        or not nouns.is_being(agent.referent)
    )


def _roles_match(agent: Phrase, patient: Phrase) -> bool:
    """Whether each phrase could describe what the other one does."""
    for one in (agent.referent, *agent.head.conjuncts):
        for other in (patient.referent, *patient.head.conjuncts):
            names = {nouns.singular(one.text), nouns.singular(other.text)}
            if len(names) == 1 or any(names <= set(k.split()) for k in NOUNS["same_kind"]):
                return True
            vague = any(t.pos_ == "PRON" or nouns.is_in(t, "vague_human") for t in (one, other))
            if vague and nouns.is_human(one) and nouns.is_human(other):
                return True
            animals = nouns.is_in(one, "animal") and nouns.is_in(other, "animal")
            if animals and names & {"animal", "pet", "creature"}:
                return True
    return False
