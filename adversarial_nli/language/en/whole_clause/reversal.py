"""Whether a clause turns false once its agent and its patient are exchanged."""

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.edits.symmetry import check_one_way
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import VERBS
from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.language.en.writing import tokens_in


def check_reversible(reading: Reading, premise: str, *, passive: bool) -> None:
    clause = reading.clause
    rest = {token.lower_ for token in tokens_in([*clause.beside_verb, *clause.closing])}
    if passive and not clause.agent.sure_of_number:
        raise Doubt("agent_number_is_unclear")
    check_one_way(clause.group.lemma, clause.agent, reading.patient, premise)
    if clause.particle == "with" or "with" in rest:
        raise Doubt("verb_takes_with")
    if rest & (nouns.THIRD_PERSON | {"together", "another", "other", "others"}):
        raise Doubt("adjunct_leans_on_a_role")


def plausibility_tag(reading: Reading) -> str:
    """A reversal between two beings is plausible, so it cannot be guessed without the premise."""
    roles = (reading.clause.agent.referent, reading.patient.referent)
    others = [noun for noun in roles if not nouns.is_being(noun)]
    if not all(map(nouns.is_name, others)):
        return "with_thing"
    # A name may be anyone's or anything's, unless the verb is one for people.
    for_people = reading.clause.group.lemma in VERBS["one_way"]
    return "with_name" if others and not for_people else "two_beings"
