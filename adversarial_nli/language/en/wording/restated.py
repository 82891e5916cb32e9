"""A clause said again with all that bears on it, so that an edit of one is an edit of the other.

Only what adds nothing to the clause is left out: another clause beside it, an aside, a "however".
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from spacy.tokens import Doc, Token

from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.lexicon.nouns import is_time
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, is_verb, phrase_of
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.wording.well_formed import check_well_formed
from adversarial_nli.language.segment import has_open_quote
from adversarial_nli.language.sentence import Predicate, Sentence

MAX_WORDS = 45
_BROKEN_UP = re.compile(r"[?!;—…*|•]|:(?!\d)| [–-] |--|\.\.|://|^[^\w\"“]|^\w\. ")
_NUMBERED = re.compile(r"(?:^| )\(?(?:[a-z]|[ivx]+|\d)\) ")
_LOOSE = ("parataxis", "intj", "dep", "meta", "mark")
_THINGS = ("it", "its", "they", "them", "their")
_POINTING = ("it", "this", "that", "they", "these", "those", "both", "others", "one", "each", "all")
_LEANING = ("otherwise", "latter", "former", "i", "me", "my", "myself", "follows", "here")
_MOVABLE = {"if", "unless", "when", "before", "after", "once", "because", "although", "while"}
_MOVABLE |= {"in", "on", "at", "during", "for", "under", "by", "following", "despite", "to", "last"}
_OPENING = ("if", "unless", "before", "after", "once", "when", "although", "during")


def restated(sentence: Sentence, predicate: Predicate) -> Iterator[Excerpt]:
    yield Excerpt([*clause_words(predicate), "."])


def reordered(sentence: Sentence, predicate: Predicate) -> Iterator[Excerpt]:
    """With an opening phrase put last, or a closing time or condition put first."""
    verb, words = predicate.head, clause_words(predicate)
    if any(t.lower_ in (*_THINGS, "he", "she", "his", "her", "him", "such") for t in words):
        raise Doubt("pronoun_would_precede_its_noun")
    for child in children(verb, "prep", "advcl", "npadvmod"):
        moved = [token for token in words if token in child.subtree]
        rest = _trimmed([token for token in words if token not in moved])
        verbs = [t for t in rest if is_verb(t) and t.dep_ not in ("aux", "auxpass", "amod")]
        if not (moved := _trimmed(moved)) or verbs != [verb] or children(verb, "neg"):
            continue
        counts_from = any(t.lower_ in ("later", "earlier") for t in rest) or is_time(
            moved[0].doc[moved[0].i - 1]
        )
        if counts_from or any(t.dep_ == "conj" and is_verb(t) for t in moved):
            continue  # "nine days later, when ...", "a week before ...", "if A, and B"
        first, subject = moved[0].lower_, predicate.subject
        if not subject or rest[0] != subject.head.left_edge:
            continue
        has_comma = any(token.text == "," for token in rest)
        is_modified = moved[0].i and moved[0].nbor(-1).pos_ == "ADV"  # "only if"
        if moved[0] == words[0] and first in _MOVABLE and not has_comma:
            yield Excerpt([*rest, *moved, "."])
        elif moved[-1] == words[-1] and first in _OPENING and not is_modified:
            yield Excerpt([*moved, ",", *rest, "."])


@lru_cache(maxsize=256)
def clause_words(predicate: Predicate) -> list[Token]:
    verb = predicate.head
    doc = verb.doc
    if predicate.position not in ("main", "coordinate"):
        raise Unread("clause_is_embedded")
    asides = _asides(doc)
    rest = "".join(token.text_with_ws for token in doc if token not in asides)
    if (
        _BROKEN_UP.search(rest)
        or _NUMBERED.search(doc.text)
        or doc[-1].text != "."
        or not finite_word(verb)
    ):
        raise Doubt("sentence_is_no_plain_statement")
    words = {*verb.subtree} if verb.dep_ == "ROOT" else _later_clause(predicate)
    if other := next(filter(_stands_apart, children(verb, "conj")), None):
        start = max((t.i for t in children(verb, "cc") if t.i < other.i), default=other.i)
        later = (t for t in verb.rights if t.dep_ in ("cc", "conj") and t.i >= start)
        words -= {token for child in later for token in child.subtree}
    for child in verb.children:
        if child in words and _is_discourse(child):
            words -= _with_commas(child, opens=not any(t.i < child.left_edge.i for t in words))
        elif child not in asides and (child.dep_ in _LOOSE or _runs_on(child)):
            raise Doubt("sentence_runs_on")
    kept = _trimmed(sorted(words - asides, key=lambda token: token.i))
    _check_stands_alone(predicate, kept)
    check_well_formed(kept)
    return kept


def _runs_on(child: Token) -> bool:
    """Whether a clause is put before the main one with only a comma."""
    verb = child.head
    joined = any(t.lower_ == "so" for t in verb.lefts) or verb.lemma_ in LOGIC["report"]
    return child.dep_ == "ccomp" and child.i < verb.i and not joined


def _is_discourse(child: Token) -> bool:
    words = [token.lower_ for token in child.subtree if not token.is_punct]
    joins = child.lower_ in ("so", "and", "but", "yet") and child.i > 0
    subject = next(iter(children(child.head, *SUBJECTS, "expl")), child.head)
    early = child.i < subject.left_edge.i or child.lower_ in (
        "also",
        "however",
        "therefore",
        "thus",
    )
    return early and " ".join(words) in LOGIC["discourse"] and not joins


def _with_commas(child: Token, *, opens: bool) -> set[Token]:
    """A phrase, with the commas that only set it off."""
    span = phrase_of(child)
    doc = span.doc
    before, after = doc[max(span.start - 1, 0)], doc[min(span.end, len(doc) - 1)]
    enclosed = before.text == after.text == "," and any(
        t.i < span.start for t in children(child.head, *SUBJECTS)
    )
    return {*span} | ({before, after} if enclosed else {after} if after.text == "," else set())


def _stands_apart(verb: Token) -> bool:
    """Whether a verb that is joined to another has a clause of its own, which that can lose."""
    first = verb.head
    links = {token.lower_ for each in (first, verb) for token in children(each, "cc")}
    if not is_verb(verb) or not finite_word(verb) or not links or links - {"and", "but"}:
        return False
    complete = any(t.i < verb.i and t.dep_ not in ("cc", "conj", "punct") for t in first.rights)
    own = children(verb, *SUBJECTS, "expl", "aux", "auxpass") or finite_word(first) == first
    last = [t for t in first.doc[: verb.left_edge.i] if t.pos_ != "CCONJ"][-3:-1]
    complete &= not any(t.text == "," for t in last)  # "reviewed surgery, radiation, and watching"
    narrows = children(verb, "advcl") or "but" in links  # "A and B if C", "means A but excludes B"
    shared = narrows and not children(verb, *SUBJECTS)
    return complete and bool(own) and not shared and not children(first, "ccomp")


def _later_clause(predicate: Predicate) -> set[Token]:
    verb = first = predicate.head
    while first.dep_ == "conj":
        if not _stands_apart(first):
            raise Doubt("clause_cannot_stand_apart")
        first = first.head
        subject = next(iter(children(first, *SUBJECTS, "expl")), first)
        if any(t.i < subject.i and not (t.is_punct or _is_discourse(t)) for t in first.lefts):
            raise Doubt("opening_may_bear_on_both_clauses")
    if first.dep_ != "ROOT" or not predicate.subject:
        raise Unread("clause_is_joined_to_an_embedded_one")
    words = {*verb.subtree}
    if any(token.lower_ in (*_THINGS, "so", "same", "other") for token in words):
        raise Doubt("clause_leans_on_the_one_before")
    return words | {*predicate.subject.head.subtree}


def _asides(doc: Doc) -> set[Token]:
    """Brackets that narrow nothing, and clauses such as ", which owns it,"."""
    found: set[Token] = set()
    for match in re.finditer(r"(?<= )\([^()]*\)", doc.text):
        span = doc.char_span(*match.span())
        if span and not any(token.lower_ in LOGIC["restricting"] for token in span):
            found |= {*span}
    for clause in (phrase_of(token) for token in doc if token.dep_ == "relcl"):
        start = clause.start + (clause[0].text == ",")
        end = clause.end - (clause[-1].text == ",")
        if start and doc[start - 1].text == "," and doc[start].lower_ in ("which", "who"):
            ends = end >= len(doc) - 1
            if ends or (doc[end].text == "," and clause.root.head.dep_ in SUBJECTS):
                found |= {*doc[start - 1 : end + 1]}
    return found


def _trimmed(words: list[Token]) -> list[Token]:
    """Without a stop or a comma at either end."""
    inner = [n for n, token in enumerate(words) if token.text not in (",", ".")]
    return words[inner[0] : inner[-1] + 1] if inner else []


def _check_stands_alone(predicate: Predicate, words: list[Token]) -> None:
    verb = predicate.head
    if verb not in words or not 4 <= sum(not t.is_punct for t in words) <= MAX_WORDS:
        raise Doubt("claim_is_too_long_or_short")
    if has_open_quote(" ".join(token.text for token in words)):
        raise Doubt("clause_cuts_a_quotation")
    subject = predicate.subject.head if predicate.subject else None
    if (subject is None or subject.i > verb.i) and not children(verb, "expl", "csubj"):
        raise Doubt("clause_lacks_an_opening_subject")
    nouns = [token.i for token in words if token.pos_ in ("NOUN", "PROPN")]
    early = any(t.lower_ in _THINGS and t.i < min(nouns, default=t.i + 1) for t in words)
    points = subject is not None and subject.lower_ in _POINTING and not subject.n_rights
    if subject is not None and subject.lower_ in ("it", "they") and children(verb, "advcl"):
        points = early  # "If a key expires, it is deleted"
    ends_short = verb.pos_ == "AUX" and not any(t.i > verb.i and t.dep_ != "neg" for t in words)
    if points or early or ends_short or any(token.lower_ in _LEANING for token in words):
        raise Doubt("claim_leans_on_its_context")
