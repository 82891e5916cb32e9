"""The people of a premise whose birth and death it leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from adversarial_nli.language.en.people.lookup import People
from adversarial_nli.language.en.people.names import NAME, Name, name_parts, split_title
from adversarial_nli.language.en.people.real_people import real_people
from adversarial_nli.schema import Skip

_BRACKETED = regex.compile(r"\((?:[^()]|(?R))*(?:\)|$)")
_LIFE_EVENT = regex.compile(
    r"(?i)(?<!-)\b(?:born|birth(?:day|date|s)?|die[ds]|dying|deaths?|passed away|killed"
    r"|murder(?:ed)?|assassinat\w+|executed|suicide|drowned|funeral|buried|posthumous\w*"
    r"|aged \d+|age of \d+|at age|years? old|\d+-year-old|lived from|[bd]\. \d+)\b"
)
_SECOND_NAME = regex.compile(
    r"(?i)\b(?:(?:known|credited|billed|referred to)(?: \w+){0,2} (?:as|by|under)|alias|pseudonym"
    r"|(?:stage|pen|ring|real|full|maiden|married|legal|her|his|under the) name|n[eé]e|a\.?k\.?a"
    r"|nicknamed?|alter ego|also called|renamed|goes by|went by)\b"
)
_SPAN_AFTER = regex.compile(r",? \(|, [^,]{0,20}\d{3,4} ?[–-] ?\w")


@dataclass(frozen=True, slots=True)
class Undated:
    """`names` may be asked about, and a life span may follow any of the `datable` among them."""

    names: tuple[Name, ...]
    datable: tuple[Name, ...]


def undated_people(premises: Sequence[str], people: People) -> list[Undated | Skip]:
    """For each premise, its real people without dates, or the reason that none can be dated."""
    obstacles = {premise: _obstacle(premise) for premise in set(premises)}
    named = real_people((premise for premise, skip in obstacles.items() if not skip), people)
    found = {text: skip or _undated(text, named[text]) for text, skip in obstacles.items()}
    return [found[premise] for premise in premises]


def _obstacle(premise: str) -> Skip | None:
    """Outside brackets, there is no telling whose birth, death or second name is meant."""
    sentence = premise[split_title(premise)[1] :]
    if _LIFE_EVENT.search(_BRACKETED.sub("", sentence)):
        return Skip("premise_tells_of_birth_or_death")
    return Skip("person_has_two_names") if _SECOND_NAME.search(sentence) else None


def _undated(premise: str, names: list[Name]) -> Undated | Skip:
    if not names:
        return Skip("no_real_person")
    start = split_title(premise)[1]
    brackets = [match.span() for match in _BRACKETED.finditer(premise, start)]
    # Whatever a bracket holds may be dates, and they would hold for any other form of that name.
    taken = {
        part
        for match in NAME.finditer(premise, start)
        if _SPAN_AFTER.match(premise, match.end())
        for part in name_parts(match[0])
    }
    dated = [left for left, right in brackets if _LIFE_EVENT.search(premise[left:right])]
    free = [
        name
        for name in names
        if taken.isdisjoint(name_parts(name.text))
        and not _SPAN_AFTER.match(premise, name.end)
        and not any(left < name.start < right for left, right in brackets)
        and not (dated and name.start < dated[0])
    ]
    if not free:
        return Skip("person_has_dates")
    datable = [name for name in free if not premise.startswith(("'", "’"), name.end)]
    return Undated(tuple(free), tuple(datable)) if datable else Skip("name_is_possessive")
