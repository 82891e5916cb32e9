"""The people, organisations, places, dates and amounts that a parsed sentence names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex
from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import NAME_CUES, PLACES
from adversarial_nli.language.en.people.names import is_name, page_name
from adversarial_nli.language.en.values import AMOUNT, CALENDAR, CENTURY, YEAR
from adversarial_nli.language.sentence import Mention

_QUOTED_TITLE = regex.compile(r'["“]\p{Lu}\S*(?: [^\s"”]+){0,5}?["”]')
_FORMS_OF_ADDRESS = NAME_CUES["honorific"] | {"mr", "mrs", "ms", "dr", "miss", "saint", "st."}


def find_mentions(doc: Doc, title: str = "") -> Sequence[Mention]:
    """Every mention that is whole, and of a kind that is beyond doubt.

    On a page about a person, a short name or an opening "He" or "She" stands for its `title`.
    """
    found = [*_dates(doc), *_amounts(doc), *_nationalities(doc)]
    for entity in doc.ents:
        span = bare_name(entity)
        read = {"PERSON": _person, "ORG": _organisation, "GPE": _place, "LOC": _place}.get(
            entity.label_
        )
        owns = len(span) < len(entity) and entity[-1].tag_ == "POS" and entity.root.dep_ != "poss"
        if (
            read
            and span
            and not owns
            and is_name(span.text)
            and not _runs_on(span)
            and (one := read(span))
        ):
            found.append(one)
    page = page_name(title)
    if is_name(page) and " " in page:
        found = [_in_full(mention, page) for mention in found]
        subjects = [t for t in doc[:].root.lefts if t.lower_ in ("he", "she") and "subj" in t.dep_]
        if subjects and not any(m.type == "person" and m.start < subjects[0].idx for m in found):
            span = doc[subjects[0].i : subjects[0].i + 1]
            found.append(Mention(span, "person", "", (page, page, page.split()[-1])))
    found += _works(doc, title, found)
    return sorted(found, key=lambda mention: mention.start)


def bare_name(entity: Span) -> Span:
    """Without its article or its possessive ending."""
    return entity[entity[0].lower_ == "the" : len(entity) - (entity[-1].tag_ == "POS")]


def _in_full(mention: Mention, page: str) -> Mention:
    short = mention.type == "person" and mention.text in page.split()
    return replace(mention, forms=(page, page, mention.text)) if short else mention


def _person(name: Span) -> Mention | None:
    doc, start = name.doc, name.start
    while start and doc[start - 1].is_title and doc[start - 1].lower_ in _FORMS_OF_ADDRESS:
        start -= 1
    titled = doc[start : name.end]
    if name.root.left_edge.i < start:  # "the former President Velt": the title stays
        titled = name
        before = name[0].nbor(-1)
        if before.pos_ in ("DET", "ADJ") or (len(name) == 1 and before.pos_ == "PROPN"):
            return None
    if '"' in name.text or name.root.tag_ != "NNP" or name.root.dep_ in ("compound", "nmod"):
        return None
    if (
        any(t.ent_type_ == "PERSON" and not t.n_lefts for t in name.root.conjuncts)
        and len(name) > 1
    ):
        return None  # "Ines and Nora Velt"
    if regex.match(r" (?:of|the) \p{Lu}", doc.text[name.end_char :]):
        return None  # "Margaret of Parma"
    surname = name.text.split()[-1] if name[-1].is_title and name[-1].is_alpha else name.text
    return Mention(titled, "person", "", (titled.text, name.text, surname))


def _organisation(name: Span) -> Mention | None:
    head = name.root
    if any(t.dep_ == "poss" and t not in name for t in head.lefts) or _is_titled_by(name):
        return None
    if len(name) == 1 and _follows_the(name) and name[0].is_title and nouns.is_known(name.text):
        return None  # "the Bank" may be any that the text has named
    subtype = "plural" if head.tag_ in ("NNPS", "NNS") and _follows_the(name) else ""
    if len(name) == 1 and nouns.is_in(head, "party"):
        subtype = "party"  # "Vendor" may be a firm that the text also names
    return Mention(name, "organisation", subtype, (name.text,), _follows_the(name))


def _place(name: Span) -> Mention | None:
    ranks = [rank for rank in ("continent", "country", "region") if name.text in PLACES[rank]]
    if not ranks and name[0].ent_type_ == "LOC" and _follows_the(name) and not _is_titled_by(name):
        subtype = "features" if name.root.text.endswith("s") else "feature"
        return Mention(name, "place", subtype, (name.text,), takes_the=True)
    town = name[0].ent_type_ == "GPE" and name.root.tag_ == "NNP" and not name.text.isupper()
    if _is_titled_by(name) or not (ranks or (town and not _follows_the(name))):
        return None
    return Mention(name, "place", [*ranks, "town"][0], (name.text,), name.text in PLACES["the"])


def _works(doc: Doc, title: str, taken: Sequence[Mention]) -> list[Mention]:
    """The titles of works, but for the page's own."""
    found = []
    for entity in (each for each in doc.ents if each.label_ == "WORK_OF_ART"):
        span = entity[entity[0].text == '"' : len(entity) - (entity[-1].text == '"')]
        free = not any(m.parse.start < span.end and span.start < m.parse.end for m in taken)
        if span and free and '"' not in span.text and span.text not in title:
            found.append(Mention(span, "work", "", (span.text,)))
    return found


def _nationalities(doc: Doc) -> Iterator[Mention]:
    for token in doc:
        span = doc[token.i : token.i + 1]
        describes = token.dep_ == "amod" and token.head.pos_ == "NOUN" and token.ent_iob_ == "B"
        if token.text in PLACES["nationality"] and describes and not _runs_on(span):
            yield Mention(span, "place", "nationality", (token.text,))


def _dates(doc: Doc) -> Iterator[Mention]:
    text = doc.text
    last_days = ("29", "30", "31") if "February" in text else ("31",)
    for token in (token for token in doc if token.ent_type_ == "DATE"):
        subtype = "year" if YEAR.fullmatch(token.text) else CALENDAR.get(token.text)
        if token.text.endswith("0s") and YEAR.fullmatch(token.text[:-1]):
            subtype = "decade"
        elif CENTURY.match(text, token.idx):
            subtype = "century"
        late_day = any(t.text in last_days for t in _around(token))
        span = doc[token.i : token.i + 1]
        if subtype and not (late_day and subtype == "month"):
            era = any(t.text in ("BC", "BCE", "AD", "CE") for t in _around(token))
            if not era and not _runs_on(span):
                yield Mention(span, "date", subtype, (token.text,))


def _amounts(doc: Doc) -> Iterator[Mention]:
    for match in AMOUNT.finditer(doc.text):
        span = doc.char_span(*match.span())
        if not span or match[0] == "1" or YEAR.fullmatch(match[0]) or _runs_on(span):
            continue
        if regex.match(r" (?:CI|confidence)\b", doc.text[match.end() :]):
            continue  # a level, and no result
        counted = span.root.head
        if unit := match["unit"]:
            yield Mention(
                span, "amount", unit + " large" * match[0].endswith("illion"), (match[0],)
            )
        elif span.root.dep_ == "nummod" and counted.i >= span.end and nouns.is_plural(counted):
            unit = (
                "beings" if nouns.is_being(counted) and counted.lower_ != "ones" else counted.lower_
            )
            yield Mention(span, "amount", unit, (match[0],))


def _around(token: Token) -> Span:
    return token.doc[max(token.i - 1, 0) : token.i + 2]


def _runs_on(span: Span) -> bool:
    """Whether it is joined to more, as in "1990–95" and "Oslo-based", or is in a quoted title."""
    text = span.doc.text
    if any(m.start() <= span.start_char < m.end() for m in _QUOTED_TITLE.finditer(text)):
        return True
    return bool(
        regex.search(r"[-–/\p{L}]$|\d - $|\b\p{Lu}\. $", text[: span.start_char])
        or regex.match(r"[-–/\p{L}]|, (?:Inc|Ltd|[JS]r)\b| - \d| – \d{4}\b", text[span.end_char :])
    )


def _follows_the(name: Span) -> bool:
    return any(t.lower_ == "the" and t.i == name.start - 1 for t in name.root.lefts)


def _is_titled_by(name: Span) -> bool:
    """Whether the name is part of a longer one, or has a word that fits it alone: "north Oslo"."""
    head = name.root
    after = name.doc[name.end : name.end + 1]
    longer = head.dep_ in ("compound", "nmod") and after.text[:1].isupper()
    described = any(t not in name and t.dep_ == "compound" and t.is_title for t in head.lefts)
    of_title = head.head.lower_ == "of" and head.head.head.is_title and head.head.head.i > 0
    return longer or described or of_title
