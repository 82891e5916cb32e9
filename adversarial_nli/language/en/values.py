"""How years, dates and amounts are written."""

import calendar
from decimal import Decimal

import regex

YEAR = regex.compile(r"(?:1\d|20)\d\d")
CENTURY = regex.compile(r"\b\d\d?(?:st|nd|rd|th)(?= century)")
CALENDAR = dict.fromkeys(calendar.month_name[1:], "month") | dict.fromkeys(
    calendar.day_name, "weekday"
)
_NUMBER = r"\d(?:[\d,]*\d)?(?:\.\d+)?"
_SCALE = r"(?: ?(?:thousand|million|billion|trillion|bn|m)\b)?"
_SPELLED = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
AMOUNT = regex.compile(
    rf"(?<![\w.,-])(?:(?P<unit>[A-Z]*[$£€¥]) ?{_NUMBER}{_SCALE}"
    rf"|{_NUMBER}(?P<unit> ?%| percent\b| per cent\b)"
    rf"|(?:{_NUMBER}|{_SPELLED}){_SCALE}(?= \p{{Ll}}))"
)
_UNITS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
SPELLED = {word: value for value, word in enumerate(_UNITS.split(), 2)}
SPELLED |= {"sixteen": 16, "eighteen": 18, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
SPELLED |= {"sixty": 60, "ninety": 90}
_ANY_NUMBER = regex.compile(rf"(?i)(?<![\w.,])(?:{_NUMBER}|(?:{'|'.join(SPELLED)})\b)")
MONTHS = "|".join(calendar.month_name[1:])
_DAY = regex.compile(rf"\b(?:{MONTHS}) \d\d?\b|\b\d\d? (?:{MONTHS})\b")


def value_of(number: str) -> Decimal:
    """Of digits, or of a word in `SPELLED`."""
    return Decimal(SPELLED.get(number.lower(), number.replace(",", "")))


def numbers_in(text: str) -> list[Decimal]:
    """Those that are no part of a date."""
    found = _ANY_NUMBER.findall(_DAY.sub("", text))
    return [value_of(number) for number in found if not YEAR.fullmatch(number)]
