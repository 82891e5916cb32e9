"""Write a clause in either voice, with its roles as they are or exchanged."""

import re

from adversarial_nli.language.clauses.roles import Clause
from adversarial_nli.language.lexicon.features import FUNCTION_WORDS

_SPACE_BEFORE_COMMA = re.compile(r",? ,")


def realise(clause: Clause, *, passive: bool, reverse: bool = False) -> str:
    """The sentence for a clause. `reverse` makes the patient act on the agent."""
    agent, patient = (clause.patient, clause.agent) if reverse else (clause.agent, clause.patient)
    subject = patient if passive else agent
    *auxiliaries, verb = clause.group.conjugate(subject.agreement, passive=passive)
    # "is still being used", but "is being carefully used".
    early = FUNCTION_WORDS["sentence_adverb"]
    manner = all(adverb.endswith("ly") and adverb not in early for adverb in clause.adverbs)
    cut = len(auxiliaries) if manner else 1
    verbs = [*auxiliaries[:cut], *clause.adverbs, *auxiliaries[cut:], verb]
    if passive:
        rest = [clause.particle, clause.beside_verb.text, "by", agent.text(subject=False)]
    else:
        rest = [clause.particle, patient.text(subject=False)]
        if patient.head.tag_ == "PRP" and not clause.is_prepositional:  # "picks him up"
            rest.reverse()
        rest.append(clause.beside_verb.text)
    parts = [
        clause.opening.text,
        subject.text(subject=True),
        *verbs,
        *rest,
        clause.after_agent.text,
    ]
    sentence = _SPACE_BEFORE_COMMA.sub(",", " ".join(filter(None, parts))).rstrip(",")
    return _capitalised(sentence).removesuffix(clause.stop) + clause.stop


def _capitalised(sentence: str) -> str:
    """With a capital first, unless the first word has a case of its own, as "iPhones" has."""
    first = sentence.split(maxsplit=1)[0]
    return sentence[0].upper() + sentence[1:] if first.islower() else sentence
