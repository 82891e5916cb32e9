"""Divide the words after a verb into its object and the phrases that do not move with it.

Parsers hang a trailing phrase on the object or on the verb almost at random, so the words decide:
a phrase that describes the object moves with it, a setting follows the agent of a passive, and
any other stays beside the verb ("is cut with a knife by a man"), where it can describe neither.
"""

from dataclasses import dataclass

from spacy.tokens import Span, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, VERBS
from adversarial_nli.language.en.lexicon.verbs import lemmas_of
from adversarial_nli.language.en.whole_clause.prepositions import (
    PLACES,
    Place,
    complement_of,
    is_setting,
    place_phrase,
)
from adversarial_nli.language.en.whole_clause.remainder import check_remainder, is_full_clause

_BESIDE_VERB = FUNCTION_WORDS["manner_adverb"] | FUNCTION_WORDS["direction_adverb"]


@dataclass(frozen=True)
class Predicate:
    """The object, then the rest in its first order, cut where a passive puts its agent."""

    object: Span
    beside_verb: Span
    after_agent: Span


def divide(verb: Token, lemma: str, noun: Token, end: int, *, scene: bool) -> Predicate:
    """Divide the words from the object headed by `noun` up to token `end`.

    `scene` says that the sentence tells what can be seen going on, as a caption does.
    """
    doc = verb.doc
    heads = _trailing_heads(verb, noun, end, scene=scene)
    if heads and heads[0].dep_ == "prep" and _may_run_on(noun, heads[0]):
        raise Doubt("object_may_run_on")
    object_end = agent_at = end
    for head in heads:
        start = head.left_edge.i - (doc[head.left_edge.i - 1].text == ",")
        in_object = object_end == end
        place = _place(head, lemma, noun, after_agent=agent_at < end, scene=scene)
        if place is Place.WITH_OBJECT:
            if not in_object:
                raise Doubt("modifier_is_parted_from_object")
        elif place is Place.BESIDE_VERB and agent_at < end and head.dep_ == "prt":
            raise Doubt("particle_after_a_setting")
        else:
            object_end = min(object_end, start)
            if place is Place.AFTER_AGENT:
                agent_at = min(agent_at, start)
    predicate = Predicate(
        doc[noun.left_edge.i : object_end], doc[object_end:agent_at], doc[agent_at:end]
    )
    if f"{lemma} of" in VERBS["governs"] and any(t.lower_ == "of" for t in predicate.object):
        raise Doubt("of_phrase_may_be_the_verbs")  # "accuses a man of theft"
    _check_purpose(lemma, predicate, noun, scene=scene)
    check_remainder(predicate.beside_verb, predicate.after_agent)
    return predicate


def _check_purpose(lemma: str, predicate: Predicate, noun: Token, *, scene: bool) -> None:
    """Refuse an infinitive that the new subject would take over: "was killed to become king"."""
    own = (t.head for t in predicate.after_agent if t.tag_ == "TO")
    if all(any(map(is_full_clause, verb.ancestors)) for verb in own):
        return
    straight_after = predicate.after_agent[0].tag_ == "TO"
    if lemma in VERBS["control"] and straight_after:
        return
    patient = nouns.referent(noun)
    may_act = nouns.is_being(patient) or (nouns.is_name(patient) and lemma != "use")
    if may_act or not (scene or lemma == "use"):
        raise Doubt("purpose_would_change_subject")


def _may_run_on(noun: Token, preposition: Token) -> bool:
    """Whether the object goes on: "the largest press | in the world", "Lust | for Life"."""
    if any(token.tag_ in ("JJS", "RBS") for token in noun.doc[noun.left_edge.i : preposition.i]):
        return True
    if preposition.is_title:
        return True
    opens_title = noun.left_edge == noun or noun.left_edge.text in ("The", "A", "An")
    titled = noun.is_title and nouns.is_known(noun.text) and opens_title
    return titled and preposition.right_edge.is_title


def _trailing_heads(verb: Token, noun: Token, end: int, *, scene: bool) -> list[Token]:
    """The heads of the phrases after the object's own nouns, from left to right."""
    heads = [child for child in verb.rights if noun.i < child.i < end]
    if noun.head != verb:  # The object of a prepositional verb.
        heads += [child for child in noun.head.rights if child.i > noun.i]
    pending = [noun]
    while pending:
        for child in pending.pop().rights:
            if child.dep_ == "conj" and child.pos_ != "VERB":
                pending.append(child)
            elif child.lower_ == "of" and child.dep_ == "prep":
                pending.extend(child.rights)
            elif child.dep_ != "cc":
                heads.append(child)
    # A setting hung on an earlier phrase is still a setting: "with a knife | in the kitchen".
    for head in list(heads):
        if head.dep_ == "prep":
            inner = (token for token in head.subtree if token != head)
            heads += [t for t in inner if _is_closing_setting(t, head, scene=scene)]
    return sorted((head for head in heads if not head.is_punct), key=lambda head: head.i)


def _is_closing_setting(token: Token, phrase: Token, *, scene: bool) -> bool:
    complement = complement_of(token)
    return (
        token.dep_ == "prep"
        and token.lower_ in ("in", "at", "on", "during")
        and token.head.dep_ == "pobj"
        and token.right_edge == phrase.right_edge
        and complement is not None
        and (is_setting(complement) if scene else nouns.is_time(complement))
    )


def _place(head: Token, lemma: str, noun: Token, *, after_agent: bool, scene: bool) -> Place:
    on_verb = head.head.dep_ == "ROOT"
    if head.dep_ == "prt":
        return Place.BESIDE_VERB
    if head.dep_ in ("prep", "dative", "agent") and head.pos_ in ("ADP", "SCONJ"):
        if (complement := complement_of(head)) is not None:
            return place_phrase(head, complement, lemma, noun, after_agent=after_agent, scene=scene)
        if head.n_rights:
            raise Doubt("preposition_takes_a_clause")
        return _place_adverb(head, lemma, noun, after_agent=after_agent)
    if head.dep_ in ("advmod", "npadvmod", "prep"):
        return _place_adverb(head, lemma, noun, after_agent=after_agent)
    if head.dep_ in ("advcl", "xcomp", "relcl", "acl") and head.left_edge.tag_ == "TO":
        return _place_infinitive(lemma, on_verb=on_verb and noun.head.dep_ == "ROOT")
    if head.dep_ in ("advcl", "conj") and is_full_clause(head) and on_verb:
        return Place.AFTER_AGENT
    if head.dep_ == "cc" and any(is_full_clause(t) for t in head.head.rights if t.dep_ == "conj"):
        return Place.AFTER_AGENT
    if not on_verb and _describes_object(head):
        return Place.WITH_OBJECT
    raise Doubt("second_verb" if head.pos_ in ("VERB", "AUX", "CCONJ") else "unplaced_complement")


def _place_adverb(head: Token, lemma: str, noun: Token, *, after_agent: bool) -> Place:
    inner = next((child for child in head.rights if child.dep_ == "prep"), None)
    if head.lower_ == "well" and head.nbor(-1).lower_ == "as":
        raise Doubt("as_well_would_shift")
    if head.lower_ == "together" and lemma in VERBS["joining"] and not after_agent:
        return Place.BESIDE_VERB
    if head.lower_ in FUNCTION_WORDS["setting_adverb"] or (
        head.lower_ == "next" and inner is not None
    ):
        return Place.AFTER_AGENT
    if head.dep_ == "npadvmod" and nouns.is_in(head, "measure"):
        return Place.AFTER_AGENT
    if inner is not None and inner.lower_ in PLACES:  # "down by the ocean"
        raise Doubt("adverb_heads_a_place")
    if not after_agent and {head.lower_, nouns.singular(head.text)} & _BESIDE_VERB:
        return Place.BESIDE_VERB
    raise Doubt("unplaced_adverb")


def _place_infinitive(lemma: str, *, on_verb: bool) -> Place:
    """A purpose follows the agent; "a plan to leave" looks the same and must not."""
    if lemma == "promise" or not (on_verb or lemma == "use"):
        raise Doubt("infinitive_may_modify_object")
    return Place.AFTER_AGENT


def _describes_object(head: Token) -> bool:
    """Whether a modifier that the parser hung on the object surely belongs there."""
    if head.dep_ == "relcl":
        return head.left_edge.tag_ in ("WDT", "WP")
    if head.dep_ == "acl":
        participle = head.tag_ == "VBN" and not lemmas_of(head.lower_, "VB")  # Not "a toy sled".
        loose = head.lower_ in ("accompanied", "surrounded", "followed")
        return participle and not loose and head.n_rights > 0 and not nouns.is_being(head.head)
    return head.dep_ == "amod" and head.lower_ == "full"
