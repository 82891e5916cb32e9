"""The noun phrases that fill a verb's roles, wherever in the sentence they stand."""

from dataclasses import replace

from spacy.tokens import Span, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.articles import indefinite_article
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, LOGIC, NOUNS
from adversarial_nli.language.en.lexicon.verbs import Agreement
from adversarial_nli.language.en.phrases.phrases import Phrase, read_phrase
from adversarial_nli.language.en.tree import children, is_aside

MAX_WORDS = 12
# A phrase with one of these leans on its place in the sentence.
_LEANING = FUNCTION_WORDS["scope"] | {"other", "others", "same", "own", "such", "all"}


def read_argument(head: Token, *, whole: bool) -> Phrase:
    """The phrase that moves with a noun: its words before, and any "of" phrase or list after.

    With `whole`, so do the other phrases that narrow it down, but for clauses and asides.
    """
    if whole and is_lone_pronoun(head):
        return read_phrase(head.doc[head.i : head.i + 1], head)
    if head.pos_ not in ("NOUN", "PROPN") or head.dep_ == "conj":
        raise Doubt("role_is_no_noun")
    if nouns.is_in(head, "measure", "adverbial") or head.ent_type_ in ("DATE", "TIME", "PERCENT"):
        raise Doubt("role_is_a_time_or_measure")
    span = head.doc[head.left_edge.i : _end(head, whole=whole) + 1]
    breaks = (t for t in span if t.is_punct and t.text not in ("-", "&"))
    if len(span) > MAX_WORDS:
        raise Doubt("role_is_too_long")
    if any(t.text != "," or t.i > head.i for t in breaks):
        raise Doubt("role_holds_punctuation")
    if any(t.lower_ in _LEANING or t.tag_ in ("PRP", "PRP$", "WP$", "WDT", "WP") for t in span):
        raise Doubt("role_leans_on_its_context")
    if any(t.tag_ in ("JJR", "JJS", "RBS", "RBR") and t.lower_ not in LOGIC["plain"] for t in span):
        raise Doubt("role_holds_a_comparative")
    if _is_quoted_or_cut(span):
        raise Doubt("role_is_quoted_or_cut")
    if any(t.dep_ in ("compound", "amod") and t.tag_ in ("NNS", "VBZ") for t in head.lefts):
        raise Doubt("modifier_may_be_a_verb")
    phrase = read_phrase(span, head)
    if all(t.ent_type_ == "ORG" and t.pos_ == "PROPN" for t in span):  # "Altera Foods is"
        return replace(phrase, agreement=Agreement.SINGULAR)
    if phrase.agreement is not Agreement.PLURAL and any(
        t.dep_ == "cc" and t.head.pos_ == "PROPN" and t.i < head.i for t in span
    ):
        raise Doubt("name_may_be_a_list")
    return phrase


def is_lone_pronoun(word: Token) -> bool:
    """Whether it is a "he", "she" or "they" on which no other word of its sentence leans."""
    others = (t.lower_ for t in word.doc if t != word)
    alone = not any(w in nouns.THIRD_PERSON or w.endswith(("self", "selves")) for w in others)
    return word.lower_ in ("he", "she", "they") and not list(word.children) and alone


def is_narrowed(phrase: Phrase) -> bool:
    """Whether words outside the phrase say which of its kind are meant."""
    inner = (child for token in phrase.span for child in token.rights)
    return any(c not in phrase.span and not c.is_punct and not is_aside(c) for c in inner)


def shortened(phrase: Phrase) -> Phrase:
    """The phrase without adjectives that can go: "a pony" for "a muddy pony"."""
    text, head = phrase.text(subject=True), phrase.head
    adjectives = children(head, "amod")
    plain = LOGIC["plain"] | NOUNS["colour"]
    simple = all(t.lower_ in plain and not list(t.children) for t in adjectives)
    if not adjectives or not simple or head.conjuncts or adjectives[-1].i > head.i:
        return phrase
    words, start = text.split(" "), phrase.span.start
    first, last = adjectives[0].i - start, adjectives[-1].i - start
    if len(words) != len(phrase.span) or last - first >= len(adjectives):
        return phrase
    before, after = words[:first], words[last + 1 :]
    if before[-1:] in (["a"], ["an"]):
        before[-1] = indefinite_article(after[0])
    return replace(phrase, reworded=" ".join([*before, *after]))


def _end(head: Token, *, whole: bool) -> int:
    end = head.i
    for child in head.rights:
        clause = child.dep_ in ("acl", "relcl", "ccomp")
        if clause and (child.left_edge.tag_ == "TO" or children(child, "mark")):
            raise Doubt(
                "noun_has_a_complement_clause"
            )  # "a plan to leave" and "the fact that ..." are one piece
        if child.left_edge.i != end + 1 or clause or child.text == "," or is_aside(child):
            break
        if child.dep_ == "prep" and (whole or child.lower_ == "of"):
            if not (inner := children(child, "pobj")):
                raise Doubt("preposition_in_role_has_no_noun")
            end = _end(inner[0], whole=whole)
        elif child.dep_ == "conj":
            end = _end(child, whole=whole)
        elif child.dep_ in ("cc", "nummod", "appos", "case"):
            end = child.right_edge.i
        else:
            break
    if any(other.i > end for other in head.conjuncts if other.pos_ != "VERB"):
        raise Doubt("list_runs_past_the_role")
    return end


def _is_quoted_or_cut(span: Span) -> bool:
    doc = span.doc
    glued = span.start and not doc[span.start - 1].whitespace_
    after = doc[span.end : span.end + 1]
    runs_on = span[-1].ent_iob_ != "O" and after and after[0].ent_iob_ == "I"
    return bool(
        glued or runs_on or (not span[-1].whitespace_ and after.text[:1] in ('"', "”", "/"))
    )
