"""The shortest claims that a sentence makes about one of its words, in its own words."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeGuard

from spacy.tokens import Doc, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.features import LOGIC, NOUNS
from adversarial_nli.language.en.lexicon.verbs import VerbGroup
from adversarial_nli.language.en.people.names import is_name, page_name
from adversarial_nli.language.en.phrases.agreement import agreement_of
from adversarial_nli.language.en.phrases.phrases import Phrase
from adversarial_nli.language.en.predicates import predicate_at
from adversarial_nli.language.en.tree import SUBJECTS, children, is_verb, span_of
from adversarial_nli.language.en.verb_groups import read_verb_group
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.writing import Words, write
from adversarial_nli.language.segment import has_open_quote
from adversarial_nli.language.sentence import Predicate, Sentence

_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "prt", "dative")
_ADJUNCTS = ("prep", "agent", "npadvmod")
_UNFIT = ("ccomp", "xcomp", "expl", "csubj")
_NO_PASSIVE = ("have", "star", "include", "feature")


def short_claims(sentence: Sentence, predicate: Predicate, word: Token) -> Iterator[Excerpt]:
    """The word's clause, cut to its subject, its verb and the way to the word; then reworded.

    Of a list, only the word's own member stays. The page's name stands in for "she" or "the film".
    """
    if predicate.head != next(filter(_is_verb, word.ancestors), None):
        return
    names = _page_subjects(sentence.parse.doc, page_name(sentence.title)) if sentence.title else {}
    for words in _clauses(predicate, word, names):
        opened = (w.lower_ if _opens_in_lower_case(w) else w for w in words)
        if not has_open_quote(text := write(opened).rstrip(".") + "."):
            yield Excerpt([text])


def _page_subjects(doc: Doc, name: str) -> dict[int, str]:
    """The name of the page, at each subject that stands for it: "she", "the film", a surname."""
    found = {}
    for word in (token for token in doc if token.dep_ in SUBJECTS):
        first = not any(token.ent_type_ == "PERSON" for token in doc[: word.i])
        person = (word.lower_ in ("he", "she") and first) or word.text == name.split()[-1]
        bare = [child.lower_ for child in word.children if not child.is_punct] == ["the"]
        thing = word.lower_ == "it" or (bare and word.lower_ in NOUNS["work"])
        if (person and is_name(name)) or thing:
            found[word.i] = name
    return found


def _opens_in_lower_case(word: Token | str) -> TypeGuard[Token]:
    return isinstance(word, Token) and word.i == 0 and word.pos_ in ("DET", "PRON")


def _clauses(predicate: Predicate, word: Token, names: Mapping[int, str]) -> Iterator[Words]:
    verb, subject = predicate.head, _subject(predicate)
    own = children(verb, *SUBJECTS)
    rest = [c for c in verb.children if c.dep_ in _COMPLEMENTS or word in c.subtree]
    rest = [c for c in rest if c not in own] or children(verb, "prep", "agent")[-1:]
    unfit = children(verb, *_UNFIT) or verb.lemma_ in LOGIC["unreal"] | LOGIC["report"]
    if unfit or not rest or any(c.dep_ not in _COMPLEMENTS + _ADJUNCTS for c in rest):
        raise Doubt("clause_cannot_be_shortened")
    if subject.pos_ == "PRON" and subject.i not in names:
        raise Doubt("subject_is_a_pronoun")
    if subject.ent_type_ == "DATE":
        raise Doubt("subject_is_a_date")
    inside = word if own and word in own[0].subtree and word != subject else None
    actor = [names[subject.i]] if subject.i in names and not inside else _phrase(subject, inside)
    rest.sort(key=lambda child: (child.i < verb.i, child.i))  # an opening phrase goes last
    agreement, _ = agreement_of(subject, [subject, *subject.conjuncts])
    group = read_verb_group(predicate, agreement)
    if verb.dep_ == "pcomp" and verb.head.lower_ == "for":  # "is known for playing"
        group = replace(group, past=True)
    verbs = group.conjugate(agreement, passive=predicate.is_passive)
    parts = {child: _phrase(child, word) for child in rest}
    plain = [*actor, *verbs, *(each for part in parts.values() for each in part)]
    yield plain

    first, last = rest[0], rest[-1]
    others = [each for child in rest[1:] for each in parts[child]]
    has_passive = group.past and verb.lemma_ not in _NO_PASSIVE
    if first.dep_ == "agent" and (doers := children(first, "pobj")):
        yield [_other_voice(predicate, group, doers[0], parts[first][1:], actor, others)]
    elif first.dep_ == "dobj" and first.pos_ == "PROPN" and has_passive:
        yield [_other_voice(predicate, group, first, parts[first], actor, others)]
    elif first.dep_ == "attr" and verb.lemma_ == "be" and not others:
        if owned := _as_possessive(_member(first, word), word):
            yield [*owned, *verbs, *actor]
    elif others and last.lower_ in ("in", "on") and word.ent_type_ == "DATE":
        yield [*parts[last], ",", *plain[: -len(parts[last])]]


def _other_voice(
    predicate: Predicate, group: VerbGroup, noun: Token, words: Words, subject: Words, rest: Words
) -> str:
    """The clause with `noun`, which is worded as `words`, for its subject."""
    agreement, _ = agreement_of(noun, [noun])
    new, old = (
        Phrase(span_of(noun), noun, agreement, reworded=write(each, capital=False))
        for each in (words, subject)
    )
    agent, patient = (new, old) if predicate.is_passive else (old, new)
    return Clause(
        verb=predicate.head,
        group=group,
        agent=agent,
        patient=patient,
        passive=not predicate.is_passive,
        closing=rest,
    ).text()


def _is_verb(token: Token) -> bool:
    return is_verb(token) and token.dep_ not in ("amod", "aux", "auxpass", "prep")


def _subject(predicate: Predicate) -> Token:
    """Whom a verb is said of, if the sentence itself asserts it."""
    first = predicate.head
    while first.dep_ == "conj" and not children(first, *SUBJECTS):
        first = first.head
    relative = first.left_edge.dep_ in SUBJECTS and first.left_edge.tag_ in ("WP", "WDT")
    subject = predicate.subject
    if subject and subject.head.dep_ == "attr" and subject.head.head.lemma_ == "be":
        copula = predicate_at(subject.head.head)  # "It is a film directed by ..."
        subject = copula.subject if copula else None
    if predicate.operators:
        raise Doubt("short_clause_is_not_asserted")
    if not subject or (first.dep_ == "relcl" and not relative):
        raise Doubt("short_clause_has_no_subject")
    return subject.head


def _as_possessive(noun: Token, word: Token) -> Words:
    """ "Velt's younger sister" for "the younger sister of Velt"; no words for anything else."""
    owners = (o for of in children(noun, "prep") if of.lower_ == "of" for o in children(of, "pobj"))
    owner = next((each for each in owners if each.pos_ == "PROPN" and word in each.subtree), None)
    if owner is None or noun.pos_ != "NOUN" or children(noun, "poss"):
        return []
    owned = (token for token in noun.doc[noun.left_edge.i : noun.i + 1] if token.dep_ != "det")
    return [*_phrase(owner, word), "'s", *owned]


def _member(head: Token, word: Token | None) -> Token:
    """Of the list that `head` opens, the member that holds `word`."""
    for other in children(head, "conj"):
        if word is not None and word in other.subtree and not _one_name(head, other):
            if any(token.lower_ == "or" for token in head.rights):
                raise Doubt("member_of_an_or_list")
            return _member(other, word)
    return head


def _one_name(head: Token, later: Token) -> bool:
    return all(token.ent_iob_ == "I" for token in head.doc[head.i + 1 : later.i + 1])


def _phrase(head: Token, word: Token | None) -> Words:
    """The words before a head, and of those after it only what completes it or leads to `word`."""
    head = _member(head, word)
    words = [*(token for child in head.lefts for token in child.subtree), head]
    closing: list[Token | str] = []
    for child in head.rights:
        names_it = child.dep_ == "appos" and (head.pos_, child.pos_) == ("NOUN", "PROPN")
        completes = (
            _one_name(head, child)
            or child.dep_ in ("pobj", "case")
            or (child.dep_, child.lower_) == ("prep", "of")
            or (names_it and child.left_edge.i == head.i + 1)
            or (child.text == '"' and any(token.text == '"' for token in words))
        )
        if completes or (word is not None and word in child.subtree):
            before = child.left_edge.nbor(-1)
            set_off = child.dep_ == "appos" and before.text in (",", "(")
            mark = [before] if set_off and str(before) != str([*words, *closing][-1]) else []
            closing += [*mark, *_phrase(child, word), *[")"] * (set_off and before.text == "(")]
    return [*words, *closing]
