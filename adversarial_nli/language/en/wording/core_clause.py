"""Any clause of a sentence, cut down to its roles and the little that must stay with them."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, LOGIC, VERBS
from adversarial_nli.language.en.phrases.arguments import is_narrowed, read_argument
from adversarial_nli.language.en.phrases.phrases import Phrase
from adversarial_nli.language.en.phrases.true_objects import check_particle, check_true_object
from adversarial_nli.language.en.predicates import antecedent
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, is_aside
from adversarial_nli.language.en.verb_groups import read_verb_group
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.wording.frames import frame_of
from adversarial_nli.language.en.words import is_piece
from adversarial_nli.language.en.writing import Words
from adversarial_nli.language.sentence import Predicate, Role, Sentence

_LIMITING = (
    "formerly",
    "previously",
    "originally",
    "partially",
    "partly",
    "only",
    "largely",
    "normally",
    "usually",
    "typically",
    "generally",
    "sometimes",
)
_SETTINGS = ("in", "on", "at", "during", "after", "before", "since", "near", "despite")
_EMBEDDED = ("relative", "participle")


def in_other_voice(sentence: Sentence, predicate: Predicate) -> Iterator[Clause]:
    clause = _transitive(predicate, caption=sentence.is_caption)
    short = sentence.is_caption and predicate.position in _EMBEDDED
    yield replace(clause, passive=not clause.passive, short=short)


def in_own_voice(sentence: Sentence, predicate: Predicate) -> Iterator[Clause]:
    """If that is a mere piece of a caption, it is put in the simple tense."""
    caption = sentence.is_caption
    clause = replace(_transitive(predicate, caption=caption), short=caption)
    text = clause.text()
    if caption and is_piece(text, sentence.text) and not is_piece(sentence.text, text):
        clause = replace(clause, group=replace(clause.group, progressive=False))
    yield clause


def with_recipient_moved(sentence: Sentence, predicate: Predicate) -> Iterator[Clause]:
    """From "hands a girl a balloon", "hands a balloon to a girl"; in a caption, the reverse too."""
    verb, subject, caption = predicate.head, predicate.subject, sentence.is_caption
    gifts, takers = predicate.roles_named("patient"), predicate.roles_named("recipient")
    if not subject or predicate.is_passive or len(gifts) != 1 or len(takers) != 1:
        return
    misattached = predicate.position in _EMBEDDED and subject.head.dep_ != "nsubj"
    if misattached or children(verb, "prt", "xcomp", "ccomp"):
        return
    if caption and not takers[0].is_animate:
        return
    frame = frame_of(predicate)
    roles = (subject, *gifts, *takers)
    giver, gift, taker = (read_argument(role.head, whole=not caption) for role in roles)
    yield Clause(
        verb=verb,
        group=read_verb_group(predicate, giver.agreement, caption=caption),
        agent=giver,
        patient=gift,
        recipient=taker,
        double_object=caption and bool(takers[0].via),
        closing=frame,
    )


def bare(sentence: Sentence, predicate: Predicate) -> Iterator[Clause]:
    """From "The nurse behind the pilot is waving", "The nurse is waving"."""
    if not predicate.subject or predicate.is_passive:
        return
    frame, subject = frame_of(predicate), read_argument(predicate.subject.head, whole=False)
    group = read_verb_group(predicate, subject.agreement, caption=sentence.is_caption)
    patient = _needed_object(predicate.head, group.lemma)
    yield Clause(
        verb=predicate.head, group=group, agent=subject, patient=patient, short=True, closing=frame
    )


def _needed_object(verb: Token, lemma: str) -> Phrase | None:
    rest = [t for t in verb.rights if t.dep_ not in ("punct", "advcl", "cc", "conj")]
    if not rest:
        return None
    if rest[0].dep_ == "dobj" and not children(verb, "prt") and lemma not in VERBS["placement"]:
        patient = read_argument(rest[0], whole=False)
        return replace(patient, reworded=patient.text(subject=False))  # and so is not shortened
    if lemma in VERBS["no_passive"] and lemma != "look" and {t.dep_ for t in rest} == {"prep"}:
        return None
    raise Doubt("verb_needs_its_complement")


def _transitive(predicate: Predicate, *, caption: bool) -> Clause:
    """A caption describes one scene, so every phrase that only narrows a noun or a verb can go."""
    verb, (subject, other) = predicate.head, _two_roles(predicate)
    frame = frame_of(predicate)
    first, second = (read_argument(role.head, whole=not caption) for role in (subject, other))
    if first.span.start < second.span.end and second.span.start < first.span.end:
        raise Doubt("roles_overlap")
    if not caption and any(_is_generic(p, verb) and is_narrowed(p) for p in (first, second)):
        raise Doubt("generic_subject_is_narrowed")  # "People who smoke" are not "people"
    if not other.via and any(t.dep_ == "prep" and t.i < other.head.i for t in verb.rights):
        raise Doubt("phrase_before_object")  # only a long object stands after a date
    if caption and any(t.left_edge.tag_ == "TO" for t in children(verb, "advcl", "xcomp")):
        raise Doubt("caption_has_an_infinitive")
    if caption and predicate.position in _EMBEDDED and not _surely_describes(verb, subject.head):
        raise Doubt("clause_may_describe_another_noun")
    if (
        not caption
        and verb.tag_ == "VBG"
        and any(aux.lemma_ == "be" for aux in verb.lefts)
        and not (subject.is_animate or subject.entity_type)
    ):
        raise Doubt("progressive_may_be_a_gerund")  # "The job was unloading vans"
    if predicate.position in ("adverbial", "complement", "coordinate") and not _has_tense(verb):
        raise Doubt("clause_has_no_tense")
    agent, patient = (second, first) if predicate.is_passive else (first, second)
    group = read_verb_group(predicate, first.agreement, caption=caption)
    if not group.has_passive:
        raise Doubt("verb_group_has_no_passive")
    particles = children(verb, "prt")
    for particle in particles:
        check_particle(group.lemma, particle.lower_, patient.head)
    if prepositional := other.name == "patient" and bool(other.via):
        particles = [other.head.head]
    else:
        check_true_object(group.lemma, patient.head)
    used = {subject.head, other.head, other.head.head, *particles}
    rest = [child for child in verb.children if child not in used and antecedent(child) not in used]
    beside_verb, setting = _adjuncts(verb, group.lemma, rest, caption=caption)
    return Clause(
        verb=verb,
        group=group,
        agent=agent,
        patient=patient,
        passive=predicate.is_passive,
        particle=" ".join(token.lower_ for token in particles),
        is_prepositional=prepositional,
        beside_verb=beside_verb,
        closing=[*setting, *frame],
    )


def _two_roles(predicate: Predicate) -> tuple[Role, Role]:
    """Its subject, and the other of its agent and its patient."""
    subject = predicate.subject
    others = [role for role in predicate.roles_named("agent", "patient") if role is not subject]
    if not subject:
        raise Unread("clause_has_no_subject")
    if len(others) != 1 or others[0].name == subject.name:
        raise Unread("no_agent_and_patient")
    if others[0].via in ("with", "on", "for"):
        raise Unread("object_follows_a_loose_preposition")
    return subject, others[0]


def _has_tense(verb: Token) -> bool:
    """Whether it has one of its own, or shares that of a verb that it is joined to."""
    while verb.dep_ == "conj" and not finite_word(verb):
        verb = verb.head
    return finite_word(verb) is not None


def _surely_describes(verb: Token, noun: Token) -> bool:
    """In "sits at a bar eating a pie", it is not the bar that eats."""
    near = noun.dep_ == "nsubj" or (verb.dep_ == "relcl" and verb.left_edge.lower_ == "who")
    return noun == verb.head and near and nouns.is_being(nouns.referent(noun))


def _is_generic(phrase: Phrase, verb: Token) -> bool:
    """Whether a subject with no article of its own may speak of a whole kind."""
    subject = phrase.head.dep_ in SUBJECTS or phrase.head == verb.head
    definite = phrase.head.pos_ == "PROPN" or phrase.span[0].lower_ in ("the", "this", "these")
    own_clause = verb.head == phrase.head and phrase.span[0].lower_ in ("a", "an")
    return subject and not definite and not own_clause


def _adjuncts(verb: Token, lemma: str, rest: list[Token], *, caption: bool) -> tuple[Words, Words]:
    """The phrases to keep beside the verb, and a date to keep at the end. The others can go."""
    beside_verb: list[Token] = []
    setting: Words = []
    for child in rest:
        if child.dep_ in ("dative", "oprd", "xcomp", "ccomp", "acomp", "attr", "dep", "csubj"):
            raise Doubt("clause_has_a_complement")
        if child.dep_ == "advmod" and child.lower_ not in LOGIC["aside"]:
            manner = child.lower_.endswith("ly") or child.lower_ in FUNCTION_WORDS["manner_adverb"]
            harmless = manner or child.lower_ in FUNCTION_WORDS["setting_adverb"]
            if not harmless or child.lower_ in _LIMITING:
                raise Doubt("adverb_cannot_be_dropped")
        if child.dep_ != "prep" or child.lower_ == "according":
            continue
        words = list(child.subtree)
        objects = children(child, "pobj")
        if objects and objects[0].ent_type_ == "DATE" and child.lower_ in ("in", "on"):
            setting = setting or ([] if any(t.pos_ == "VERB" for t in words) else _plain(words))
        elif not caption and f"{lemma} {child.lower_}" in VERBS["governs"] and child.lower_ == "on":
            raise Doubt("verb_needs_its_preposition")  # "blames the leaks on"
        elif caption or child.i < verb.i or is_aside(child) or child.lower_ in _SETTINGS:
            if lemma in VERBS["placement"]:
                raise Doubt("place_cannot_be_dropped")
        elif len(words) > 10 or not _plain(words) or child.lower_ in ("by", "with", "as"):
            raise Doubt("adjunct_cannot_be_kept")
        else:
            beside_verb += words
    return beside_verb, setting


def _plain(words: list[Token]) -> Words:
    """The words, or none if they hold a pronoun, a clause or a break."""
    leaning = any(t.pos_ in ("PRON", "AUX") or t.dep_ in ("relcl", "acl", "pcomp") for t in words)
    broken = words[-1].is_punct or any(t.text in '("“;:' for t in words)
    return [] if leaning or broken else [*words]
