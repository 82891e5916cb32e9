"""Divide the words after a verb into its object and the phrases that do not move with it.

Parsers hang a trailing phrase on the object or on the verb almost at random, so the words decide:
a phrase that describes the object moves with it, a setting follows the agent of a passive, and
any other stays beside the verb ("is cut with a knife by a man"), where it can describe neither.
"""

from dataclasses import dataclass
from enum import Enum, auto

from spacy.tokens import Span, Token

from adversarial_nli.language.clauses.remainder import check_remainder, is_full_clause
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import FUNCTION_WORDS, VERBS
from adversarial_nli.language.lexicon.verbs import lemmas_of

_PLACES = FUNCTION_WORDS["place_preposition"]
_PATHS = FUNCTION_WORDS["path_preposition"]
_BESIDE_VERB = FUNCTION_WORDS["manner_adverb"] | FUNCTION_WORDS["direction_adverb"]
_CIRCUMSTANCES = frozenset(
    {"for", "during", "after", "before", "because", "despite", "until", "since", "throughout"}
)


class Place(Enum):
    """Where a trailing phrase goes in a passive."""

    WITH_OBJECT = auto()
    BESIDE_VERB = auto()
    AFTER_AGENT = auto()


@dataclass(frozen=True)
class Predicate:
    """The object, then the rest in its first order, cut where a passive puts its agent."""

    object: Span
    beside_verb: Span
    after_agent: Span


def divide(verb: Token, lemma: str, noun: Token, end: int) -> Predicate:
    """Divide the words from the object headed by `noun` up to token `end`."""
    doc = verb.doc
    heads = _trailing_heads(verb, noun, end)
    if heads and heads[0].dep_ == "prep" and _may_run_on(noun, heads[0]):
        raise Doubt("unclear_attachment")
    object_end = agent_at = end
    for head in heads:
        start = head.left_edge.i - (doc[head.left_edge.i - 1].text == ",")
        in_object = object_end == end
        place = _place(head, lemma, noun, after_agent=agent_at < end)
        if place is Place.WITH_OBJECT:
            if not in_object:
                raise Doubt("unclear_attachment")
        elif place is Place.BESIDE_VERB and agent_at < end and head.dep_ == "prt":
            raise Doubt("unclear_attachment")
        else:
            object_end = min(object_end, start)
            if place is Place.AFTER_AGENT:
                agent_at = min(agent_at, start)
    predicate = Predicate(
        doc[noun.left_edge.i : object_end], doc[object_end:agent_at], doc[agent_at:end]
    )
    check_remainder(predicate.beside_verb, predicate.after_agent)
    return predicate


def _may_run_on(noun: Token, preposition: Token) -> bool:
    """Whether the object goes on: "the largest press | in the world", "Lust | for Life"."""
    if any(token.tag_ in ("JJS", "RBS") for token in noun.doc[noun.left_edge.i : noun.i]):
        return True
    titled = noun.is_title and nouns.is_known(noun.text) and noun.left_edge == noun
    return titled and preposition.right_edge.is_title


def _trailing_heads(verb: Token, noun: Token, end: int) -> list[Token]:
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
            heads += [t for t in head.subtree if t != head and _is_closing_setting(t, head)]
    return sorted((head for head in heads if not head.is_punct), key=lambda head: head.i)


def _is_closing_setting(token: Token, phrase: Token) -> bool:
    return (
        token.dep_ == "prep"
        and token.lower_ in ("in", "at", "on", "during")
        and token.head.dep_ == "pobj"
        and token.right_edge == phrase.right_edge
        and _is_setting(_complement(token))
    )


def _place(head: Token, lemma: str, noun: Token, *, after_agent: bool) -> Place:
    on_verb = head.head.dep_ == "ROOT"
    if head.dep_ == "prt":
        return Place.BESIDE_VERB
    if head.dep_ in ("prep", "dative", "agent") and head.pos_ in ("ADP", "SCONJ"):
        return _place_preposition(head, lemma, noun, after_agent=after_agent)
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
    raise Doubt("second_verb" if head.pos_ in ("VERB", "AUX", "CCONJ") else "complex_predicate")


def _place_preposition(head: Token, lemma: str, noun: Token, *, after_agent: bool) -> Place:
    word, complement = head.lower_, _complement(head)
    if complement is None:
        if head.n_rights:
            raise Doubt("second_verb")
        return _place_adverb(head, lemma, noun, after_agent=after_agent)
    if word in ("in", "on", "at") and head.nbor().lower_ in ("in", "on", "at"):
        raise Doubt("tangled_phrase")
    rear = complement.lower_ == "back" and complement.n_rights > 0  # "the back of a truck"
    if nouns.is_in(complement, "body_part") and not nouns.is_being(noun) and not rear:
        raise Doubt("bound_to_subject")
    worn = word in ("in", "with") and nouns.is_in(complement, "clothing", "colour")
    if worn and not nouns.is_being(nouns.referent(noun)):
        raise Doubt("unclear_attachment")
    if worn:
        return Place.WITH_OBJECT
    if nouns.is_in(noun, "completed") and word in ("for", "to", "on"):
        raise Doubt("unclear_attachment")
    if word in _PATHS and head.nbor(-1).lower_ == "together":
        raise Doubt("unclear_attachment")
    if after_agent and word != "of":
        return Place.AFTER_AGENT
    if word in _CIRCUMSTANCES:
        return Place.AFTER_AGENT
    if word == "with":
        return _place_with(complement, lemma, noun)
    if word in ("to", "into") and complement.left_edge.tag_ == "PRP$":
        if lemma in VERBS["perception"]:
            raise Doubt("unclear_attachment")
        return Place.AFTER_AGENT  # "to his car" must follow the man.
    if word == "about":
        return Place.BESIDE_VERB if nouns.is_being(noun) else Place.WITH_OBJECT
    if word == "from" and lemma not in VERBS["source"]:
        raise Doubt("unclear_attachment")
    if word == "to" and lemma == "use":  # A purpose whose verb was read as a noun.
        raise Doubt("second_verb")
    if word in _PATHS or (word == "as" and lemma == "use"):
        return Place.BESIDE_VERB
    if word not in _PLACES:
        raise Doubt("unclear_attachment")
    if lemma in VERBS["placement"] and word != "by":
        return Place.BESIDE_VERB
    if lemma in VERBS["perception"] and word == "on" and _is_setting(complement):
        raise Doubt("unclear_attachment")  # Either may be the one on the stage.
    if _is_setting(complement) or complement.lower_ == "front":
        return Place.AFTER_AGENT
    struck = nouns.is_in(complement, "body_part")  # "hits him on the head"
    if word == "by" or (nouns.is_being(nouns.referent(noun)) and not struck):
        raise Doubt("unclear_attachment")
    near = word in ("at", "near", "next", "beside")
    return Place.AFTER_AGENT if lemma == "wear" or near else Place.BESIDE_VERB


def _place_with(complement: Token, lemma: str, noun: Token) -> Place:
    if any(t.lower_ in ("background", "distance") for t in complement.doc[complement.i :]):
        raise Doubt("unclear_attachment")  # "with snow in the background" is no instrument.
    if nouns.is_being(nouns.referent(complement)):
        if nouns.is_being(nouns.referent(noun)) or lemma in ("push", "pull", "hold"):
            raise Doubt("unclear_attachment")
        return Place.AFTER_AGENT
    if lemma not in VERBS["contact"]:
        if nouns.is_plural(complement) and complement.head.head.dep_ != "ROOT":
            raise Doubt("unclear_attachment")  # "handles cloth with colourful designs"
        return Place.BESIDE_VERB
    if complement.head.head.dep_ == "ROOT":
        raise Doubt("unclear_attachment")
    return Place.WITH_OBJECT


def _place_adverb(head: Token, lemma: str, noun: Token, *, after_agent: bool) -> Place:
    inner = next((child for child in head.rights if child.dep_ == "prep"), None)
    if head.lower_ == "together" and lemma in VERBS["joining"] and not after_agent:
        return Place.BESIDE_VERB
    if head.lower_ in FUNCTION_WORDS["setting_adverb"] or (
        head.lower_ == "next" and inner is not None
    ):
        return Place.AFTER_AGENT
    if head.dep_ == "npadvmod" and nouns.is_in(head, "measure"):
        return Place.AFTER_AGENT
    if inner is not None and inner.lower_ in _PLACES:  # "down by the ocean"
        raise Doubt("unclear_attachment")
    if not after_agent and {head.lower_, nouns.singular(head.text)} & _BESIDE_VERB:
        return Place.BESIDE_VERB
    raise Doubt("adverb_may_describe_subject")


def _place_infinitive(lemma: str, *, on_verb: bool) -> Place:
    """A purpose follows the agent; "a plan to leave" looks the same and must not."""
    if lemma == "promise" or not (on_verb or lemma == "use"):
        raise Doubt("unclear_attachment")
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


def _complement(preposition: Token) -> Token | None:
    for child in preposition.rights:
        if child.dep_ == "pobj":
            return child
        if child.dep_ in ("prep", "pcomp") and child.pos_ == "ADP":
            return _complement(child)
    return None


def _is_setting(noun: Token | None) -> bool:
    if noun is None:
        return False
    named = noun.is_title or (noun.is_digit and len(noun) == 4)
    return named or nouns.is_in(noun, "setting")
