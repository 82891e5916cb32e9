"""The people, organisations, places, dates and amounts that a parsed sentence names."""

import calendar
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import regex
from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.entities.names import NAME, is_name, page_name
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import FUNCTION_WORDS, NAME_CUES, PLACES

_YEAR = regex.compile(r"(?:1\d|20)\d\d")
_CENTURY = regex.compile(r"\b\d\d?(?:st|nd|rd|th)(?= century)")
_CALENDAR = dict.fromkeys(calendar.month_name[1:], "month") | dict.fromkeys(
    calendar.day_name, "weekday"
)
_NUMBER = r"\d[\d,]*(?:\.\d+)?"
_SCALE = r"(?: ?(?:thousand|million|billion|trillion|bn|m)\b)?"
_SPELLED = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
_AMOUNT = regex.compile(
    rf"(?<![\w.,-])(?:(?P<unit>[A-Z]*[$£€¥]) ?{_NUMBER}{_SCALE}"
    rf"|{_NUMBER}(?P<unit> ?%| percent\b| per cent\b)"
    rf"|(?:{_NUMBER}|{_SPELLED}){_SCALE}(?= \p{{Ll}}))"
)
_QUOTED_TITLE = regex.compile(r'["“]\p{Lu}\S*(?: [^\s"”]+){0,5}?["”]')
_FORMS_OF_ADDRESS = NAME_CUES["honorific"] | {"mr", "mrs", "ms", "dr", "miss", "saint", "st."}


@dataclass(frozen=True)
class Mention:
    """Only mentions of one `kind` and one `sort` are exchanged: two years, or two towns.

    `forms` are the ways to write it, from the longest to the shortest.
    """

    kind: str
    sort: str
    span: Span
    forms: tuple[str, ...]
    takes_the: bool = False

    @property
    def head(self) -> Token:
        return self.span.root

    @property
    def is_name(self) -> bool:
        return self.kind not in ("date", "amount")


def candidates(text: str, context: str = "") -> dict[str, set[str]]:
    """By class, what may turn out to be mentions. It needs no parse, and misses few.

    A first word that is also a common one counts if it has its capital inside `context` too.
    """
    names = {name for name in NAME.findall(text) if not _is_opener(name, text, context)}
    return {
        "name": names - _CALENDAR.keys(),
        "calendar": names & _CALENDAR.keys() | set(_YEAR.findall(text) + _CENTURY.findall(text)),
        "amount": {match[0] for match in _AMOUNT.finditer(text) if not _YEAR.fullmatch(match[0])},
    }


@lru_cache(maxsize=256)  # a sentence is read again for each claim and neighbour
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
        if read and span and is_name(span.text) and not _runs_on(span) and (one := read(span)):
            found.append(one)
    page = page_name(title)
    if is_name(page) and " " in page:
        found = [_in_full(mention, page) for mention in found]
        subjects = [t for t in doc[:].root.lefts if t.lower_ in ("he", "she") and "subj" in t.dep_]
        if subjects and not any(m.kind == "person" and m.span.start < subjects[0].i for m in found):
            span = doc[subjects[0].i : subjects[0].i + 1]
            found.append(Mention("person", "", span, (page, page, page.split()[-1])))
    return sorted(found, key=lambda mention: mention.span.start)


def bare_name(entity: Span) -> Span:
    """Without its article or its possessive ending."""
    return entity[entity[0].lower_ == "the" : len(entity) - (entity[-1].tag_ == "POS")]


def _is_opener(word: str, text: str, context: str) -> bool:
    """Whether a word has its capital only because it comes first."""
    common = nouns.is_known(word) or word.lower() in FUNCTION_WORDS["opener"] | nouns.THIRD_PERSON
    if not common or word in _CALENDAR or not text.lstrip('"“').startswith(word):
        return False
    return not regex.search(rf"[\w,] {regex.escape(word)}\b", context)


def _in_full(mention: Mention, page: str) -> Mention:
    short = mention.kind == "person" and mention.span.text in page.split()
    return replace(mention, forms=(page, page, mention.span.text)) if short else mention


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
    surname = name[-1].text if name[-1].is_title and name[-1].is_alpha else name.text
    return Mention("person", "", titled, (titled.text, name.text, surname))


def _organisation(name: Span) -> Mention | None:
    head = name.root
    if any(t.dep_ == "poss" and t not in name for t in head.lefts) or _is_titled_by(name):
        return None
    if len(name) == 1 and _follows_the(name) and name[0].is_title and nouns.is_known(name.text):
        return None  # "the Bank" may be any that the text has named
    number = "plural" if head.tag_ in ("NNPS", "NNS") and _follows_the(name) else ""
    return Mention("organisation", number, name, (name.text,), _follows_the(name))


def _place(name: Span) -> Mention | None:
    ranks = [rank for rank in ("continent", "country", "region") if name.text in PLACES[rank]]
    if not ranks and name[0].ent_type_ == "LOC" and _follows_the(name) and not _is_titled_by(name):
        sort = "features" if name.root.text.endswith("s") else "feature"
        return Mention("place", sort, name, (name.text,), takes_the=True)
    town = name[0].ent_type_ == "GPE" and name.root.tag_ == "NNP" and not name.text.isupper()
    if _is_titled_by(name) or not (ranks or (town and not _follows_the(name))):
        return None
    return Mention("place", [*ranks, "town"][0], name, (name.text,), name.text in PLACES["the"])


def _nationalities(doc: Doc) -> Iterator[Mention]:
    for token in doc:
        span = doc[token.i : token.i + 1]
        describes = token.dep_ == "amod" and token.head.pos_ == "NOUN" and token.ent_iob_ == "B"
        if token.text in PLACES["nationality"] and describes and not _runs_on(span):
            yield Mention("place", "nationality", span, (token.text,))


def _dates(doc: Doc) -> Iterator[Mention]:
    text = doc.text
    last_days = ("29", "30", "31") if "February" in text else ("31",)
    for token in (token for token in doc if token.ent_type_ == "DATE"):
        sort = "year" if _YEAR.fullmatch(token.text) else _CALENDAR.get(token.text)
        if token.text.endswith("0s") and _YEAR.fullmatch(token.text[:-1]):
            sort = "decade"
        elif _CENTURY.match(text, token.idx):
            sort = "century"
        late_day = any(t.text in last_days for t in _around(token))
        span = doc[token.i : token.i + 1]
        if sort and not (late_day and sort == "month"):
            era = any(t.text in ("BC", "BCE", "AD", "CE") for t in _around(token))
            if not era and not _runs_on(span):
                yield Mention("date", sort, span, (token.text,))


def _amounts(doc: Doc) -> Iterator[Mention]:
    for match in _AMOUNT.finditer(doc.text):
        span = doc.char_span(*match.span())
        if not span or match[0] == "1" or _YEAR.fullmatch(match[0]) or _runs_on(span):
            continue
        counted = span.root.head
        if unit := match["unit"]:
            yield Mention("amount", unit, span, (match[0],))
        elif span.root.dep_ == "nummod" and counted.i >= span.end and nouns.is_plural(counted):
            unit = "beings" if nouns.is_being(counted) else counted.lower_
            yield Mention("amount", unit, span, (match[0],))


def _around(token: Token) -> Span:
    return token.doc[max(token.i - 1, 0) : token.i + 2]


def _runs_on(span: Span) -> bool:
    """Whether it is joined to more, as in "1990–95" and "Oslo-based", or is in a quoted title."""
    text = span.doc.text
    if any(m.start() <= span.start_char < m.end() for m in _QUOTED_TITLE.finditer(text)):
        return True
    return bool(
        regex.search(r"[-–/]$|\d - $|\b\p{Lu}\. $", text[: span.start_char])
        or regex.match(r"[-–/]|, (?:Inc|Ltd|[JS]r)\b| - \d| – \d{4}\b", text[span.end_char :])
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
