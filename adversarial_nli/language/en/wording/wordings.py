"""The one step that words a claim, for every kind of edit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.edits import Wording
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.tree import children, is_aside
from adversarial_nli.language.en.wording import core_clause, lifted, restated
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.wording.synonyms import with_synonyms
from adversarial_nli.language.en.wording.well_formed import check_well_formed
from adversarial_nli.language.sentence import Part, Predicate, Role, Sentence

Claim = Clause | Excerpt

_WORDINGS: dict[Wording, Callable[[Sentence, Predicate], Iterable[Claim]]] = {
    "voice": core_clause.in_other_voice,
    "shortened": core_clause.in_own_voice,
    "dative": core_clause.with_recipient_moved,
    "bare": core_clause.bare,
    "lifted": lifted.lifted,
    "restated": restated.restated,
    "reordered": restated.reordered,
}
_COMPLETE = ("restated", "reordered")
# What these add to a verb is written again with it, or is no part of its clause.
_NO_CONTENT = ("aux", "auxpass", "neg", "prt", "cc", "conj", "mark", "parataxis", "punct")


def word_claims(
    sentence: Sentence, predicate: Predicate, wording: Wording, edited: Sequence[Part]
) -> Iterator[Claim]:
    """Claims that follow from the predicate's clause, about the first of the parts to be edited."""
    about = edited[0]
    for claim in _WORDINGS[wording](sentence, predicate):
        if isinstance(claim, Clause) and about.head not in claim.tokens:
            claim = _with_adjunct(claim, about.head)
        if wording not in _COMPLETE and any(op.is_local for op in predicate.operators):
            check_nothing_dropped(claim, predicate)
        if isinstance(claim, Clause) and not sentence.is_caption:
            check_well_formed(list(claim.verb.subtree))
        if isinstance(claim, Excerpt):
            nouns = (part.head.subtree for part in edited if isinstance(part, Role))
            kept = [*(t for part in edited for t in part.parse), *chain(*nouns)]
            claim = with_synonyms(claim, keep=kept)
        yield claim


def _with_adjunct(clause: Clause, word: Token) -> Clause:
    """The clause with the phrase that holds `word` put back, unless a pronoun ties it down."""
    for adjunct in children(clause.verb, "prep", "advcl"):
        words = list(adjunct.subtree)
        if word in words and not any(token.pos_ == "PRON" for token in words):
            return replace(clause, closing=[*words, *clause.closing])
    return clause


def check_nothing_dropped(claim: Claim, predicate: Predicate) -> None:
    """Under "not" or a modal, less does not follow: "does not ship on Sundays" still ships."""
    kept, verb = set(claim.tokens), predicate.head
    kept |= {role.head.head for role in predicate.roles_named("agent", "patient") if role.via}
    for child in verb.children:
        frames = child.lower_ in LOGIC["aside"] or child.lower_ == "according"
        if child.dep_ not in _NO_CONTENT and not frames and not kept.issuperset(_content(child)):
            raise Doubt("claim_drops_a_restriction")


def _content(word: Token) -> Iterator[Token]:
    if not word.is_punct and word.tag_ not in ("WDT", "WP"):
        yield word
    for child in word.children:
        describes = child.dep_ == "appos" or child.left_edge.lower_ in (",", "which", "who")
        if not (describes and child.dep_ in ("relcl", "appos") and is_aside(child)):
            yield from _content(child)
