"""Exact amounts as terms. Their "opposite" is another number, or another unit."""

from collections.abc import Iterator
from decimal import Decimal

import regex
from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.values import SPELLED, YEAR, numbers_in, value_of
from adversarial_nli.language.sentence import Part, Term, TermType
from adversarial_nli.runtime.hashing import stable_random

_AMOUNT = regex.compile(
    rf"(?i)(?<![\w.,:/–-])(?P<currency>[$£€]?)(?P<number>\d[\d,]*(?:\.\d+)?(?<!,)|{'|'.join(SPELLED)})"
    r"(?P<scale> (?:million|billion))?(?P<percent>%| percent| per cent)?(?![\w/:°–-]|\.\d)"
)
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_OTHER_UNIT = {"million": "billion", "billion": "million", "hours": "days", "days": "weeks"}
_OTHER_UNIT |= {"weeks": "months", "months": "weeks", "years": "months"}
_MOST_IN_OTHER_UNIT = 14  # nobody would write "45 days" as "45 weeks"
_EXACT = {"about", "approximately", "around", "roughly", "by", "to", "c.", "circa", "some"}
_LIMITING = (LOGIC["bound"] - _EXACT) | {
    "every",
    "first",
    "last",
    "past",
    "next",
    "maximum",
    "minimum",
}
_SPELLING = {value: word for word, value in SPELLED.items()}


def find_numbers(doc: Doc) -> Iterator[Term]:
    for match in _AMOUNT.finditer(doc.text):
        span = doc.char_span(*match.span())
        if span is None or YEAR.fullmatch(match["number"]):
            continue
        value = value_of(match["number"])
        has_unit = any(match[name] for name in ("currency", "percent"))
        noun = None if has_unit else _counted(span)
        if (not has_unit and noun is None) or value <= 1 or not _is_exact(noun or span.root, span):
            continue
        is_few = value < 5 and noun is not None and not nouns.is_in(noun, "measure")
        if is_few or (match["percent"] and value >= 100):
            continue  # a few things are often named one by one
        about = doc[span.start : noun.i + 1] if noun else span
        yield _term("number", span, about, match, _other_number(value, match), match["scale"] or "")
        if match["scale"]:
            yield _term(
                "unit", span, about, match, value, f" {_OTHER_UNIT[match['scale'][1:].lower()]}"
            )
        elif (
            noun
            and noun.i == span.end
            and noun.text in _OTHER_UNIT
            and value <= _MOST_IN_OTHER_UNIT
        ):
            yield _term(
                "unit", about, about, match, value, "", (f" {noun}", f" {_OTHER_UNIT[noun.text]}")
            )


def _counted(number: Span) -> Token | None:
    noun = number.root.head
    counts = number.root.dep_ == "nummod" and noun.i >= number.end and noun.pos_ == "NOUN"
    is_unit = noun.i == number.end and not nouns.is_known(noun.text) and noun.is_alpha
    plain = counts and noun.dep_ not in ("compound", "nmod") and noun.ent_type_ != "TIME"
    timed = counts and nouns.is_in(noun, "measure") and nouns.is_plural(noun)
    return noun if timed or (plain and (nouns.is_plural(noun) or is_unit)) else None


def _is_exact(head: Token, span: Span) -> bool:
    """Whether no other value could be true too, as one is of "within 30 days" and "can hold 9"."""
    doc = span.doc
    start = min(head.left_edge.i, span.start)
    around = [*doc[max(start - 2, 0) : span.start], *doc[head.i + 1 : head.i + 3]]
    around += [word for word in head.ancestors if word.pos_ == "ADP"][:2]  # "over the age of 16"
    if any(t.lower_ in _LIMITING | {"or", "all", "both"} for t in around):
        return False
    if numbers_in(doc[max(span.start - 2, 0) : span.end + 2].text)[1:]:
        return False  # "three to four weeks"
    is_threshold = any(verb.dep_ in ("relcl", "advcl") for verb in head.ancestors)
    if is_threshold or any(word.tag_ == "JJS" for word in head.lefts):
        return False  # "an item that is six weeks late", "our ten largest investors"
    above = [word for verb in head.ancestors for word in verb.lefts]
    return not any(t.lower_ in LOGIC["negation"] | LOGIC["condition"] | {"can"} for t in above)


def _other_number(value: Decimal, match: regex.Match[str]) -> Decimal:
    """A half more or two fifths less, and as round as the first. A claim's gets the same."""
    digits = value if "." in match["number"] else value.normalize()
    step = Decimal(1).scaleb(int(digits.as_tuple().exponent))
    if value % 5 == 0 and 5 < value < 100 and "." not in match["number"]:
        step = Decimal(5)
    others = [round(value * Decimal(times) / step) * step for times in ("1.5", "0.6")]
    most = 99 if match["percent"] else 999 if match["scale"] else value * 2
    fitting = [other for other in others if 2 <= other <= most and other != value]
    return stable_random(float(value)).choice(fitting or [value + step])


def _term(
    type: TermType,
    span: Span,
    about: Span,
    match: regex.Match[str],
    other: Decimal,
    other_scale: str,
    units: tuple[str, str] = ("", ""),
) -> Term:
    value, scale = value_of(match["number"]), match["scale"] or ""
    is_noun = (
        span.root.dep_ not in ("nummod", "nmod", "compound", "quantmod") or not match["currency"]
    )
    return Term(
        span,
        type=type,
        scale=f"{match['currency']}{value}{scale}{'%' * bool(match['percent'])}{units[0]}",
        is_upper=True,
        opposite=_written(other, other_scale, match, reworded=False) + units[1],
        claimed=(
            _written(value, scale, match, reworded=is_noun) + units[0],
            _written(other, other_scale, match, reworded=is_noun) + units[1],
        ),
        about=Part(about),
    )


def _written(value: Decimal, scale: str, like: regex.Match[str], *, reworded: bool) -> str:
    """As the amount that it stands for is written or, if `reworded`, in another common way."""
    currency, percent = like["currency"], like["percent"] or ""
    is_spelled = like["number"].isalpha()
    if reworded and currency:
        currency, percent = "", f" {_CURRENCIES[currency]}"
    elif reworded and percent:
        percent, is_spelled = " percent" if percent == "%" else "%", False
    elif reworded:
        is_spelled = not is_spelled
    digits = f"{value:,f}" if "," in like["number"] else f"{value:f}"
    number = _SPELLING.get(int(value), digits) if is_spelled and value % 1 == 0 else digits
    return f"{currency}{number}{scale}{percent}"
