"""The slips of grammar that a parse shows. A claim would inherit them from its sentence."""

from collections.abc import Sequence

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.articles import indefinite_article
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.verbs import is_known_verb, lemmas_of
from adversarial_nli.language.en.predicates import antecedent
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, is_verb

_SINGULAR, _PLURAL = ("is", "was", "has", "does"), ("are", "were", "have", "do")


def check_well_formed(words: Sequence[Token]) -> None:
    for word in words:
        if word.dep_ == "det" and word.lower_ in ("a", "an") and _misfits(word):
            raise Doubt("sentence_has_a_wrong_article")
        if word.dep_ in SUBJECTS and _disagrees(word):
            raise Doubt("sentence_has_a_verb_that_disagrees")
        if any(test(word) for test in (_is_spliced, _is_misplaced, _has_wrong_form)):
            raise Doubt("sentence_is_garbled")
        if word.dep_ in ("dobj", "pobj", "conj", *SUBJECTS) and _lacks_article(word):
            raise Doubt("sentence_lacks_an_article")


def _misfits(article: Token) -> bool:
    following, noun = article.nbor(), article.head
    following = following.nbor() if following.is_currency else following
    is_spoken = following.is_lower or following.like_num or following.text[0].isdigit()
    wrong = is_spoken and article.lower_ != indefinite_article(following.text)
    return (
        wrong
        or len(children(noun, "det")) > 1
        or (noun == following and noun.tag_ == "NNS" and nouns.is_plural(noun))
    )


def _disagrees(subject: Token) -> bool:
    verb, noun = finite_word(subject.head), antecedent(subject)
    counted = children(noun, "nummod") or nouns.referent(noun) != noun or nouns.is_collective(noun)
    if verb is None or noun.pos_ != "NOUN" or noun.conjuncts or counted:
        return False
    if noun.tag_ == "NNS":
        return verb.lower_ in _SINGULAR and nouns.singular(noun.text) != noun.lower_
    return (
        (verb.lower_ in _PLURAL or verb.tag_ == "VBP")
        and not nouns.is_plural(noun)
        and not nouns.is_actor(noun)
    )


def _is_spliced(verb: Token) -> bool:
    """Whether a clause is joined to the one before it by a comma alone."""
    is_clause = verb.dep_ == "conj" and is_verb(verb) and children(verb, *SUBJECTS)
    return bool(is_clause) and not any(children(other, "cc") for other in (verb, *verb.conjuncts))


def _is_misplaced(word: Token) -> bool:
    """A time between a pronoun and its verb, or the "and" of "from 5 and 10"."""
    if word.lower_ == "and" and word.head.like_num:
        return word.head.left_edge.i > 0 and word.head.left_edge.nbor(-1).lower_ == "from"
    subjects = [t for t in children(word.head, *SUBJECTS) if t.i < word.i < word.head.i]
    return (
        bool(subjects)
        and word.dep_ in ("advmod", "npadvmod")
        and any(t.like_num for t in word.subtree)
    )


def _has_wrong_form(word: Token) -> bool:
    """ "you account", or "was stun"."""
    if word.dep_ == "poss":
        return word.lower_ == "you"
    is_participle = bool(lemmas_of(word.lower_, "VBN")) or word.lower_.endswith("ed")
    return bool(children(word, "auxpass")) and is_known_verb(word.lower_) and not is_participle


def _lacks_article(noun: Token) -> bool:
    """ "has significant degree of pain", as dictated notes have it."""
    bare = noun.tag_ == "NN" and not children(noun, "det", "poss")
    kind = any(
        t.dep_ == "compound" and t.pos_ == "NOUN" for t in noun.lefts
    ) or noun.head.lower_ in ("in", "by", "of")
    measures = (
        nouns.is_in(noun, "measuring")
        and not kind
        and any(t.lower_ in ("of", "in") for t in noun.rights)
    )
    return bare and measures
