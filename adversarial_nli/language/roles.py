"""The agent (ARG0) and patient (ARG1) of a sentence's root verb, from its dependency parse."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from adversarial_nli.language import nouns
from adversarial_nli.language.adjuncts import divide
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.phrases import Phrase, read_phrase
from adversarial_nli.language.verbs import VerbGroup, read_verb_group
from adversarial_nli.language.wordlists import words


@dataclass(frozen=True)
class Clause:
    """An active, transitive sentence, as the parts that either voice is made of."""

    opening: Span
    agent: Phrase
    adverbs: tuple[str, ...]
    verb: Token
    group: VerbGroup
    particle: str
    patient: Phrase
    beside_verb: Span
    after_agent: Span
    stop: str
    tags: tuple[str, ...] = ()


def read_clause(doc: Doc) -> Clause:
    """The clause of a parsed sentence. Raises `Doubt` unless every word finds its place."""
    verb = _root_verb(doc)
    subject, noun = _only_child(verb, "nsubj", "no_subject"), _only_child(verb, "dobj", "no_object")
    if not subject.i < verb.i < noun.i:
        raise Doubt("complex_predicate")
    end = len(doc) - (doc[-1].text in (".", "!"))
    agent_end = subject.right_edge.i + 1
    agent = read_phrase(doc[subject.left_edge.i : agent_end], subject)
    if agent.open_comma and doc[agent_end].text == ",":
        agent_end += 1
    forms, adverbs = _verb_words(doc[agent_end : verb.i + 1])
    group = read_verb_group(forms, agent.agreement, tagged_past=verb.tag_ == "VBD")
    _check_true_object(group.lemma, noun)
    predicate = divide(verb, group.lemma, noun, end)
    return Clause(
        opening=_opening(doc[: subject.left_edge.i]),
        agent=agent,
        adverbs=adverbs,
        verb=verb,
        group=group,
        particle=_particle(doc[verb.i + 1 : noun.left_edge.i]),
        patient=read_phrase(predicate.object, noun),
        beside_verb=predicate.beside_verb,
        after_agent=predicate.after_agent,
        stop=doc[end:].text,
    )


def _root_verb(doc: Doc) -> Token:
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or any(t.text in ("?", ";", ":", ".", "!") for t in doc[:-1]):
        raise Doubt("not_one_statement")
    if doc[-1].text == "?" or doc.text.isupper():
        raise Doubt("not_one_statement")
    root = roots[0]
    if any(child.dep_ in ("nsubjpass", "auxpass") for child in root.children):
        raise Doubt("already_passive")
    if root.pos_ != "VERB":
        raise Doubt("no_object" if root.pos_ == "AUX" else "no_main_verb")
    if not root.is_lower:
        raise Doubt("no_main_verb")
    return root


def _only_child(verb: Token, relation: str, reason_if_none: str) -> Token:
    found = [child for child in verb.children if child.dep_ == relation]
    if len(found) != 1:
        raise Doubt("complex_predicate" if found else reason_if_none)
    return found[0]


def _verb_words(span: Span) -> tuple[list[str], tuple[str, ...]]:
    """The verb forms and the adverbs between the subject and the end of the verb."""
    forms, adverbs = [], []
    for token in span:
        if token.dep_ in ("aux", "ROOT"):
            forms.append(token.lower_.replace("’", "'"))
        elif token.lower_ in words("manner_adverbs"):
            adverbs.append(token.text)
        elif token.lower_ in words("scope_words"):
            raise Doubt("scope_would_shift")
        else:
            raise Doubt("adverb_may_describe_subject" if token.pos_ == "ADV" else "tangled_phrase")
    return forms, tuple(adverbs)


def _opening(span: Span) -> Span:
    """Words before the subject stay where they are, if they only set the scene."""
    for token in span:
        on_verb = token.head.dep_ == "ROOT" and not token.is_punct
        scene = token.dep_ == "prep" and token.lower_ in ("in", "on", "at", "during", "after")
        adverb = nouns.is_in(token, "setting_adverbs", "measure_nouns")
        bound = token.pos_ in ("VERB", "PRON") or nouns.is_in(token, "clothing_nouns")
        if bound or (on_verb and not (scene or adverb)) or (token.is_punct and token.text != ","):
            raise Doubt("complex_opening")
    return span


def _particle(span: Span) -> str:
    """What stands between the verb and its object: nothing, or a particle such as "up"."""
    if len(span) > 1 or any(token.dep_ != "prt" for token in span):
        raise Doubt("complex_predicate")
    return span.text


def _check_true_object(lemma: str, noun: Token) -> None:
    """Refuse what only looks like a verb acting on a patient."""
    phrase = f"{lemma} {nouns.singular(noun.text)}"
    if lemma in words("no_passive_verbs"):
        raise Doubt("verb_has_no_passive")
    if phrase in words("idioms") or f"{lemma} {noun.lower_}" in words("idioms"):
        raise Doubt("idiom")
    led = nouns.is_being(nouns.referent(noun)) or phrase in words("path_verbs")
    path = lemma in words("path_verbs") and not led
    measure = nouns.is_in(noun, "measure_nouns") and lemma not in ("enjoy", "celebrate")
    adverbial = noun.lower_ in words("adverbial_nouns") and not noun.n_lefts
    quantity = noun.lower_ == "lot" and nouns.referent(noun) == noun
    if path or measure or adverbial or quantity or not nouns.can_be_noun(noun.text):
        raise Doubt("object_is_no_patient")
