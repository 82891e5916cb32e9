"""Where a prepositional phrase after the object goes in a passive.

In a scene, such as a caption describes, the object is a solid thing, and the phrase most often says
where or with what the act is done. In other prose it as often completes the object ("a rise in
prices"), so the lexicon must bear the parser out.
"""

from enum import Enum, auto

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, VERBS

PLACES = FUNCTION_WORDS["place_preposition"]
_PATHS = FUNCTION_WORDS["path_preposition"]
_CIRCUMSTANCES = frozenset(
    {"for", "during", "after", "before", "because", "despite", "until", "since", "throughout"}
)
_OF_TIME = frozenset({"in", "on", "at", "for", "within", "over"})
_OF_EVENT = frozenset({"in", "on", "at", "for", "as"})
_COMPLETING = frozenset({"in", "on", "for", "to", "over", "against", "among", "toward", "towards"})


class Place(Enum):
    """Where a trailing phrase goes in a passive."""

    WITH_OBJECT = auto()
    BESIDE_VERB = auto()
    AFTER_AGENT = auto()


def place_phrase(
    head: Token, complement: Token, lemma: str, noun: Token, *, after_agent: bool, scene: bool
) -> Place:
    """Where the phrase from preposition `head` to `complement` goes, after the object `noun`."""
    word = head.lower_
    if word in ("in", "on", "at") and head.nbor().lower_ in ("in", "on", "at"):
        raise Doubt("two_prepositions_in_a_row")
    rear = complement.lower_ == "back" and complement.n_rights > 0  # "the back of a truck"
    if nouns.is_in(complement, "body_part") and not nouns.is_being(noun) and not rear:
        raise Doubt("body_part_may_be_the_subjects")
    in_prose = not scene and _place_in_prose(head, complement, lemma, noun, after_agent=after_agent)
    if in_prose:
        return in_prose
    return _place_by_words(head, complement, lemma, noun, after_agent=after_agent)


def _place_in_prose(
    head: Token, complement: Token, lemma: str, noun: Token, *, after_agent: bool
) -> Place | None:
    """None if the phrase is surely the verb's, and so can be placed as in a scene."""
    word, before = head.lower_, head.nbor(-1)
    on_noun = head.head.pos_ in ("NOUN", "PROPN", "PRON", "NUM", "ADJ")
    if word in _CIRCUMSTANCES - {"for"} or (
        word in _OF_EVENT and nouns.is_in(complement, "manner")
    ):
        return Place.AFTER_AGENT
    if word in _OF_TIME and nouns.is_time(complement):
        if word == "for" and complement.left_edge.lower_ == "the":
            raise Doubt("time_may_complete_object")  # "predicts rain for the weekend"
        if not (on_noun and word == "for"):
            return Place.AFTER_AGENT
    if word == "by" or (word == "of" and after_agent):
        raise Doubt("by_or_of_phrase_in_prose")
    if after_agent and not on_noun:
        return Place.AFTER_AGENT
    incomplete = nouns.is_relational(head.head if on_noun else before)
    if f"{lemma} {word}" in VERBS["governs"]:
        if on_noun and word not in ("to", "into"):
            raise Doubt("governed_phrase_hangs_on_noun")  # "provides a house with a garden"
        if nouns.is_in(before, "completed"):
            raise Doubt("governed_phrase_may_complete_noun")  # "provides access to a park"
        return Place.AFTER_AGENT if complement.left_edge.tag_ == "PRP$" else Place.BESIDE_VERB
    if lemma in VERBS["source"] and word == "from":
        return None
    if lemma in VERBS["placement"] and word in PLACES | _PATHS - {"to"}:
        return None
    where = word in ("in", "at") and is_setting(complement)
    if on_noun and (word in ("about", "between") or (incomplete and word in _COMPLETING)):
        if word in PLACES and complement.is_lower and is_setting(complement):
            raise Doubt("setting_may_complete_noun")  # "holds a debate in the park"
        return Place.WITH_OBJECT
    # After "the caves", a place may say which are meant, wherever the parser hangs it.
    before_it = head.head if on_noun else nouns.referent(noun)
    picks_out = before_it.left_edge.lower_ == "the" and (on_noun or word in PLACES)
    if word == "to" or picks_out or ((on_noun or incomplete) and not where):
        raise Doubt("phrase_may_narrow_object")
    return None


def _place_by_words(
    head: Token, complement: Token, lemma: str, noun: Token, *, after_agent: bool
) -> Place:
    word = head.lower_
    worn = word in ("in", "with") and nouns.is_in(complement, "clothing", "colour")
    if worn and not nouns.is_being(nouns.referent(noun)):
        raise Doubt("clothing_may_be_the_subjects")
    if worn:
        return Place.WITH_OBJECT
    if nouns.is_in(noun, "completed") and word in ("for", "to", "on"):
        raise Doubt("phrase_may_complete_object")
    if word in _PATHS and head.nbor(-1).lower_ == "together":
        raise Doubt("path_after_together")
    if after_agent and word != "of":
        return Place.AFTER_AGENT
    if word in _CIRCUMSTANCES:
        return Place.AFTER_AGENT
    if word == "with":
        return _place_with(complement, lemma, noun)
    if word in ("to", "into") and complement.left_edge.tag_ == "PRP$":
        if lemma in VERBS["perception"]:
            raise Doubt("direction_after_perception_verb")
        return Place.AFTER_AGENT  # "to his car" must follow the man.
    if word == "about":
        return Place.BESIDE_VERB if nouns.is_being(noun) else Place.WITH_OBJECT
    if word == "from" and lemma not in VERBS["source"]:
        raise Doubt("from_phrase_may_modify_object")
    if word == "to" and lemma == "use":  # A purpose whose verb was read as a noun.
        raise Doubt("purpose_read_as_noun")
    if word in _PATHS or (word == "as" and lemma == "use"):
        return Place.BESIDE_VERB
    if word not in PLACES:
        raise Doubt("unknown_preposition")
    if lemma in VERBS["placement"] and word != "by":
        return Place.BESIDE_VERB
    if lemma in VERBS["perception"] and word == "on" and is_setting(complement):
        raise Doubt("place_may_be_either_roles")  # Either may be the one on the stage.
    if is_setting(complement) or complement.lower_ == "front":
        return Place.AFTER_AGENT
    struck = nouns.is_in(complement, "body_part")  # "hits him on the head"
    if word == "by" or (nouns.is_being(nouns.referent(noun)) and not struck):
        raise Doubt("place_may_modify_object")
    near = word in ("at", "near", "next", "beside")
    return Place.AFTER_AGENT if lemma == "wear" or near else Place.BESIDE_VERB


def _place_with(complement: Token, lemma: str, noun: Token) -> Place:
    if any(t.lower_ in ("background", "distance") for t in complement.doc[complement.i :]):
        raise Doubt("with_phrase_is_scenery")  # "with snow in the background" is no instrument.
    if nouns.is_being(nouns.referent(complement)):
        if nouns.is_being(nouns.referent(noun)) or lemma in ("push", "pull", "hold"):
            raise Doubt("companion_may_be_either_roles")
        return Place.AFTER_AGENT
    if lemma not in VERBS["contact"]:
        if nouns.is_plural(complement) and complement.head.head.dep_ != "ROOT":
            raise Doubt("with_phrase_may_describe_object")  # "handles cloth with colourful designs"
        return Place.BESIDE_VERB
    if complement.head.head.dep_ == "ROOT":
        raise Doubt("with_phrase_may_be_instrument")
    return Place.WITH_OBJECT


def complement_of(preposition: Token) -> Token | None:
    """The noun that a preposition leads to, as "out of" does to "a box"."""
    for child in preposition.rights:
        if child.dep_ == "pobj":
            return child
        if child.dep_ in ("prep", "pcomp") and child.pos_ == "ADP":
            return complement_of(child)
    return None


def is_setting(noun: Token) -> bool:
    """Whether a noun names a place, a time or an occasion."""
    named = noun.is_title or (noun.is_digit and len(noun) == 4)
    return named or nouns.is_in(noun, "setting")
