"""The uses in which words tie two events by time, cause or condition."""

from spacy.tokens import Span, Token

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.predicates import predicate_at
from adversarial_nli.language.en.terms.uses.words import (
    COMPLEMENTS,
    Use,
    finite_clause,
    is_denied,
    subject_of,
    word_after,
    word_before,
)
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, is_verb, phrase_of

_TAKES_AFTER = ("name", "look", "take", "go", "model", "seek", "appear", "bring", "put", "lay")


def _deadline(span: Span) -> Span | None:
    return (
        span.doc[span.end : span.end + 3]
        if word_after(span).ent_type_ in ("DATE", "TIME")
        else None
    )


def _time_object(span: Span, relation: str) -> Token | None:
    objects = children(span[-1], relation)
    idiom = span[0].head.lemma_ in _TAKES_AFTER and span[0].i == span[0].head.i + 1
    return objects[0] if objects and not idiom and span[0].dep_ in ("prep", "advmod") else None


def _event(span: Span) -> Span | None:
    """An event or a date. Neither a person, nor a length of time as in "after three days"."""
    if (noun := _time_object(span, "pobj")) is None or noun.pos_ not in ("NOUN", "PROPN", "NUM"):
        return None
    someone = nouns.is_actor(noun) or nouns.is_in(noun, "forum") or noun.ent_type_ == "GPE"
    lasts = (nouns.is_in(noun, "measure") and nouns.is_time(noun)) or noun.lower_ in (
        "period",
        "while",
    )
    lasts |= noun.pos_ == "NUM" and not noun.is_digit
    return None if someone or lasts else phrase_of(noun)


def _date(span: Span) -> Span | None:
    about = _event(span)
    is_date = about is not None and (
        about.root.ent_type_ in ("DATE", "TIME") or about.text == "dark"
    )
    return about if is_date else None


def _act(span: Span) -> Span | None:
    verb = _time_object(span, "pcomp")
    return phrase_of(verb) if verb is not None and verb.tag_ in ("VBG", "VBN") else None


def _coming_clause(span: Span) -> Span | None:
    """One that "once" could open: it is not past, and no "ten days" measures the gap."""
    about = finite_clause(span)
    if about is None or about.root.left_edge != span[0] or nouns.is_time(word_before(span)):
        return None
    tense = finite_word(about.root)
    return (
        about
        if tense is not None and tense.tag_ != "VBD" and word_before(span).pos_ != "ADV"
        else None
    )


def _interval(span: Span) -> Span | None:
    unit = word_before(span)
    measured = (
        unit.head == span[0] and unit.dep_ == "npadvmod" and word_after(span).lower_ != "than"
    )
    return phrase_of(span[0].head) if measured and span[0].i > span[0].head.i else None


def _is_last(about: Span | None, span: Span) -> Span | None:
    """The phrase, if it ends a sentence that plainly tells of one event before it."""
    root = span.doc[:].root
    predicate = predicate_at(root)
    if about is None or predicate is None or predicate.operators or root.i > span.start:
        return None
    if predicate.tense != "past":  # the reason for a practice is often its result too
        return None
    earlier = [t for t in span.doc[: span.start] if is_verb(t) and t.dep_ not in ("aux", "auxpass")]
    qualified = (
        word_before(span).pos_ in ("ADV", "AUX", "PART") or word_before(span).lower_ == "part"
    )
    return about if earlier == [root] and about.end >= len(span.doc) - 1 and not qualified else None


def _last_clause(span: Span) -> Span | None:
    return _is_last(finite_clause(span), span)


def _last_phrase(span: Span) -> Span | None:
    rest = span.doc[span.end : -1]
    plain = rest and not any(is_verb(t) or t.is_punct or nouns.is_actor(t) for t in rest)
    return _is_last(rest if plain else None, span)


def _consequence(span: Span) -> Span | None:
    doc, first = span.doc, word_after(span)
    subjects = [t for t in doc[span.end :] if t.dep_ in SUBJECTS and t.left_edge == first]
    if not subjects or not (tense := finite_word(subjects[0].head)):
        return None
    purpose = tense.tag_ != "VBD"  # "so you can leave"
    return None if purpose or is_denied(doc[:].root) else doc[span.end : -1]


def _explanation(span: Span) -> Span | None:
    verb, rest = span[0].head, span.doc[span.end : -1]
    subject = subject_of(verb) if verb.lemma_ == "be" and verb.dep_ == "ROOT" else None
    if subject is None or not rest or is_verb(rest[0]) or not 0 < span.start - verb.i < 3:
        return None
    return None if any(map(nouns.is_actor, rest[:3])) else rest


def _causing(span: Span) -> Span | None:
    verb = span[0]
    effects = children(verb, "dobj") if len(span) == 1 else children(span[-1], "pobj")
    subject = subject_of(verb)
    if not effects or subject is None or children(verb, *COMPLEMENTS, "auxpass"):
        return None
    if nouns.is_in(subject, "passage"):
        return None
    things = not any(nouns.is_actor(noun) or noun.pos_ == "PRON" for noun in (subject, effects[0]))
    return phrase_of(effects[0]) if things and finite_word(verb) else None


def _condition(span: Span) -> Span | None:
    if (about := finite_clause(span)) is None or word_before(span).lower_ in (
        "as",
        "or",
        "and",
        "except",
        "for",
        "not",
    ):
        return None
    unreal = any(
        t.lower_ in ("would", "could", "were", "then", "whether") for t in span.doc if t not in span
    )
    return None if unreal or is_denied(about.root) else about


def _late_condition(span: Span) -> Span | None:
    root = span.doc[:].root
    tense = finite_word(root)
    is_rule = tense is not None and tense.tag_ != "VBD"
    return _condition(span) if span.start > root.i and is_rule else None


def _plain_condition(span: Span) -> Span | None:
    """One that "unless" can open."""
    about = _condition(span)
    if (
        about is None
        or about.root.left_edge != span[0]
        or word_before(span).lower_ in ("only", "even")
    ):
        return None
    if about.start and about.end < len(span.doc) - 1 and word_before(span).pos_ == "VERB":
        return None  # between a verb and its object
    tense = finite_word(about.root)
    past = tense is not None and tense.tag_ == "VBD"
    polite = about.root.lemma_ in (
        "want",
        "wish",
        "like",
        "prefer",
        "need",
        "look",
        "think",
        "come",
        "start",
    )
    polite |= any(token.lower_ in ("rather", "'d", "’d", "happy") for token in about)
    doubled = any(t.lower_ in ("only", "unless") for t in span.doc)
    story = span[0].lower_ == "when" and any(t.lower_ in ("he", "she", "we") for t in span.doc)
    return None if past or polite or doubled or story else about


USES: dict[str, Use] = {
    "causing": _causing,
    "deadline": _deadline,
    "date": _date,
    "event": _event,
    "act": _act,
    "clause": finite_clause,
    "coming_clause": _coming_clause,
    "interval": _interval,
    "last_clause": _last_clause,
    "last_phrase": _last_phrase,
    "consequence": _consequence,
    "explanation": _explanation,
    "condition": _condition,
    "late_condition": _late_condition,
    "plain_condition": _plain_condition,
}
