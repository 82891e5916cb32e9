"""A noun phrase that can be moved: its words in each position, and what its verb agrees with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from spacy.tokens import Span, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.articles import indefinite_article
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import NAMES, NOUNS
from adversarial_nli.language.en.lexicon.verbs import Agreement, lemmas_of
from adversarial_nli.language.en.phrases.agreement import (
    PLURAL_WORDS,
    SINGULAR_WORDS,
    agreement_of,
    has_determiner,
    is_counted,
)

_SUBJECT_FORMS = {oblique: subject for subject, oblique in nouns.PERSONAL_PRONOUNS.items()}
_SIDES = frozenset({"front", "top", "middle", "side", "out", "off", "inside", "outside"})
_NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "CD", "DT"})
_INDEFINITE = re.compile(r"\b([Aa]n?) ([a-z]{2,})")


@dataclass(frozen=True)
class Phrase:
    """A noun phrase. `open_comma` means that it ends in an aside, which a comma must close.

    Without `sure_of_number`, `agreement` is a guess, and the phrase should not become a subject.
    `reworded` stands in for its own words, if it is given.
    """

    span: Span
    head: Token
    agreement: Agreement
    open_comma: bool = False
    sure_of_number: bool = True
    reworded: str | None = None

    def text(self, *, subject: bool, changes: Mapping[int, str] | None = None) -> str:
        """The phrase as it reads inside a sentence, its pronouns in the case of their role."""
        if self.reworded is not None:
            return self.reworded
        forms = _SUBJECT_FORMS if subject else nouns.PERSONAL_PRONOUNS
        pieces = []
        for token in self.span:
            word = (changes or {}).get(token.i, inside_sentence(token))
            if token.tag_ == "PRP" and token in (self.head, *self.head.conjuncts):
                word = forms.get(word, word)
            pieces.append(word and word + token.whitespace_)
        return "".join(pieces).strip() + "," * self.open_comma

    @property
    def referent(self) -> Token:
        """The noun that says what the phrase is about."""
        return nouns.referent(self.head)


def read_phrase(span: Span, head: Token) -> Phrase:
    """The phrase over `span`, provided that it would be well formed in any position."""
    if head not in span:
        raise Doubt("head_is_outside_its_phrase")
    if span[-1].text == ",":
        span = span[:-1]
    if head.tag_ not in _NOUN_TAGS and head.lower_ not in PLURAL_WORDS | NOUNS["colour"]:
        raise Doubt("role_is_no_noun_phrase")
    _check_edges(span)
    _check_inner_verbs(span)
    members = [head, *(token for token in head.conjuncts if token in span)]
    if any(t.dep_ == "cc" and t.head in members and t.lower_ not in ("and", "&") for t in span):
        raise Doubt("list_is_not_joined_by_and")
    # In "a costume of silk and gold", the last noun may belong to the "of".
    listed = any(child.lower_ == "of" and child.i < members[-1].i for child in head.rights)
    if listed and not has_determiner(members[-1]):
        raise Doubt("conjunct_may_attach_lower")
    if any(map(_may_be_conjunct, head.lefts)):
        raise Doubt("compound_may_be_a_list")
    for member in members:
        _check_noun(member, shares_determiner=member != head and has_determiner(head))
    aside = any(t.text == "," and t.nbor().dep_ != "amod" and t.i > members[-1].i for t in span)
    if aside and not any(child.dep_ in ("appos", "relcl") for child in head.rights):
        raise Doubt("comma_inside_phrase")
    if not aside and any(child.dep_ == "appos" and child in span for child in head.rights):
        raise Doubt("apposition_without_comma")
    agreement, sure = agreement_of(head, members)
    return Phrase(span, head, agreement, open_comma=aside, sure_of_number=sure)


def check_articles(span: Span) -> None:
    """Refuse a sentence with a wrong article, or none where one is due ("in denim shirt")."""
    if any(a.lower() != indefinite_article(word) for a, word in _INDEFINITE.findall(span.text)):
        raise Doubt("wrong_article")
    for token in span:
        if token.dep_ == "pobj" and token.lower_ not in NOUNS["bare_after_preposition"]:
            kind = token.head.lower_ in ("of", "as") and token.head.head.lower_ not in _SIDES
            _check_noun(token, shares_determiner=kind)
        elif token.dep_ in ("nsubj", "dobj") and token.head.dep_ != "ROOT":
            _check_noun(token, shares_determiner=False)


def _may_be_conjunct(modifier: Token) -> bool:
    """Whether "a hat and safety vest" was read as one thing."""
    joined = any(child.dep_ == "cc" for child in modifier.rights)
    return joined and modifier.pos_ == "NOUN" and modifier.lower_ not in NOUNS["colour"]


def _check_edges(span: Span) -> None:
    last = span[-1]
    dangling = last.pos_ in ("ADP", "CCONJ", "SCONJ", "AUX", "PART") or last.dep_ in ("det", "prep")
    if dangling or last.text in ("the", "a", "an") or span[0].pos_ in ("ADP", "CCONJ", "SCONJ"):
        raise Doubt("phrase_has_a_dangling_word")
    if span.text.endswith((" so on", " so forth", " etc", " etc.")):
        raise Doubt("list_is_open_ended")
    cut_word = last.text == "-" or (not last.whitespace_ and span.doc[span.end :].text[:1] == "-")
    if cut_word:
        raise Doubt("phrase_cuts_a_word")
    if span.text.count('"') % 2 or span.text.count("(") != span.text.count(")"):
        raise Doubt("phrase_cuts_a_quote_or_bracket")


def _check_inner_verbs(span: Span) -> None:
    """Refuse a phrase that has swallowed a verb of the sentence, however it was tagged."""
    relative = any(token.tag_ in ("WDT", "WP", "WP$") for token in span)
    for token in span[1:]:
        before = token.nbor(-1)
        if token.tag_ in ("VBZ", "VBP", "VBD", "MD") and token.dep_ != "amod" and not relative:
            raise Doubt("finite_verb_inside_phrase")
        if token.lower_ in ("as", "while") and before.pos_ != "VERB" and before.lower_ != "such":
            raise Doubt("conjunction_inside_phrase")
        if before.pos_ not in ("NOUN", "PROPN") or token.is_title or token.pos_ == "VERB":
            continue
        if token.dep_ in ("compound", "nmod") and lemmas_of(token.lower_, "VBZ"):
            if token.lower_ != "sports":
                raise Doubt("compound_may_hide_a_verb")
        elif lemmas_of(token.lower_, "VBG") and token.lower_ not in NOUNS["ing"]:
            raise Doubt("participle_inside_phrase")


def _check_noun(noun: Token, *, shares_determiner: bool) -> None:
    if noun.pos_ == "VERB" and noun.lower_ not in NOUNS["bare"]:
        raise Doubt("noun_is_tagged_as_verb")
    if noun.dep_ == "dobj" and nouns.is_stranded_participle(noun):
        raise Doubt("object_may_be_a_participle")
    if sum(child.dep_ in ("det", "poss") for child in noun.children) > 1:
        raise Doubt("noun_has_two_determiners")
    if noun.lower_.endswith("thing") and noun.pos_ == "PRON" and noun.n_lefts:
        raise Doubt("indefinite_pronoun_has_modifiers")  # "teaches two children something"
    if not noun.tag_.startswith("NN") or nouns.is_name(noun):
        return
    markers = {child.lower_ for child in noun.lefts if child.dep_ in ("det", "nummod")}
    counted = is_counted(noun)
    if nouns.is_plural(noun):
        vague_count = any(t.lower_ in ("few", "couple", "dozen", "hundred") for t in noun.lefts)
        if markers & SINGULAR_WORDS and not vague_count:
            raise Doubt("singular_determiner_on_plural")
    elif counted or markers & PLURAL_WORDS:
        if noun.lower_ not in nouns.SAME_IN_PLURAL:
            raise Doubt("plural_determiner_on_singular")
    elif not (has_determiner(noun) or shares_determiner or _needs_no_article(noun)):
        raise Doubt("missing_article")


def _needs_no_article(noun: Token) -> bool:
    return noun.pos_ == "PRON" or nouns.can_stand_bare(noun.lower_)


def inside_sentence(token: Token) -> str:
    """A word without the capital that it owes only to coming first."""
    word = token.text
    if token.lower_ == "i" and token.tag_ == "PRP":
        return "I"
    if token.lower_ == "tv":
        return "TV"
    if token.i > 0 or word[1:] != word[1:].lower() or token.lower_ in NAMES["adjective"]:
        return word
    if token.pos_ in ("DET", "PRON", "NUM"):
        return word.lower()
    after = token.nbor(2 if token.nbor().text == "-" else 1)
    if after.is_title and (token.tag_.startswith("NNP") or nouns.is_name(token.head)):
        return word  # "Mad Men", but "elderly Asian men"
    unknown = not nouns.is_known(word) and not nouns.is_being(token)
    opens_name = after.is_title and token.pos_ != "ADJ" and after.pos_ == "PROPN"
    return word if opens_name or unknown or nouns.is_name(token) else word.lower()
