"""Whether a clause still says the same once its agent and patient have changed sides."""

from collections.abc import Sequence
from functools import lru_cache

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS
from adversarial_nli.language.en.lexicon.verbs import Agreement
from adversarial_nli.language.en.phrases.phrases import Phrase
from adversarial_nli.language.en.whole_clause.reader import read_clauses
from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.writing import tokens_in
from adversarial_nli.language.parser import Parser
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Skip

_RELATIVE_WORDS = frozenset(
    {"another", "other", "others", "eachother", "eachothers", "same", "own", "else"}
)


def movable_clauses(texts: Sequence[str], tools: Tools) -> list[Reading | Skip]:
    """For each text, a clause whose roles can move, or the reason it has none."""
    return list(_movable(tuple(texts), tools.parser))


@lru_cache(maxsize=1)  # Several transforms read the same shard in turn.
def _movable(texts: tuple[str, ...], parser: Parser) -> list[Reading | Skip]:
    return [
        each if isinstance(each, Skip) else _obstacle(each.clause, each.patient) or each
        for each in read_clauses(texts, parser)
    ]


def _obstacle(clause: Clause, patient: Phrase) -> Skip | None:
    if _has_scope_word(clause):
        return Skip("scope_would_shift")
    if clause.group.modal in ("can", "could"):
        return Skip("ability_belongs_to_subject")
    if _is_one_each(clause, patient):
        return Skip("object_is_one_each")
    if not clause.group.has_passive:
        return Skip("passive_of_perfect_or_modal_progressive")
    if clause.agent.span.text.lower() in ("it", "this", "that", "one"):
        return Skip("agent_may_be_a_dummy")  # "by it" or "by one", which may stand for nothing
    if _is_bound(clause, patient):
        return Skip("bound_to_subject")
    if _pronoun_may_switch(clause, patient):
        return Skip("pronoun_may_switch")
    if _number_is_unclear(patient):
        return Skip("patient_number_is_unclear")
    return None


def _has_scope_word(clause: Clause) -> bool:
    text = clause.verb.doc.text.lower()
    harmless = {"few"} if text.count("few") == text.count("a few") else set()
    return any(token.lower_ in FUNCTION_WORDS["scope"] - harmless for token in clause.verb.doc)


def _is_one_each(clause: Clause, patient: Phrase) -> bool:
    # "Two men wear a hat" is a hat each; "A hat is worn by two men" is one hat.
    one_thing = patient.span[0].lower_ in ("a", "an", "one")
    each = clause.group.lemma == "wear" or clause.agent.span[0].lower_ in ("all", "both", "many")
    return one_thing and each and clause.agent.agreement is Agreement.PLURAL


def _is_bound(clause: Clause, patient: Phrase) -> bool:
    """Whether a word that leans on the subject would come before it."""
    if any(token.lower_.endswith(("self", "selves")) for token in clause.verb.doc):
        return True
    moved = [*patient.span, *tokens_in(clause.beside_verb)]
    if any(token.lower_ in _RELATIVE_WORDS or token.tag_ == "PRP$" for token in moved):
        return True
    head = patient.head
    if head.pos_ in ("NUM", "DET") or head.lower_ in ("one", "ones", "some"):
        return patient.referent == head
    pronouns = [token for token in moved if token.lower_ in nouns.THIRD_PERSON]
    if pronouns == [head]:  # Free, unless the subject holds a noun that it could stand for.
        return bool(clause.opening) or clause.agent.head.n_rights > 0
    return bool(pronouns)


def _pronoun_may_switch(clause: Clause, patient: Phrase) -> bool:
    """Whether a later pronoun, which leans to the subject, fits both: "Tom saw Ivo as he left"."""
    later = (
        token.lower_ for token in tokens_in(clause.closing) if token.lower_ in nouns.THIRD_PERSON
    )
    return any(_fits(word, clause.agent) and _fits(word, patient) for word in later)


def _fits(pronoun: str, phrase: Phrase) -> bool:
    noun = phrase.referent
    if noun.lower_ in ("i", "me", "we", "us", "you"):
        return False
    if pronoun.startswith("th"):
        return phrase.agreement is Agreement.PLURAL
    if phrase.agreement is Agreement.PLURAL:
        return False
    if pronoun.startswith("it"):
        return not nouns.is_human(noun)
    return nouns.is_being(noun) or nouns.is_name(noun) or nouns.is_in(noun, "occupation")


def _number_is_unclear(patient: Phrase) -> bool:
    """Whether the patient may be one title ("Star Wars", "War and Peace") or several things."""
    head = patient.head
    titled = not head.is_lower and head.pos_ != "PRON"
    return not patient.sure_of_number or (titled and bool(head.conjuncts))
