"""How years, dates and amounts are written."""

import calendar

import regex

YEAR = regex.compile(r"(?:1\d|20)\d\d")
CENTURY = regex.compile(r"\b\d\d?(?:st|nd|rd|th)(?= century)")
CALENDAR = dict.fromkeys(calendar.month_name[1:], "month") | dict.fromkeys(
    calendar.day_name, "weekday"
)
_NUMBER = r"\d[\d,]*(?:\.\d+)?"
_SCALE = r"(?: ?(?:thousand|million|billion|trillion|bn|m)\b)?"
_SPELLED = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
AMOUNT = regex.compile(
    rf"(?<![\w.,-])(?:(?P<unit>[A-Z]*[$£€¥]) ?{_NUMBER}{_SCALE}"
    rf"|{_NUMBER}(?P<unit> ?%| percent\b| per cent\b)"
    rf"|(?:{_NUMBER}|{_SPELLED}){_SCALE}(?= \p{{Ll}}))"
)
