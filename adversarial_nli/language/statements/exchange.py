"""Let two noun phrases of a sentence trade places, and mend the words that depend on them."""

from spacy.tokens import Token

from adversarial_nli.language.clauses.phrases import Phrase
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.verbs import Agreement, inflect
from adversarial_nli.language.statements.arguments import is_narrowed, subject_of
from adversarial_nli.language.statements.assertion import SUBJECTS, children, finite_word
from adversarial_nli.language.statements.writing import Edits

_AUXILIARIES = [("is", "are"), ("was", "were"), ("has", "have"), ("does", "do")]
_PLURAL_PRONOUNS = ("they", "them", "their", "themselves")


def exchanged(one: Phrase, other: Phrase) -> Edits:
    """The edits that put each phrase in the other's place."""
    return _replaced(one, other) | _replaced(other, one)


def _replaced(old: Phrase, new: Phrase) -> dict[int, str]:
    doc, head = old.span.doc, old.head
    edits = dict.fromkeys(range(old.span.start, old.span.end), "")
    edits[old.span.start] = new.text(subject=head.dep_ in SUBJECTS)
    if any(t.lower_ in nouns.THIRD_PERSON for t in doc[old.span.end :]) and _is_subject(head):
        pronouns = {t.lower_ for t in doc[old.span.end :]} & nouns.THIRD_PERSON
        if old.agreement != new.agreement or _is_person(old) != _is_person(new):
            raise Doubt("pronoun_would_clash" if pronouns else "bound_to_subject")
    for clause in (c for token in old.span for c in children(token, "relcl") if c not in old.span):
        pronoun = clause.left_edge.nbor() if clause.left_edge.is_punct else clause.left_edge
        if clause.head != head or pronoun.lower_ not in ("who", "which", "that"):
            raise Doubt("tangled_phrase")
        if pronoun.lower_ != "that" and _is_person(old) != _is_person(new):
            edits[pronoun.i] = "who" if _is_person(new) else "which"
    described = new.head.pos_ == "PRON" and any(t not in old.span for t in head.rights)
    if described or (new.head.pos_ == "PROPN" and head.pos_ != "PROPN" and is_narrowed(old)):
        raise Doubt("tangled_phrase")  # a name or a pronoun cannot be narrowed down
    if old.agreement != new.agreement:
        predicated = head.dep_ == "nsubj" and children(head.head, "attr")
        if predicated or children(head, "appos") or head.dep_ in ("attr", "appos"):
            raise Doubt("number_mismatch")
        verbs = (t for t in doc if t.pos_ in ("VERB", "AUX") and subject_of(t) == head)
        for word in filter(None, map(finite_word, verbs)):
            edits[word.i] = _agreeing(word, new.agreement)
    return edits


def _is_subject(noun: Token) -> bool:
    return noun.dep_ in ("nsubj", "nsubjpass") or bool(children(noun, "acl", "relcl"))


def _is_person(phrase: Phrase) -> bool:
    noun = phrase.referent
    who = any(t.lower_ == "who" for clause in children(phrase.head, "relcl") for t in clause.lefts)
    return (
        noun.ent_type_ == "PERSON" or nouns.is_human(noun) or nouns.is_in(noun, "occupation") or who
    )


def _agreeing(word: Token, subject: Agreement) -> str:
    plural = subject is Agreement.PLURAL
    for forms in _AUXILIARIES:
        if word.lower_ in forms:
            return forms[plural]
    if word.tag_ in ("VBD", "MD"):
        return word.text
    if not word.is_alpha:
        raise Doubt("irregular_verb_group")
    return word.lemma_ if plural else inflect(word.lemma_, "VBZ")
