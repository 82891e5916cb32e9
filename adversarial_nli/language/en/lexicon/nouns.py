"""What a noun is: its number, whether it needs an article, and whether it names a being."""

import re
from functools import cache

import lemminflect
from spacy.tokens import Token

from adversarial_nli.language.en.lexicon.features import NOUNS
from adversarial_nli.language.en.lexicon.verbs import lemmas_of

PERSONAL_PRONOUNS = {"I": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
PERSONAL_PRONOUNS |= {"you": "you", "it": "it"}
SAME_IN_PLURAL = frozenset({"fish", "sheep", "deer"})
THIRD_PERSON = frozenset(
    {"he", "him", "his", "she", "her", "hers", "it", "its", "they", "them", "their", "theirs"}
)
_ABSTRACT = re.compile(r"\w{3}(?:[st]ion|ment|ity|[ae]nc[ey]|ship|ness|ism)$")
_YEAR = re.compile(r"\d{4}s?|\d0s")


@cache
def singular(word: str) -> str:
    """The singular of a noun, in lower case; the word itself if the lexicon lacks it."""
    word = word.lower()
    return lemminflect.getAllLemmas(word, "NOUN").get("NOUN", (word,))[0]


@cache
def is_known(word: str) -> bool:
    """Whether the lexicon has this as a common word."""
    return bool(lemminflect.getAllLemmas(word.lower()))


@cache
def can_be_noun(word: str) -> bool:
    """False only for a word that the lexicon knows, and never as a noun."""
    listed = word in NOUNS["bare"] | NOUNS["colour"] or word.removesuffix("s") in NOUNS["clothing"]
    return listed or not is_known(word) or "NOUN" in lemminflect.getAllLemmas(word.lower())


@cache
def can_stand_bare(word: str) -> bool:
    """Whether a singular noun is grammatical with no article, as "water" is and "bike" is not."""
    uncountable = word in lemminflect.getAllInflections(word, "NOUN").get("NNS", ())
    lists = ("count", "animal", "human", "vague_human")
    countable = any(word in NOUNS[name] for name in lists)
    return word in NOUNS["bare"] | NOUNS["colour"] or (uncountable and not countable)


def is_plural(noun: Token) -> bool:
    """Whether the word itself is plural. The lexicon outranks the tagger."""
    if noun.lower_ in NOUNS["invariant_plural"]:
        return True
    if noun.lower_ in SAME_IN_PLURAL and noun.left_edge.pos_ not in ("DET", "PRON"):
        return noun.left_edge.lower_ not in ("one", "1")
    if noun.lower_ in NOUNS["singular"]:
        return False
    return noun.tag_ in ("NNS", "NNPS") or (
        noun.tag_ != "NNP" and singular(noun.text) != noun.lower_ and noun.lower_.endswith("s")
    )


def is_stranded_participle(token: Token) -> bool:
    """Whether a noun that follows another may be a verb: "carries a surfboard walking"."""
    verbal = lemmas_of(token.text, "VBG") and token.text not in NOUNS["ing"]
    after_noun = token.i > 0 and token.nbor(-1).pos_ == "NOUN"
    return bool(verbal) and after_noun and token.dep_ in ("dobj", "pobj")


def is_in(noun: Token, *features: str) -> bool:
    """Whether the noun, as written or in the singular, has any of these features."""
    return any(noun.lower_ in NOUNS[n] or singular(noun.text) in NOUNS[n] for n in features)


def is_relational(noun: Token) -> bool:
    """Whether a phrase after the noun is likely to complete it: "a rise in prices"."""
    abstract = noun.is_lower and noun.pos_ == "NOUN" and _ABSTRACT.search(singular(noun.text))
    listed = noun.is_lower and is_in(noun, "relational", "completed")
    return listed or (bool(abstract) and not is_in(noun, "solid"))


def is_time(noun: Token) -> bool:
    """Whether the noun is a year, a decade, or a word for a time."""
    return bool(_YEAR.fullmatch(noun.text)) or is_in(noun, "time")


def is_name(noun: Token) -> bool:
    """Whether a noun is a proper name, and not a common noun that happens to come first."""
    if noun.text.islower() or not noun.tag_.startswith("NN"):
        return False
    if noun.i > 0:
        return True
    return not is_being(noun) and (noun.tag_.startswith("NNP") or not is_known(noun.text))


def is_collective(noun: Token) -> bool:
    """Whether a singular noun for several beings may take a plural verb: "the team are"."""
    return noun.lower_ in NOUNS["group"]


def is_human(noun: Token) -> bool:
    """Whether the noun or pronoun is known to stand for people."""
    pronoun = noun.tag_ == "PRP" and noun.lower_ != "it"
    return pronoun or is_in(noun, "human", "vague_human")


def is_being(noun: Token) -> bool:
    """Whether the noun or pronoun is known to stand for people or animals."""
    return is_human(noun) or is_in(noun, "animal")


def is_actor(noun: Token) -> bool:
    """Whether the noun stands for a person or a body of people."""
    named = noun.ent_type_ in ("PERSON", "ORG") and noun.pos_ == "PROPN"
    return named or is_human(noun := referent(noun)) or is_in(noun, "party", "occupation")


def referent(noun: Token) -> Token:
    """The noun that says what a phrase is about: "dogs" in "a pack of dogs"."""
    for child in noun.rights:
        if child.lower_ == "of":
            inner = next((t for t in child.rights if t.dep_ == "pobj"), None)
            counted = noun.pos_ in ("NUM", "PRON", "ADJ") or is_in(noun, "group")
            if inner is not None and (counted or noun.lower_ in NOUNS["plural_quantity"]):
                return referent(inner)
    return noun
