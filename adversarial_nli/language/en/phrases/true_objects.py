"""Refuse a noun after a verb that the verb does not act on: a path, a measure, half an idiom."""

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, NOUNS, VERBS
from adversarial_nli.language.en.lexicon.verbs import VerbGroup


def check_true_object(lemma: str, noun: Token) -> None:
    """Refuse what only looks like a verb acting on a patient."""
    phrase = f"{lemma} {nouns.singular(noun.text)}"
    if lemma in VERBS["no_passive"]:
        raise Doubt("verb_has_no_passive")
    owned = any(child.dep_ == "poss" and child.pos_ != "PRON" for child in noun.lefts)
    whole = noun.doc[noun.left_edge.i : noun.i + 1].text.lower()
    if not owned and {phrase, f"{lemma} {noun.lower_}", f"{lemma} {whole}"} & VERBS["idiom"]:
        raise Doubt("idiom")
    led = nouns.is_being(nouns.referent(noun)) or phrase in VERBS["path"]
    path = lemma in VERBS["path"] and not led
    measure = nouns.is_in(nouns.referent(noun), "measure") and lemma not in ("enjoy", "celebrate")
    dummy = noun.lower_ == "it" and any(
        t.dep_ in ("advcl", "ccomp") or t.lower_ in ("here", "there") for t in noun.head.rights
    )
    alone = not noun.n_lefts or noun.nbor(-1).lower_ == "one"  # "brings the small one | home"
    adverbial = dummy or (noun.lower_ in NOUNS["adverbial"] and alone)
    quantity = noun.lower_ == "lot" and nouns.referent(noun) == noun
    # The lexicon misses some nouns ("top"), but they follow an article, and a verb follows a noun.
    stray_verb = not nouns.can_be_noun(noun.text) and not (
        noun.left_edge.pos_ == "DET" and noun.nbor(-1).pos_ in ("DET", "ADJ")
    )
    if path:
        raise Doubt("object_is_a_path")
    if measure:
        raise Doubt("object_is_a_measure")
    if adverbial or quantity:
        raise Doubt("object_is_adverbial")
    if stray_verb:
        raise Doubt("object_may_be_a_verb")
    if not noun.n_lefts and noun.lower_ in NOUNS["played"] and lemma in VERBS["handling"]:
        raise Doubt("handled_object_lacks_article")
    if not noun.n_lefts and nouns.singular(noun.text) == lemma != "drink":
        raise Doubt("cognate_object")


def check_sense(group: VerbGroup, subject: Token, noun: Token) -> None:
    """Refuse the senses with no passive that common verbs take on in prose."""
    lemma, agent = group.lemma, nouns.referent(subject)
    if group.modal == "would" and lemma in VERBS["wish"]:
        raise Doubt("verb_states_a_wish")
    acts = nouns.is_being(agent) or nouns.is_in(agent, "occupation") or nouns.is_name(agent)
    if lemma in VERBS["personal"] and not (acts or group.progressive):
        raise Doubt("verb_needs_a_personal_subject")
    if lemma in ("make", "prove") and nouns.is_human(noun):
        raise Doubt("verb_is_a_copula_here")  # "makes a good soldier"
    bare = noun.tag_ == "NN" and noun.is_lower and not noun.n_lefts
    solid = noun.lower_ in NOUNS["bare"] or noun.pos_ == "PRON" or lemma == "play"
    if lemma in VERBS["light"] and bare and not solid:
        raise Doubt("light_verb_with_bare_noun")
    if lemma in VERBS["two_objects"] and _may_be_two_objects(lemma, noun):
        raise Doubt("object_may_be_two_objects")


def check_particle(lemma: str, particle: str, noun: Token) -> None:
    """Refuse a particle that begins a path ("dives off a rock") or an idiom ("battle it out")."""
    if noun.lower_ == "it" or f"{lemma} {particle}" in VERBS["idiom"]:
        raise Doubt("particle_idiom")
    moving = lemma in VERBS["motion"] or lemma in VERBS["path"]
    through = particle in ("up", "down", "out", "off", "over") and nouns.is_in(noun, "route")
    felled = particle == "down" and lemma in ("cut", "chop", "knock", "tear")
    known = particle in FUNCTION_WORDS["direction_adverb"] | {"together"} or (
        particle == "on" and lemma in ("put", "try", "turn", "switch", "cheer")
    )
    if moving or (through and not felled):
        raise Doubt("particle_begins_a_path")
    if not known:
        raise Doubt("unknown_particle")


def _may_be_two_objects(lemma: str, noun: Token) -> bool:
    """Whether the object may part in two: "pays gangs | money", "calls this | fraud"."""
    if lemma in ("call", "consider", "name") and noun.left_edge.lower_ in ("this", "that"):
        return noun.left_edge != noun
    modifiers = (t for t in noun.lefts if t.dep_ in ("compound", "nmod") and t.is_lower)
    return any(nouns.is_plural(t) or nouns.is_human(t) for t in modifiers)
