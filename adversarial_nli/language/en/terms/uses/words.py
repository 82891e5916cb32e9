"""What the tests of a use share."""

from collections.abc import Callable

from spacy.tokens import Span, Token

from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.predicates import predicate_at
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, is_verb, phrase_of

Use = Callable[[Span], Span | None]

COMPLEMENTS = ("xcomp", "ccomp", "acomp", "oprd", "dative", "prt")


def word_after(span: Span) -> Token:
    """The word after it, or its own last word at the end of the text."""
    return span.doc[min(span.end, len(span.doc) - 1)]


def word_before(span: Span) -> Token:
    """The word before it, or the final stop at the start of the text."""
    return span.doc[span.start - 1]


def is_number(token: Token) -> bool:
    return token.is_currency or (token.like_num and token.tag_ == "CD") or token.lower_ == "half"


def subject_of(verb: Token) -> Token | None:
    predicate = predicate_at(verb)
    return predicate.subject.head if predicate and predicate.subject else None


def is_denied(verb: Token) -> bool:
    return any(t.lower_ in LOGIC["negation"] for t in verb.subtree)


def finite_clause(span: Span) -> Span | None:
    """A conjunction that opens a finite clause on a verb."""
    verb = span[-1].head
    while verb in span and verb.head != verb:
        verb = verb.head
    if span[-1].dep_ not in ("mark", "advmod") or verb.i < span.end or not is_verb(verb):
        return None
    finite = finite_word(verb) and children(verb, *SUBJECTS, "expl")
    adverbial = verb.dep_ == "advcl" or (len(span) > 1 and verb.head in span)
    doubled = any(t.tag_ == "IN" and t.dep_ == "mark" for c in verb.conjuncts for t in c.lefts)
    return phrase_of(verb) if finite and adverbial and not doubled else None


def acted_on(span: Span) -> Span | None:
    verb = span[0]
    objects = children(verb, "dobj", "nsubjpass")
    if verb.pos_ != "VERB" or not objects or children(verb, *COMPLEMENTS):
        return None
    if any(t.lower_ == "to" and not any(map(is_number, t.subtree)) for t in children(verb, "prep")):
        return None  # "reduced to tears"
    aim = any(word.tag_ == "TO" or word.lower_ == "whether" for word in verb.lefts)
    return None if objects[0].pos_ == "PRON" or aim else phrase_of(objects[0])
