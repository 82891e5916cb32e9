"""A clause of a sentence, lifted out and rid of its asides."""

from collections.abc import Iterator

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.predicates import antecedent
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, is_aside, is_verb
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.wording.frames import frame_of
from adversarial_nli.language.en.wording.well_formed import check_well_formed
from adversarial_nli.language.en.writing import Words, tokens_in, write
from adversarial_nli.language.segment import has_open_quote
from adversarial_nli.language.sentence import Predicate, Sentence

_QUOTES = ('"', "“", "”")
_SETTINGS = ("in", "on", "at", "during", "after", "last")
_PAUSES = (",", ";", ":", "–", "—", "--", "-", ".", "!")


def lifted(sentence: Sentence, predicate: Predicate) -> Iterator[Excerpt]:
    """The verb's clause as a sentence, with an opening phrase put last, or a date first."""
    verb, frame = predicate.head, frame_of(predicate)
    subject = predicate.subject.head if predicate.subject else None
    own = children(verb, *SUBJECTS)
    if subject is None or not finite_word(verb) or subject.i > verb.i:
        raise Doubt("no_subject_and_finite_verb")
    if verb.dep_ != "relcl" and subject.is_ancestor(verb):
        raise Doubt("clause_is_inside_its_subject")
    if verb.lemma_ in LOGIC["report"] and not children(verb, "dobj", "nsubjpass"):
        raise Doubt("clause_only_reports")
    if verb.dep_ == "relcl" and not (own and antecedent(own[0]) != own[0] and is_aside(verb)):
        raise Doubt("relative_clause_is_no_aside")
    if verb.dep_ == "relcl" and subject.pos_ != "PROPN":  # "which" may stand for a whole clause
        raise Doubt("relative_pronoun_may_mean_a_clause")
    leans = verb.lemma_ == "do" or (frame and subject.pos_ == "PRON")
    if leans:
        raise Doubt("clause_leans_on_its_context")
    if verb.dep_ == "advcl" and verb.left_edge.dep_ not in ("mark", "advmod", "punct"):
        raise Doubt("adverbial_clause_has_no_conjunction")
    opening: list[Token] = []
    rest = [verb]
    for child in verb.children:
        if child in own or _can_go(child):
            continue
        if child.i > (own[0] if own else subject).i:
            rest += _without_asides(child)
        elif child.dep_ in ("prep", "npadvmod") and child.lower_ not in ("as", "like", "unlike"):
            opening += _without_asides(child)
        else:
            raise Doubt("opening_cannot_be_lifted")
    rest.sort(key=lambda token: token.i)
    last = next((t for t in verb.rights if rest[-1] in t.subtree), verb)
    closing = [token for token in rest if token in last.subtree]
    dated = last.lower_ in ("in", "on") and all(t.ent_type_ == "DATE" for t in closing[1:])
    fronted = closing if dated and not opening and last.i > verb.i + 1 else []
    embeds = any(t.pos_ in ("VERB", "AUX") and t.i > verb.i and t.dep_ != "amod" for t in rest)
    moved: list[Token | str] = [*opening]
    if opening and opening[0].i and opening[0].is_title and opening[0].pos_ != "PROPN":
        moved[0] = opening[0].lower_
    start = _without_asides(subject, beside=verb)
    can_move = all(token.pos_ != "VERB" for token in opening) and len(opening) < 7 and not embeds
    if fronted[1:]:
        words: Words = [*fronted, ",", *start, *rest[: -len(fronted)]]
    elif opening and not (can_move and opening[0].lower_ in _SETTINGS):
        words = [*moved, ",", *start, *rest]
    else:
        words = [*start, *rest, *moved]
    kept = {word.i for word in words if isinstance(word, Token)}
    later = (t for t in verb.doc if t.i in kept and t.dep_ in ("conj", "pobj", "appos"))
    if any(t.left_edge.i - 1 not in kept and t.head.i < t.i and t != subject for t in later):
        raise Doubt("claim_loses_the_link_to_a_phrase")
    hyphens = (t.i for t in verb.doc[1:-1] if t.text == "-" and not t.whitespace_)
    if any(0 < len(kept & {i - 1, i, i + 1}) < 3 for i in hyphens):
        raise Doubt("claim_cuts_a_hyphenated_word")  # half of "co-produced"
    dropped = (t for t in verb.doc[min(kept) : max(kept)] if t.i not in kept and t.i + 1 in kept)
    if any(t.text == ";" or (t.text in ("–", "—") and t.i - 1 in kept) for t in dropped):
        raise Doubt("claim_loses_a_dash_or_semicolon")
    check_well_formed(tokens_in(words))
    if has_open_quote(write(words)) or "()" in write(words):
        raise Doubt("claim_cuts_a_quotation")
    if any(t.lower_ in ("i", "my", "we", "you") for t in start + rest):
        raise Doubt("claim_is_in_first_or_second_person")
    yield Excerpt([*words, *frame] + ["."] * (not str([*words, *frame][-1]).endswith(".")))


def _can_go(child: Token) -> bool:
    """Whether a dependent of a verb can be left out, so that the clause only says less."""
    if child.dep_ in ("cc", "conj") and not _joins_clauses(child.head):
        return False
    if child.dep_ in ("cc", "mark", "parataxis") or child.text in (*_PAUSES, *_QUOTES):
        return True
    if child.dep_ == "conj" or child.lower_ == "according":
        return not any(t.lower_ == "or" for t in children(child.head, "cc"))
    if child.dep_ == "advmod":
        return child.i < child.head.i and child.lower_ in LOGIC["aside"] | {"when"}
    if child.dep_ == "ccomp":  # a clause before a semicolon
        return child.i < child.head.i and child.right_edge.nbor().text == ";"
    inserted = child.dep_ == "prep" and child.lower_ == "despite"
    first = (child.dep_ == "advcl" or inserted) and child.i < child.head.i
    return first or (
        child.dep_ in ("advcl", "prep") and child.i > child.head.i + 1 and is_aside(child)
    )


def _joins_clauses(verb: Token) -> bool:
    """Whether every "and" after it brings in a further verb."""
    others, links = children(verb, "conj"), [t for t in children(verb, "cc") if t.i > verb.i]
    return len(links) <= len(others) and all(is_verb(other) for other in others)


def _without_asides(head: Token, beside: Token | None = None) -> list[Token]:
    """The words under `head`, less those that commas or brackets set off."""
    words = [head]
    for child in head.children:
        named = child.dep_ == "appos" and child.ent_type_ in ("GPE", "DATE") and head.ent_type_
        describes = child.dep_ in ("relcl", "acl", "appos", "prep", "parataxis", "amod", "advcl")
        listed = bool(head.conjuncts) and child.dep_ == "appos" and child.left_edge.text != "("
        if not (child == beside or (describes and child.i > head.i and is_aside(child))) or named:
            words += _without_asides(child)
        elif listed:
            raise Doubt("aside_may_be_a_list_member")
    words.sort(key=lambda token: token.i)
    return _tidied(words)


def _tidied(words: list[Token]) -> list[Token]:
    """Without the commas and brackets that stood around words that are gone."""
    kept = {token.i for token in words}

    def is_loose(token: Token) -> bool:
        if token.text == "(":
            return token.i + 1 not in kept
        if token.text == ")":
            return token.i - 1 not in kept
        gap = not {token.i - 1, token.i + 1} <= kept
        return token.text in _PAUSES and gap and len(words) > 1

    return [token for token in words if not is_loose(token) or len(words) == 1]
