"""The rows of a simple table, stated as facts."""

import re
from collections.abc import Sequence

from adversarial_nli.userdata.prose.sentences import ends_sentence, has_verb
from adversarial_nli.userdata.prose.words import LINKS, is_word, parts_of_speech

_LONGEST_NAME, _LONGEST_VALUE = 6, 12  # words
# Nothing, or what holds only with its note, or the numbers of two columns that ran together.
_NO_VALUE = re.compile(
    r"(?i)\W*|n/?a|tb[acd]|(?:ditto|do|idem|same|(?:same as|as|see) (?:above|below))\.?"
    r"|.*[*†‡]|.*\d [$£€]?\d.*"
)
_ANSWER = re.compile(r"(?i)yes|no|none|true|false|[xyn]")
_PERIOD = re.compile(r"(?:(?:Q[1-4]|H[12]|FY) ?)?(?:19|20)\d\d|Q[1-4]")


def is_simple(rows: Sequence[Sequence[str]], *, has_header: bool) -> bool:
    """Whether its first row names the columns, and its first column the rows, each once.

    A first row that is not marked as a header must be made of common words or years.
    """
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    columns, names = rows[0][1:], [row[0] for row in rows[1:]]
    has_section = any(row[0] and not any(row[1:]) for row in rows[1:])
    if has_section or _may_be_keys_and_values(rows, has_header=has_header):
        return False
    common = (_PERIOD.fullmatch(name) or is_word(name.split(" ")[0]) for name in columns)
    cased_alike = len({name[0].islower() for name in rows[0] if name[:1].isalpha()}) < 2
    distinct = len(set(columns)) == len(columns) and len(set(names)) == len(names)
    return (
        distinct and all(map(_is_name, columns)) and (has_header or (cased_alike and all(common)))
    )


def _may_be_keys_and_values(rows: Sequence[Sequence[str]], *, has_header: bool) -> bool:
    """Whether its first row may be one pair among others, as "Founded | 1983" is."""
    corner, column, *others = rows[0]
    is_period = _PERIOD.fullmatch(column)
    if others or (has_header and not is_period):
        return False
    names_rows = not corner or "noun" in parts_of_speech(corner.split()[-1])
    is_dated = is_period and (not names_rows or re.search(r"(?i)year|date|period", corner))
    return bool(is_dated) or not all(re.search(r"\d", row[1]) for row in rows[1:])


def fact(row: str, column: str, value: str, *, corner: str = "") -> str | None:
    """A cell as a sentence. None if it is empty, or holds prose that needs its row.

    `corner` is the first column's name. If that is "Feature", the others name what is compared.
    """
    if _NO_VALUE.fullmatch(value) or not _is_name(row) or not _is_short(value, _LONGEST_VALUE):
        return None
    if _PERIOD.fullmatch(column):
        row, column = column, row
    name = " ".join(w.lower() if w.istitle() and is_word(w) else w for w in column.split())
    if re.match(r"[A-Z][a-z]+ [a-z]", value) and is_word(value.split()[0]):
        value = value[0].lower() + value[1:]
    words = name.partition(" (")[0].split()
    head = parts_of_speech(words[words.index("of") - 1] if "of" in words else words[-1])
    is_noun = ("noun" in head or words[-1].isupper()) and LINKS.isdisjoint(set(words) - {"of"})
    is_noun &= len(words) > 1 or "adj" not in head  # a plan's name, as "Free" is
    is_noun &= corner.lower().removesuffix("s") not in ("feature", "attribute", "property")
    stop = "" if value.endswith(".") else "."
    if not is_noun or _ANSWER.fullmatch(value):
        return f"The “{column}” entry for {row} is {value}{stop}"
    if "plural" in head and re.fullmatch(r"[\d,]+", value) and "(" not in name:
        return f"The number of {name} for {row} is {value}."
    link = "for" if row[0].isdigit() or _PERIOD.fullmatch(row) or "of" in words else "of"
    return f"The {name} {link} {row} {'are' if 'plural' in head else 'is'} {value}{stop}"


def _is_name(text: str) -> bool:
    return any(map(str.isalnum, text)) and _is_short(text, _LONGEST_NAME)


def _is_short(text: str, words: int) -> bool:
    """Whether it is a phrase of so many words at most. "Acme Inc." is one."""
    stopped = ends_sentence(text) and not text.split()[-1].istitle()
    clause = text.count(" ") > 2 and has_verb(text)
    return text.count(" ") < words and not (stopped or clause or ". " in text)
