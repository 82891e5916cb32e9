"""Who does what to whom in any clause of a sentence, and how to say that in either voice."""

from dataclasses import dataclass
from itertools import product

from spacy.tokens import Token

from adversarial_nli.language.clauses.phrases import Phrase
from adversarial_nli.language.clauses.true_objects import check_particle, check_true_object
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import FUNCTION_WORDS, LOGIC, VERBS
from adversarial_nli.language.lexicon.verbs import VerbGroup, inflect, lemmas_of
from adversarial_nli.language.statements.arguments import (
    antecedent,
    as_object,
    is_narrowed,
    read_argument,
    subject_of,
)
from adversarial_nli.language.statements.assertion import children, finite_word, frame_of, is_aside
from adversarial_nli.language.statements.writing import Words, written

_LIMITING = ("formerly", "previously", "originally", "partially", "partly", "only", "largely")
_SETTINGS = ("in", "on", "at", "during", "after", "before", "since", "near", "despite")


@dataclass(frozen=True)
class Event:
    """`beside_verb` completes the verb, `setting` dates it, and `frame` says who reports it."""

    verb: Token
    group: VerbGroup
    passive: bool
    agent: Phrase
    patient: Phrase
    particle: str
    beside_verb: Words
    setting: Words
    frame: Words

    def sentence(self, agent: Phrase, patient: Phrase, texts: list[str], *, passive: bool) -> str:
        """The event between these two, whose `texts` come in the same order."""
        verbs = self.group.conjugate((patient if passive else agent).agreement, passive=passive)
        verbs += self.particle.split()
        if passive:
            words = [texts[1], *verbs, *self.beside_verb, "by", as_object(texts[0])]
        else:
            words = [texts[0], *verbs, as_object(texts[1]), *self.beside_verb]
        return written([*words, *self.setting, *self.frame]).removesuffix(".") + "."


def read_event(verb: Token, *, caption: bool) -> Event:
    """The event of a verb with two roles. Raises `Doubt` unless the sentence asserts it.

    A caption describes one scene, so every phrase that only narrows a noun or a verb can go.
    """
    subject, other, passive = _roles(verb)
    frame = frame_of(verb)
    first, second = (read_argument(noun, whole=not caption) for noun in (subject, other))
    if first.span.start < second.span.end and second.span.start < first.span.end:
        raise Doubt("tangled_phrase")
    if not caption and any(_is_generic(p, verb) and is_narrowed(p) for p in (first, second)):
        raise Doubt("scope_would_shift")  # "People who smoke" are not "people"
    if other.dep_ == "dobj" and any(t.dep_ == "prep" and t.i < other.i for t in verb.rights):
        raise Doubt("tangled_phrase")  # only a long object stands after a date
    if caption and any(t.left_edge.tag_ == "TO" for t in children(verb, "advcl", "xcomp")):
        raise Doubt("second_verb")
    if caption and verb.dep_ in ("acl", "relcl") and not _surely_describes(verb, subject):
        raise Doubt("unclear_attachment")
    agent, patient = (second, first) if passive else (first, second)
    group = read_group(verb, first, passive=passive, caption=caption)
    particles = children(verb, "prt")
    for particle in particles:
        check_particle(group.lemma, particle.lower_, patient.head)
    if other.head.dep_ == "prep":
        particles = [other.head]
    else:
        check_true_object(group.lemma, patient.head)
    used = {subject, other, other.head, *particles}
    rest = [child for child in verb.children if child not in used and antecedent(child) not in used]
    beside_verb, setting = _adjuncts(verb, group.lemma, rest, caption=caption)
    particle_text = " ".join(token.lower_ for token in particles)
    return Event(verb, group, passive, agent, patient, particle_text, beside_verb, setting, frame)


def read_group(verb: Token, subject: Phrase, *, passive: bool, caption: bool) -> VerbGroup:
    """The tense and aspect that the verb's words spell. A participle takes the root's."""
    auxiliaries = children(verb, "aux", "auxpass")
    if verb.dep_ == "acl" and not auxiliaries:
        return _participle(verb, passive=passive, caption=caption)
    if verb.dep_ == "conj" and not auxiliaries and not finite_word(verb):
        if verb.tag_ != verb.head.tag_:
            raise Doubt("irregular_verb_group")
        auxiliaries = children(verb.head, "aux", "auxpass")
    forms = [token.lower_ for token in auxiliaries]
    modal = "will" if forms[:1] == ["will"] else None
    tagged_past = verb.tag_ == "VBD"
    for past, perfect, progressive in product((tagged_past, not tagged_past), *[(False, True)] * 2):
        for lemma in lemmas_of(verb.lower_, "VB" if verb.tag_ == "VBP" else verb.tag_):
            group = VerbGroup(lemma, past, modal, perfect, progressive)
            *needed, main = group.conjugate(subject.agreement, passive=passive)
            if needed == forms and (forms or main == verb.lower_):
                if progressive and (perfect or modal):
                    raise Doubt("no_natural_passive")
                return group
    raise Doubt("irregular_verb_group")


def _surely_describes(verb: Token, noun: Token) -> bool:
    """In "sits at a bar eating a pie", it is not the bar that eats."""
    near = noun.dep_ == "nsubj" or (verb.dep_ == "relcl" and verb.left_edge.lower_ == "who")
    return noun == verb.head and near and nouns.is_being(nouns.referent(noun))


def _participle(verb: Token, *, passive: bool, caption: bool) -> VerbGroup:
    lemmas = lemmas_of(verb.lower_, "VBN" if passive else "VBG")
    tense = finite_word(verb.sent.root)
    if not lemmas or not tense or tense.tag_ == "MD":
        raise Doubt("irregular_verb_group")
    past = tense.tag_ == "VBD"
    if caption:
        return VerbGroup(lemmas[0], past=past, progressive=not passive)
    if passive and lemmas[0] not in LOGIC["state"] and inflect(lemmas[0], "VBN") == verb.lower_:
        return VerbGroup(lemmas[0], past=True)
    return VerbGroup(lemmas[0], past=past)


def _roles(verb: Token) -> tuple[Token, Token, bool]:
    """The noun that the verb is said of, the other one, and whether the verb is passive."""
    subject = subject_of(verb)
    agents = [noun for by in children(verb, "agent") for noun in children(by, "pobj")]
    objects = [antecedent(noun) for noun in children(verb, "dobj")]
    if not objects and not agents:
        objects = [
            noun
            for preposition in children(verb, "prep")
            if f"{verb.lemma_} {preposition.lower_}" in VERBS["prepositional"]
            and preposition.i == verb.i + 1
            and preposition.lower_ not in ("with", "on", "for")
            for noun in children(preposition, "pobj")
            if not nouns.is_in(noun, "setting")
        ]
    if subject is None or len(agents + objects) != 1 or (objects and children(verb, "auxpass")):
        raise Doubt("no_object" if subject else "no_subject")
    return subject, (agents + objects)[0], bool(agents)


def _is_generic(phrase: Phrase, verb: Token) -> bool:
    """Whether a subject with no article of its own may speak of a whole kind."""
    subject = phrase.head.dep_ in ("nsubj", "nsubjpass") or phrase.head == verb.head
    definite = phrase.head.pos_ == "PROPN" or phrase.span[0].lower_ in ("the", "this", "these")
    own_clause = verb.head == phrase.head and phrase.span[0].lower_ in ("a", "an")
    return subject and not definite and not own_clause


def _adjuncts(verb: Token, lemma: str, rest: list[Token], *, caption: bool) -> tuple[Words, Words]:
    """The phrases to keep beside the verb, and a date to keep at the end. The others can go."""
    beside_verb: Words = []
    setting: Words = []
    for child in rest:
        if child.dep_ in ("dative", "oprd", "xcomp", "ccomp", "acomp", "attr", "dep", "csubj"):
            raise Doubt("complex_predicate")
        if child.dep_ == "advmod" and child.lower_ not in LOGIC["aside"]:
            manner = child.lower_.endswith("ly") or child.lower_ in FUNCTION_WORDS["manner_adverb"]
            harmless = manner or child.lower_ in FUNCTION_WORDS["setting_adverb"]
            if not harmless or child.lower_ in _LIMITING:
                raise Doubt("adverb_may_describe_subject")
        if child.dep_ == "advcl" and child.left_edge.tag_ == "TO" and lemma == "use":
            continue
        if child.dep_ != "prep" or child.lower_ == "according":
            continue
        words = list(child.subtree)
        objects = children(child, "pobj")
        if objects and objects[0].ent_type_ == "DATE" and child.lower_ in ("in", "on"):
            setting = setting or ([] if any(t.pos_ == "VERB" for t in words) else _plain(words))
        elif caption or child.i < verb.i or is_aside(child) or child.lower_ in _SETTINGS:
            if lemma in VERBS["placement"]:
                raise Doubt("complex_predicate")
        elif len(words) > 10 or not _plain(words) or child.lower_ in ("by", "with", "as"):
            raise Doubt("unclear_attachment")
        else:
            beside_verb += words
    return beside_verb, setting


def _plain(words: list[Token]) -> Words:
    """The words, or none if they hold a pronoun, a clause or a break."""
    leaning = any(t.pos_ in ("PRON", "AUX") or t.dep_ in ("relcl", "acl", "pcomp") for t in words)
    broken = words[-1].is_punct or any(t.text in '("“;:' for t in words)
    return [] if leaning or broken else [*words]
