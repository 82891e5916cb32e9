"""Write a claim's percentages and dates in another common way."""

import re

from adversarial_nli.language.en.values import MONTHS

_NOTATIONS = {
    r"(?<=\d)%": " percent",
    r"(?<=\d) per ?cent\b": "%",
    rf"\b({MONTHS}) (\d\d?), (\d{{4}})\b(?!,| and)": r"\2 \1 \3",
    rf"\b(\d\d?) ({MONTHS})\b(?! \d)": r"\2 \1",
    r"\bfiscal (?=\d{4}\b)": "fiscal year ",
}


def in_other_notation(one: str, other: str) -> tuple[str, str]:
    """Both claims after the first change that fits the first, or else as they are."""
    for old, new in _NOTATIONS.items():
        if re.search(old, one):
            return re.sub(old, new, one), re.sub(old, new, other)
    return one, other
