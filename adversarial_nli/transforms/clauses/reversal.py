"""Exchange the roles of an entailed clause, where the premise cannot also support the result."""

import re
from dataclasses import replace

from adversarial_nli.language.clauses.phrases import Phrase
from adversarial_nli.language.clauses.roles import Clause
from adversarial_nli.language.clauses.voice import realise
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import NOUNS, VERBS
from adversarial_nli.language.lexicon.verbs import inflect
from adversarial_nli.schema import Label, Pair, Skip

_BOTH_WAYS = re.compile(r"\b(each ?other|one another|together|back and forth|turns|mutual\w*)\b")


def reverse(pair: Pair, clause: Clause | Skip, *, passive: bool) -> Pair | Skip:
    """The contradiction that reverses the pair's hypothesis, in the voice asked for."""
    if pair.label is not Label.ENTAILMENT:
        return Skip("not_an_entailment")
    if isinstance(clause, Skip):
        return clause
    if passive and not clause.agent.sure_of_number:
        return Skip("unclear_number")
    return _obstacle(clause, pair.premise.lower()) or replace(
        pair,
        hypothesis=realise(clause, passive=passive, reverse=True),
        label=Label.CONTRADICTION,
        contrast_hypothesis=realise(clause, passive=passive),
        contrast_label=Label.ENTAILMENT,
        tags=(*clause.group.tags, *clause.tags, _patient_tag(clause)),
    )


def _patient_tag(clause: Clause) -> str:
    """A reversal between two beings is plausible, so it cannot be guessed without the premise."""
    roles = (clause.agent.referent, clause.patient.referent)
    others = [noun for noun in roles if not nouns.is_being(noun)]
    if not all(map(nouns.is_name, others)):
        return "with_thing"
    # A name may be anyone's or anything's, unless the verb is one for people.
    return "with_name" if others and clause.group.lemma not in VERBS["one_way"] else "two_beings"


def _obstacle(clause: Clause, premise: str) -> Skip | None:
    rest = [*clause.beside_verb, *clause.after_agent]
    if clause.group.lemma in VERBS["symmetric"]:
        return Skip("symmetric_verb")
    if clause.particle == "with" or any(token.lower_ == "with" for token in rest):
        return Skip("verb_takes_with")
    leaning = nouns.THIRD_PERSON | {"together", "another", "other", "others"}
    if any(token.lower_ in leaning for token in rest):
        return Skip("bound_to_subject")
    if roles_match(clause.agent, clause.patient):
        return Skip("roles_match")
    if _could_be_mutual(clause, premise):
        return Skip("premise_may_hold_both_ways")
    return None


def roles_match(agent: Phrase, patient: Phrase) -> bool:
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


def _could_be_mutual(clause: Clause, premise: str) -> bool:
    """Whether the two are peers, and the verb or the premise lets the act run both ways."""
    agent, patient = clause.agent.referent, clause.patient.referent
    unsure = (
        not patient.is_lower or patient.lower_ == "something" or not nouns.is_known(patient.text)
    )
    acts = nouns.is_being(patient) or unsure
    if not acts and nouns.is_being(agent):
        return False
    lemma = clause.group.lemma
    forms = {lemma, *(inflect(lemma, tag) for tag in ("VBZ", "VBD", "VBG", "VBN"))}
    repeated = sum(word in forms for word in re.findall(r"\w+", premise)) > 1
    return repeated or lemma in VERBS["mutual"] or bool(_BOTH_WAYS.search(premise))
