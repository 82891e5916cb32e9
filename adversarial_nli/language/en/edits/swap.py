"""Carry out a `Swap`: two noun phrases trade places, and the words around them are mended."""

import re
from functools import cached_property

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.edits import Swap
from adversarial_nli.language.en.edits.editor import (
    Claims,
    Editor,
    check_does_not_repeat,
    check_unquoted,
)
from adversarial_nli.language.en.edits.symmetry import check_not_equated, check_one_way
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import LOGIC, NAME_CUES, VERBS
from adversarial_nli.language.en.lexicon.verbs import Agreement, inflect, lemmas_of
from adversarial_nli.language.en.phrases.arguments import is_narrowed, read_argument
from adversarial_nli.language.en.phrases.hidden_verbs import check_hidden_verbs
from adversarial_nli.language.en.phrases.phrases import Phrase, check_articles
from adversarial_nli.language.en.predicates import predicates_of
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word
from adversarial_nli.language.en.wording.clause import Clause
from adversarial_nli.language.en.wording.wordings import Claim
from adversarial_nli.language.en.writing import Changes, replacing, write
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Predicate, Role

_AUXILIARIES = [("is", "are"), ("was", "were"), ("has", "have"), ("does", "do")]
_TWO_WAY_VERBS = LOGIC["equative"] | NAME_CUES["mutual"] | VERBS["mutual"] | {"speak", "talk"}
_TWO_WAY_VERBS |= LOGIC["light_motion"] | {"put"}
_ONE_WAY_LINKS = ("from", "into", "on", "upon", "to", "for", "under", "over", "through")
_AT_A_DISTANCE = LOGIC["near"] | {"chase", "watch", "follow"}


class Swapper(Editor):
    def __init__(self, edit: Swap, context: Context) -> None:
        self._edit, self._context, self._doc = edit, context, edit.predicate.head.doc
        self._of_parties = "restated" in edit.wordings  # which keeps all that stands over its verb
        self.predicates = context.sentence.predicates if self._of_parties else [edit.predicate]
        self.parts = edit.one, edit.other
        self.leaves_false_claim = edit.other.name == "bystander"
        whole = not context.sentence.is_caption and edit.other.name != "bystander"
        self._phrases = one, other = [read_argument(role.head, whole=whole) for role in self.parts]
        self._earlier = one if one.span.start < other.span.start else other
        names_the_tie = edit.other.name in ("relative", "infinitive_object")
        self._tie = edit.other.via if names_the_tie else _lemma(edit.predicate)

    def check(self) -> None:
        verb, role, (one, other) = self._edit.predicate.head, self._edit.other, self._phrases
        check_unquoted(self._context)
        if role.name == "bystander":
            _check_does_not_share(self._tie, role)
        else:
            check_not_equated(self._tie, one, other)
        links = verb.tag_ == "VBG" and not verb.n_lefts and verb.lemma_ in VERBS["as_preposition"]
        if links or any(nouns.is_in(phrase.head, "manner") for phrase in self._phrases):
            raise Doubt("role_is_part_of_a_set_phrase")  # "to the extent permitted by law"
        dealing = self._of_parties and role.via in ("to", "from") and children(verb, "dobj")
        if role.name == "oblique" and not dealing:
            _check_link(self._edit.predicate, role)
        check_one_way(self._tie, one, other, self._doc.text)
        outside = (t for t in self._doc if t not in one.span and t not in other.span and t != verb)
        elsewhere = {token.lemma_.lower() for token in outside} - {"be", "have"}
        if any(phrase.referent.lemma_.lower() in elsewhere for phrase in self._phrases):
            raise Doubt("role_is_named_again")
        if elsewhere & {"together", "each", "another", verb.lemma_}:
            raise Doubt("sentence_may_hold_both_ways")
        if self._context.sentence.is_caption:
            check_articles(self._doc[:])
            patient = one if self._edit.predicate.is_passive else other
            check_hidden_verbs(verb, patient.span, patient.head)

    def sentence(self, text: str) -> str:
        """In a neighbour, two whole names trade places too. Any other mention cannot be edited."""
        if text == self._doc.text:
            return write(self._doc, self._changes)
        one, other = self._phrases
        words, inside = (one.span.text, other.span.text), [*one.span, *other.span]
        names = all(t.pos_ == "PROPN" for t in inside) and one.agreement == other.agreement
        either = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)")
        telling = [t for t in inside if t.pos_ == "PROPN" or t in (one.referent, other.referent)]
        lemmas = [t.lemma_ for t in (*telling, self._edit.predicate.head) if t.pos_ != "PRON"]
        check_does_not_repeat(either.sub("", text) if names else text, lemmas)
        return either.sub(lambda name: words[name[0] == words[0]], text) if names else text

    def claims(self, claim: Claim) -> Claims:
        one, other = self._phrases
        if isinstance(claim, Clause):
            held = [p.head for p in claim.phrases if p.head in (one.head, other.head)]
            order = held[0] == self._earlier.head if len(held) == 2 else None
            return Claims(claim.text(), claim.exchanged(one, other).text(), order)
        if not {*one.span, *other.span} <= set(claim.tokens):
            raise Doubt("claim_cuts_a_swapped_phrase")
        return Claims(claim.text(), claim.text(self._changes), self._earlier is one)

    def given_claims(self) -> Claims:
        """The claim must hold each phrase once, and as a role of one verb."""
        claim, (one, _) = self._context.claim, self._phrases
        assert claim
        for predicate in claim.predicates:
            roles = {role.text.casefold(): role for role in predicate.roles}
            own = [roles.get(phrase.span.text.casefold()) for phrase in self._phrases]
            if own[0] and own[1] and predicate.subject in own and predicate.lemma != "be":
                swap = Swap(predicate, own[0], own[1], wordings=self._edit.wordings)
                editor = Swapper(swap, Context(Passage((claim.text,)), claim))
                if {role.via for role in own if role} - {"", "by", "to", "from"}:
                    continue
                editor.check()
                same_order = (editor._earlier is editor._phrases[0]) == (self._earlier is one)
                return Claims(claim.text, editor.sentence(claim.text), same_order)
        raise Doubt("claim_lacks_the_two_roles")

    @cached_property
    def _changes(self) -> Changes:
        one, other = self._phrases
        return _replaced(one, other) | _replaced(other, one)


def _lemma(predicate: Predicate) -> str:
    """By the lexicon, since the small parser's own may be that of a noun."""
    verb = predicate.head
    return [*lemmas_of(verb.lower_, verb.tag_), predicate.lemma][0]


def _check_does_not_share(lemma: str, bystander: Role) -> None:
    """What is true of a being may be true of what it wears, holds or is near."""
    free = bystander.is_animate and bystander.via in _AT_A_DISTANCE
    if lemma in LOGIC["moving"] - ({"fall", "jump"} if free else set()):
        raise Doubt("bystander_may_move_too")
    if nouns.is_in(bystander.head, "clothing", "body_part", "colour", "setting"):
        raise Doubt("bystander_is_no_actor")


def _check_link(predicate: Predicate, role: Role) -> None:
    """Only a verb with its own preposition ties two things one way: "belongs to"."""
    verb = predicate.head
    own = verb.pos_ == "VERB" and role.head.head.i == verb.i + 1
    if not own:
        raise Unread("preposition_is_not_the_verbs")
    if role.via not in _ONE_WAY_LINKS:
        raise Unread("preposition_may_hold_both_ways")
    if children(verb, "dobj", "agent", "ccomp"):
        raise Unread("verb_has_other_arguments")
    if predicate.lemma in _TWO_WAY_VERBS:
        raise Doubt("two_way_prepositional_verb")


def _replaced(old: Phrase, new: Phrase) -> dict[int, str]:
    doc, head = old.span.doc, old.head
    changes = replacing(old.span, new.text(subject=head.dep_ in SUBJECTS))
    pronoun_follows = any(t.lower_ in nouns.THIRD_PERSON for t in doc[old.span.end :])
    unlike = old.agreement != new.agreement or _is_person(old) != _is_person(new)
    if pronoun_follows and _is_subject(head) and unlike:
        raise Doubt("pronoun_would_clash")
    for clause in (c for token in old.span for c in children(token, "relcl") if c not in old.span):
        pronoun = clause.left_edge.nbor() if clause.left_edge.is_punct else clause.left_edge
        if clause.head != head or pronoun.lower_ not in ("who", "which", "that"):
            raise Doubt("relative_clause_would_clash")
        if pronoun.lower_ != "that" and _is_person(old) != _is_person(new):
            changes[pronoun.i] = "who" if _is_person(new) else "which"
    if any(word.ent_type_ == "PERSON" for word in children(head, "appos")) and not _is_person(new):
        raise Doubt("name_in_apposition_would_clash")
    described = new.head.pos_ == "PRON" and any(t not in old.span for t in head.rights)
    if described:
        raise Doubt("pronoun_cannot_be_modified")
    if new.head.pos_ == "PROPN" and head.pos_ != "PROPN" and is_narrowed(old):
        raise Doubt("name_cannot_be_narrowed")  # a name or a pronoun cannot be narrowed down
    if old.agreement != new.agreement:
        predicated = head.dep_ == "nsubj" and children(head.head, "attr")
        if predicated or children(head, "appos") or head.dep_ in ("attr", "appos"):
            raise Doubt("predicate_noun_would_disagree")
        verbs = (p.head for p in predicates_of(doc) if p.subject and p.subject.head == head)
        for word in filter(None, map(finite_word, verbs)):
            changes[word.i] = _agreeing(word, new.agreement)
    return changes


def _is_subject(noun: Token) -> bool:
    return noun.dep_ in SUBJECTS or bool(children(noun, "acl", "relcl"))


def _is_person(phrase: Phrase) -> bool:
    noun = phrase.referent
    who = any(t.lower_ == "who" for clause in children(phrase.head, "relcl") for t in clause.lefts)
    return (
        noun.ent_type_ == "PERSON" or nouns.is_human(noun) or nouns.is_in(noun, "occupation") or who
    )


def _agreeing(word: Token, subject: Agreement) -> str:
    plural = subject is Agreement.PLURAL
    for forms in _AUXILIARIES:
        if word.lower_ in forms:
            return forms[plural]
    if word.tag_ in ("VBD", "MD"):
        return word.text
    if not word.is_alpha:
        raise Doubt("contracted_verb_cannot_agree")
    return word.lemma_ if plural else inflect(word.lemma_, "VBZ")
