"""The uses in which words say more or less."""

from spacy.tokens import Span, Token

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.terms.uses.words import (
    COMPLEMENTS,
    Use,
    acted_on,
    is_number,
    subject_of,
    word_after,
    word_before,
)
from adversarial_nli.language.en.tree import children, phrase_of

_OF_CHANGE = {"by", "to", "in", "during", "over", "after", "with", "at", "for", "between", "across"}
_OF_CHANGE |= {"as", "because", "due", "from", "among", "when", "following"}
_COMPARING = ("than", "compared", "versus", "relative")


def _is_quantity(noun: Token | None) -> bool:
    return noun is not None and nouns.is_in(noun, "quantity")


def _intransitive(span: Span) -> Span | None:
    verb, subject = span[0], subject_of(span[0])
    rest = [child for child in verb.rights if child not in span]
    objects = [t for t in rest if t.dep_ == "dobj" and not any(map(is_number, t.subtree))]
    odd = any(
        t.dep_ in COMPLEMENTS or (t.dep_ == "prep" and t.lower_ not in _OF_CHANGE) for t in rest
    )
    odd |= any(t.lower_ == "to" and not any(map(is_number, t.subtree)) for t in rest)
    passive = children(verb, "auxpass") or verb.dep_ in ("amod", "acl", "acomp")
    if verb.pos_ != "VERB" or subject is None or objects or odd or passive:
        return None
    return phrase_of(subject)


def _of_quantity(span: Span) -> Span | None:
    about = _intransitive(span)
    steps = (t for t in span[0].rights if t.lower_ == "by" or t.dep_ in ("npadvmod", "dobj"))
    measured = any(t.ent_type_ in ("PERCENT", "MONEY") for step in steps for t in step.subtree)
    return about if measured or _is_quantity(subject_of(span[0])) else None


def _on_quantity(span: Span) -> Span | None:
    about = acted_on(span)
    return about if about is not None and _is_quantity(about.root) else None


def _noun(span: Span) -> Span | None:
    noun = span[0]
    if (
        noun.pos_ != "NOUN"
        or noun.dep_ == "compound"
        or any(t.lower_ == "to" for t in noun.subtree)
    ):
        return None
    links = [t for t in children(noun, "prep") if t.lower_ in ("in", "of")]
    owners = [*links, *children(noun, "compound")]
    return phrase_of(owners[0]) if owners else None


def _noun_in(span: Span) -> Span | None:
    plain = word_after(span).lower_ == "in" and not children(span[0], "compound")  # no "roof fall"
    return _noun(span) if plain else None


def _participle(span: Span) -> Span | None:
    word = span[0]
    return phrase_of(word.head) if word.dep_ == "amod" and not word.n_rights else None


def _compares(word: Token) -> bool:
    return any(token.lower_ in _COMPARING for token in word.doc[word.i :])


def _described(word: Token) -> Token | None:
    return (
        word.head
        if word.dep_ == "amod"
        else subject_of(word.head)
        if word.dep_ == "acomp"
        else None
    )


def _comparative(span: Span) -> Span | None:
    word = span[0]
    noun = _described(word)
    idiom = word_before(span).lower_ in ("no", "any", "or", "and") or is_number(
        word_after(span.doc[: span.end + 1])
    )
    if word.tag_ != "JJR" or noun is None or noun.pos_ == "PRON" or idiom:
        return None
    return phrase_of(noun) if _is_quantity(noun) or _compares(word) else None


def _size(span: Span) -> Span | None:
    """ "higher costs" and "3% higher", but not "higher education"."""
    about, step = _comparative(span), word_before(span)
    measured = step.ent_type_ in ("PERCENT", "MONEY") and span[0].dep_ == "acomp"
    return about if about is not None and (measured or _is_quantity(about.root)) else None


def _degree(span: Span) -> Span | None:
    word, quality = span[0], word_after(span)
    compares = _compares(word) or quality.lower_ in ("likely", "common", "frequent", "often")
    plain = (
        word.head == quality and quality.pos_ in ("ADJ", "ADV") and word_before(span).lower_ != "no"
    )
    return phrase_of(quality.head) if word.tag_ == "RBR" and plain and compares else None


def _count(span: Span) -> Span | None:
    word = span[0]
    bare = word.dep_ == "amod" and word.head.left_edge == word and word.head.tag_ == "NNS"
    return phrase_of(word.head) if bare and _compares(word) else None


def _superlative(span: Span) -> Span | None:
    noun = _described(span[0])
    return phrase_of(noun) if noun is not None and _is_quantity(noun) else None


USES: dict[str, Use] = {
    "intransitive": _intransitive,
    "of_quantity": _of_quantity,
    "transitive": acted_on,
    "on_quantity": _on_quantity,
    "noun": _noun,
    "noun_in": _noun_in,
    "participle": _participle,
    "comparative": _comparative,
    "size": _size,
    "degree": _degree,
    "count": _count,
    "superlative": _superlative,
}
