"""The shortest claims that a sentence makes about one of its words, in its own words."""

from collections.abc import Iterator, Mapping

from spacy.tokens import Doc, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.entities.names import is_name
from adversarial_nli.language.lexicon.features import LOGIC, NOUNS
from adversarial_nli.language.lexicon.verbs import inflect
from adversarial_nli.language.sentences import has_open_quote
from adversarial_nli.language.statements.arguments import subject_of
from adversarial_nli.language.statements.assertion import SUBJECTS, children, finite_word, frame_of
from adversarial_nli.language.statements.writing import Words, written

_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "prt", "dative")
_ADJUNCTS = ("prep", "agent", "npadvmod")
_UNFIT = ("ccomp", "xcomp", "neg", "expl", "csubj")
_NO_PASSIVE = ("have", "star", "include", "feature")


def short_claims(word: Token, names: Mapping[int, str]) -> list[str]:
    """The word's clause, cut to its subject, its verb and the way to the word; then reworded.

    Of a list, only the word's own member stays. `names` stand in for the subjects at some places.
    """
    verb = next(filter(_is_verb, word.ancestors), None)
    try:
        found = [] if verb is None else [_sentence(each) for each in _clauses(verb, word, names)]
    except Doubt:
        return []
    return [t for t in found if not has_open_quote(t) and t.count("(") == t.count(")")]


def page_subjects(doc: Doc, name: str) -> dict[int, str]:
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


def _sentence(words: Words) -> str:
    def opened(word: Token | str) -> Token | str:
        common = isinstance(word, Token) and word.i == 0 and word.pos_ in ("DET", "PRON")
        return str(word).lower() if common else word

    return written(map(opened, words)).rstrip(".") + "."


def _clauses(verb: Token, word: Token, names: Mapping[int, str]) -> Iterator[Words]:
    subject, own = _subject(verb), children(verb, *SUBJECTS)
    rest = [c for c in verb.children if c.dep_ in _COMPLEMENTS or word in c.subtree]
    rest = [c for c in rest if c not in own] or children(verb, "prep", "agent")[-1:]
    unfit = children(verb, *_UNFIT) or verb.lemma_ in LOGIC["unreal"] | LOGIC["report"]
    if unfit or not rest or any(c.dep_ not in _COMPLEMENTS + _ADJUNCTS for c in rest):
        raise Doubt("no_clause")
    if (subject.pos_ == "PRON" and subject.i not in names) or subject.ent_type_ == "DATE":
        raise Doubt("no_clause")
    inside = word if own and word in own[0].subtree and word != subject else None
    actor = [names[subject.i]] if subject.i in names and not inside else _phrase(subject, inside)
    rest.sort(key=lambda child: (child.i < verb.i, child.i))  # an opening phrase goes last
    parts, group = {child: _phrase(child, word) for child in rest}, _verb_group(verb, subject)
    plain = [*actor, *group, *(each for part in parts.values() for each in part)]
    yield plain

    first, last = rest[0], rest[-1]
    others = [each for child in rest[1:] for each in parts[child]]
    past = verb.tag_ in ("VBD", "VBN") or not finite_word(verb)
    if first.dep_ == "agent" and len(group) == 2:
        yield [*parts[first][1:], inflect(verb.lemma_, "VBD"), *actor, *others]
    elif first.dep_ == "dobj" and first.pos_ == "PROPN" and past and verb.lemma_ not in _NO_PASSIVE:
        yield [*parts[first], _was(first), inflect(verb.lemma_, "VBN"), "by", *actor, *others]
    elif first.dep_ == "attr" and verb.lemma_ == "be" and not others:
        if owned := _as_possessive(_member(first, word), word):
            yield [*owned, *group, *actor]
    elif others and last.lower_ in ("in", "on") and word.ent_type_ == "DATE":
        yield [*parts[last], ",", *plain[: -len(parts[last])]]


def _is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX") and token.dep_ not in ("amod", "aux", "auxpass", "prep")


def _subject(verb: Token) -> Token:
    """Whom an asserted verb is said of. A participle takes the subject of its clause."""
    first = verb
    while first.dep_ == "conj" and not children(first, *SUBJECTS) and _is_verb(first.head):
        first = first.head
    if first.tag_ in ("VBN", "VBG") and not children(first, *SUBJECTS, "aux", "mark"):
        if first.dep_ == "advcl":  # "Born in Oslo, she ..."
            return _subject(first.head)
        above = first.head.head
        done = first.head.lower_ in ("after", "before", "by") or above.lemma_ == "know"
        if first.dep_ == "pcomp" and _is_verb(above) and done:  # "known for playing ..."
            return _subject(above)
    relative = first.left_edge.dep_ in SUBJECTS and first.left_edge.tag_ in ("WP", "WDT")
    noun = subject_of(verb)
    if noun is not None and noun.dep_ == "attr" and noun.head.lemma_ == "be":
        noun = subject_of(noun.head)  # "It is a film directed by ..."
    if frame_of(verb) or noun is None or (first.dep_ == "relcl" and not relative):
        raise Doubt("no_clause")
    return noun


def _verb_group(verb: Token, subject: Token) -> Words:
    own = children(verb, "aux", "auxpass")
    if finite_word(verb):
        return [*own, verb]
    if own or verb.tag_ not in ("VBN", "VBG"):
        raise Doubt("no_clause")
    if verb.tag_ == "VBG":
        return [inflect(verb.lemma_, "VBD")]
    if verb.dep_ == "conj" and verb.head.tag_ == "VBN":
        return [*_verb_group(verb.head, subject)[:-1], verb]
    return [_was(subject), verb]


def _was(subject: Token) -> str:
    return "were" if subject.tag_ in ("NNS", "NNPS") else "was"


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
                raise Doubt("clause_not_asserted")
            return _member(other, word)
    return head


def _one_name(head: Token, later: Token) -> bool:
    return all(token.ent_iob_ == "I" for token in head.doc[head.i + 1 : later.i + 1])


def _phrase(head: Token, word: Token | None) -> Words:
    """The words before a head, and of those after it only what completes it or leads to `word`."""
    head = _member(head, word)
    words = [*(token for child in head.lefts for token in child.subtree), head]
    closing: Words = []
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
