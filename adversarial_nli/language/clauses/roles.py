"""The agent (ARG0) and patient (ARG1) of a sentence's root verb, from its dependency parse."""

from dataclasses import dataclass, replace

from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.clauses.adjuncts import divide
from adversarial_nli.language.clauses.hidden_verbs import check_hidden_verbs
from adversarial_nli.language.clauses.opening import read_opening
from adversarial_nli.language.clauses.phrases import Phrase, check_articles, read_phrase
from adversarial_nli.language.clauses.true_objects import (
    check_particle,
    check_sense,
    check_true_object,
)
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import FUNCTION_WORDS, VERBS
from adversarial_nli.language.lexicon.verbs import Agreement, VerbGroup, read_verb_group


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

    @property
    def is_prepositional(self) -> bool:
        """Whether `particle` is the preposition of a verb such as "look at"."""
        return self.patient.head.head != self.verb


def read_clause(doc: Doc) -> Clause:
    """The clause of a parsed sentence. Raises `Doubt` unless every word finds its place."""
    verb = _root_verb(doc)
    noun = _prepositional_object(verb) or _only_child(verb, "dobj", "no_object")
    subject = _only_child(verb, "nsubj", "no_subject")
    if not subject.right_edge.i < verb.i < noun.left_edge.i:
        raise Doubt("complex_predicate")
    end = len(doc) - (doc[-1].text in (".", "!"))
    agent_end = subject.right_edge.i + 1
    agent = read_phrase(doc[subject.left_edge.i : agent_end], subject)
    if subject.i and subject.nbor(-1).dep_ == "compound" and _names_a_being_first(subject):
        raise Doubt("verb_inside_phrase")
    if agent.open_comma and doc[agent_end].text == ",":
        agent_end += 1
    forms, adverbs = _verb_words(doc[agent_end : verb.i + 1])
    agent, group = _agree(agent, forms, tagged_past=verb.tag_ == "VBD")
    scene = _is_scene(agent, group, noun)
    if noun.head == verb:
        check_true_object(group.lemma, noun)
        if not scene:
            check_sense(group, subject, noun)
    for child in verb.rights:
        if child.dep_ == "prt" and (child.i < noun.i or noun.lower_ == "it"):
            check_particle(group.lemma, child.lower_, noun)
    check_articles(doc[:])
    predicate = divide(verb, group.lemma, noun, end, scene=scene)
    check_hidden_verbs(verb, predicate.object, noun)
    particle = _particle(doc[verb.i + 1 : noun.left_edge.i], noun)
    return Clause(
        opening=read_opening(doc[: subject.left_edge.i], agent),
        agent=agent,
        adverbs=adverbs,
        verb=verb,
        group=group,
        particle=particle,
        patient=read_phrase(predicate.object, noun),
        beside_verb=predicate.beside_verb,
        after_agent=predicate.after_agent,
        stop=doc[end:].text or "." * doc.text.endswith("."),  # "Inc." holds the full stop too.
        tags=() if noun.head == verb else ("prepositional",),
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


def _names_a_being_first(subject: Token) -> bool:
    """Whether the last word of a subject may belong to the verb: "A player slam | dunks a ball"."""
    return subject.is_lower and nouns.is_being(subject.nbor(-1)) and not nouns.is_being(subject)


def _only_child(verb: Token, relation: str, reason_if_none: str) -> Token:
    found = [child for child in verb.children if child.dep_ == relation]
    if len(found) != 1:
        raise Doubt("complex_predicate" if found else reason_if_none)
    return found[0]


def _prepositional_object(verb: Token) -> Token | None:
    """The patient of a verb such as "look at", unless it is a place or a companion."""
    preposition = next(verb.rights, None)
    if preposition is None or f"{verb.lemma_} {preposition.lower_}" not in VERBS["prepositional"]:
        return None
    noun = next((child for child in preposition.rights if child.dep_ == "pobj"), None)
    if noun is None or nouns.is_in(noun, "setting", "measure", "surface"):
        return None
    if preposition.lower_ in ("with", "on") and (
        nouns.is_being(nouns.referent(noun)) or noun.is_title
    ):
        return None
    return noun


def _agree(agent: Phrase, forms: list[str], *, tagged_past: bool) -> tuple[Phrase, VerbGroup]:
    """The verb group, and its subject with any doubt about number that the verb settles."""
    try:
        group = read_verb_group(forms, agent.agreement, tagged_past=tagged_past)
    except Doubt:
        if agent.sure_of_number and not nouns.is_collective(agent.head):
            raise
        other = Agreement.SINGULAR if agent.agreement is Agreement.PLURAL else Agreement.PLURAL
        if agent.sure_of_number:  # "The team are", which may as well be singular.
            return agent, read_verb_group(forms, Agreement.PLURAL, tagged_past=tagged_past)
        group = read_verb_group(forms, other, tagged_past=tagged_past)
        agent = replace(agent, agreement=other)
    one, many = (group.conjugate(n, passive=False) for n in (Agreement.SINGULAR, Agreement.PLURAL))
    return replace(agent, sure_of_number=agent.sure_of_number or one != many), group


def _is_scene(agent: Phrase, group: VerbGroup, noun: Token) -> bool:
    """Whether the clause tells what can be seen going on, as a caption does."""
    who = agent.referent
    if who.lower_ in ("i", "we", "you", "it") or (who.pos_ == "PROPN" and not nouns.is_being(who)):
        return False
    present = not (group.past or group.perfect or group.modal)
    return group.progressive or (present and nouns.is_being(who) and not nouns.is_relational(noun))


def _verb_words(span: Span) -> tuple[list[str], tuple[str, ...]]:
    """The verb forms and the adverbs between the subject and the end of the verb."""
    forms, adverbs = [], []
    for token in span:
        if token.dep_ in ("aux", "ROOT"):
            forms.append(token.lower_.replace("’", "'"))
        elif token.lower_ in FUNCTION_WORDS["manner_adverb"]:
            adverbs.append(token.text)
        elif token.lower_ in FUNCTION_WORDS["scope"]:
            raise Doubt("scope_would_shift")
        else:
            raise Doubt("adverb_may_describe_subject" if token.pos_ == "ADV" else "tangled_phrase")
    return forms, tuple(adverbs)


def _particle(span: Span, noun: Token) -> str:
    """What stands between the verb and its object: nothing, or a particle such as "up"."""
    if len(span) > 1 or any(token.dep_ != "prt" and token != noun.head for token in span):
        raise Doubt("complex_predicate")
    return span.text
