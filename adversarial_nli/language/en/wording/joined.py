"""Two clauses as one claim: "The plan covers dental care and renews in May"."""

import re

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.tree import children, is_verb, phrase_of
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.wording.restated import clause_words
from adversarial_nli.language.en.wording.synonyms import with_synonyms
from adversarial_nli.language.en.writing import write
from adversarial_nli.language.sentence import Predicate

_ANCHORED = re.compile(
    r"(?i)\b(?:(?:this|that) (?:amount|time|point|date)|then|so|afterwards?|later|subsequently)\b"
)
_MOST = 46  # words


def joined(one: Predicate, other: Predicate) -> str:
    first, second = (with_synonyms(Excerpt(clause_words(each))) for each in (one, other))
    opens_with_clause = any(t.i < other.head.i for t in children(other.head, "advcl"))
    if not _subject(one) or opens_with_clause:
        raise Doubt("joined_clause_has_an_opening")
    if _ANCHORED.search(f"{first.text()} {second.text()}"):
        raise Doubt("clause_would_seem_to_point_at_the_other")
    if len(first.words) + len(second.words) > _MOST:
        raise Doubt("joined_claim_is_too_long")
    embeds = any(is_verb(word) and word.i > one.head.i for word in first.tokens)
    if _subject(one).casefold() == _subject(other).casefold() and not embeds:
        rest = _after_subject(other)
        if rest[0].is_alpha:
            return f"{first.text()} and {write(rest, second.synonyms, capital=False)}."
    return f"{first.text()}, and {write(second.words, second.synonyms, capital=False)}."


def _subject(predicate: Predicate) -> str:
    """Its subject, if that opens its clause."""
    phrase = phrase_of(predicate.subject.head) if predicate.subject else None
    return phrase.text if phrase and phrase[0] == clause_words(predicate)[0] else ""


def _after_subject(predicate: Predicate) -> list[Token]:
    assert predicate.subject
    end = predicate.subject.head.right_edge.i
    return [word for word in clause_words(predicate) if word.i > end]
