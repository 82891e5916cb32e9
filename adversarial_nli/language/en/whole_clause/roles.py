"""A sentence as the clause of its main verb, with its agent (ARG0) and its patient (ARG1)."""

from dataclasses import dataclass, replace

from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.doubt import Doubt, NoMainVerb
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS
from adversarial_nli.language.en.lexicon.verbs import Agreement, VerbGroup
from adversarial_nli.language.en.phrases.hidden_verbs import check_hidden_verbs
from adversarial_nli.language.en.phrases.phrases import Phrase, check_articles, read_phrase
from adversarial_nli.language.en.phrases.true_objects import (
    check_particle,
    check_sense,
    check_true_object,
)
from adversarial_nli.language.en.predicates import predicate_at
from adversarial_nli.language.en.tree import children
from adversarial_nli.language.en.verb_groups import read_verb_group
from adversarial_nli.language.en.whole_clause.adjuncts import divide
from adversarial_nli.language.en.whole_clause.opening import read_opening
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.sentence import Predicate


@dataclass(frozen=True)
class Reading:
    """An active, transitive clause, and the tags that say how it was read."""

    clause: Clause
    tags: tuple[str, ...]

    @property
    def patient(self) -> Phrase:
        assert self.clause.patient
        return self.clause.patient


def read_clause(doc: Doc) -> Reading:
    """The clause of a parsed sentence. Raises `Doubt` unless every word finds its place."""
    main = _main_predicate(doc)
    verb, patients = main.head, main.roles_named("patient")
    if len(patients) != 1:
        raise Doubt("several_objects" if patients else "no_object")
    if not main.subject:
        raise Doubt("no_subject")
    if len(children(verb, "nsubj")) > 1:
        raise Doubt("several_subjects")
    subject, noun = main.subject.head, patients[0].head
    if not subject.right_edge.i < verb.i < noun.left_edge.i:
        raise Doubt("not_subject_verb_object")
    end = len(doc) - (doc[-1].text in (".", "!"))
    agent_end = subject.right_edge.i + 1
    agent = read_phrase(doc[subject.left_edge.i : agent_end], subject)
    if subject.i and subject.nbor(-1).dep_ == "compound" and _names_a_being_first(subject):
        raise Doubt("subject_may_hold_the_verb")
    if agent.open_comma and doc[agent_end].text == ",":
        agent_end += 1
    adverbs = _adverbs(doc[agent_end : verb.i])
    agent, group = _agree(agent, main)
    scene = _is_scene(agent, group, noun)
    if noun.head == verb:
        check_true_object(group.lemma, noun)
        if not scene:
            check_sense(group, subject, noun)
    for child in verb.rights:
        if child.dep_ == "prt" and (child.i < noun.i or noun.lower_ == "it"):
            check_particle(group.lemma, child.lower_, noun)
    check_articles(doc[:])
    rest = divide(verb, group.lemma, noun, end, scene=scene)
    check_hidden_verbs(verb, rest.object, noun)
    particle = _particle(doc[verb.i + 1 : noun.left_edge.i], noun)
    clause = Clause(
        opening=[*read_opening(doc[: subject.left_edge.i], agent)],
        agent=agent,
        adverbs=adverbs,
        verb=verb,
        group=group,
        particle=particle,
        patient=read_phrase(rest.object, noun),
        is_prepositional=noun.head != verb,
        beside_verb=[*rest.beside_verb],
        closing=[*rest.after_agent],
        stop=doc[end:].text or "." * doc.text.endswith("."),  # "Inc." holds the full stop too.
    )
    return Reading(clause, (*group.tags, "prepositional") if noun.head != verb else group.tags)


def _main_predicate(doc: Doc) -> Predicate:
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or any(t.text in ("?", ";", ":", ".", "!") for t in doc[:-1]):
        raise Doubt("several_sentences")
    if doc[-1].text == "?":
        raise Doubt("question")
    if doc.text.isupper():
        raise Doubt("all_capitals")
    root = roots[0]
    if any(child.dep_ in ("nsubjpass", "auxpass") for child in root.children):
        raise Doubt("already_passive")
    if root.pos_ == "AUX":
        raise Doubt("verb_is_a_copula")
    if not (main := predicate_at(root)):
        raise NoMainVerb("no_main_verb")
    if not root.is_lower:
        raise NoMainVerb("main_verb_is_capitalised")
    return main


def _names_a_being_first(subject: Token) -> bool:
    """Whether the last word of a subject may belong to the verb: "A player slam | dunks a ball"."""
    return subject.is_lower and nouns.is_being(subject.nbor(-1)) and not nouns.is_being(subject)


def _agree(agent: Phrase, main: Predicate) -> tuple[Phrase, VerbGroup]:
    """The verb group, and its subject with any doubt about number that the verb settles."""
    try:
        group = read_verb_group(main, agent.agreement)
    except Doubt:
        if agent.sure_of_number and not nouns.is_collective(agent.head):
            raise
        other = Agreement.SINGULAR if agent.agreement is Agreement.PLURAL else Agreement.PLURAL
        if agent.sure_of_number:  # "The team are", which may as well be singular.
            return agent, read_verb_group(main, Agreement.PLURAL)
        group = read_verb_group(main, other)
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


def _adverbs(span: Span) -> tuple[str, ...]:
    """Those between the subject and the verb, where nothing else but auxiliaries may stand."""
    adverbs = [token for token in span if token.dep_ != "aux"]
    for token in (each for each in adverbs if each.lower_ not in FUNCTION_WORDS["manner_adverb"]):
        if token.lower_ in FUNCTION_WORDS["scope"]:
            raise Doubt("negated_or_quantified_verb")
        raise Doubt(
            "adverb_may_describe_subject"
            if token.pos_ == "ADV"
            else "words_between_subject_and_verb"
        )
    return tuple(token.text for token in adverbs)


def _particle(span: Span, noun: Token) -> str:
    """What stands between the verb and its object: nothing, or a particle such as "up"."""
    if len(span) > 1 or any(token.dep_ != "prt" and token != noun.head for token in span):
        raise Doubt("words_between_verb_and_object")
    return span.text
