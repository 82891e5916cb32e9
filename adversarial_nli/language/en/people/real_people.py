"""Which names in a sentence are those of real people: no titles, characters or lone surnames."""

from collections.abc import Iterable

import regex

from adversarial_nli.language.en.lexicon.features import NAME_CUES, NOUNS
from adversarial_nli.language.en.people.lookup import Kind, People, described_as, split_qualifier
from adversarial_nli.language.en.people.names import (
    NAME,
    Name,
    find_names,
    introduces_a_work,
    lower_words,
    split_title,
    without_rank,
)

# The names before this one in a list, so that "starring A, B and C" vouches for C.
_LIST_BEFORE = regex.compile(rf"(?r)(?:(?:{NAME.pattern})(?:,? and|,) )*$")
_PART_BEFORE = regex.compile(
    r"\b(?:as|characters?,?|(?:roles?|part|portrayal|voice) of|(?:play|portray)(?:s|ed|ing)?"
    r"|voic(?:es|ed|ing)|in|on|at|near) $"
)
_ACTOR_AFTER = regex.compile(r" (?:as (?:the )?\p{Lu}|(?:co-)?star(?:s|red)? (?:as|in)\b)")
_DEFINED_AFTER = regex.compile(r"(?: \([^()]*\))?(?: is| was| are| were|,) (?:an?|the) (.*)")
_PARTICLE = regex.compile(r"^(?:De|Del|Di|Du|La|Le|Von|Van|St\.|Saint|San|Old) (?:\p{Ll}+ )*")
_KIN_GROUP = "|".join(sorted(NOUNS["kin_group"]))
_FAMILY_BEFORE = regex.compile(rf"\b(?:{_KIN_GROUP})(?: name)? $")
_FAMILY_AFTER = regex.compile(rf" (?:{_KIN_GROUP})\b")
# "d. C.", but not "v. J." or "c. A. D."
_SPLIT_ABBREVIATION = regex.compile(r"(?<!\S)(?![vc])\p{Ll}\. \p{Lu}\.$")
_BOUNDARY, _LETTER = regex.compile(r"\b"), regex.compile(r"\w")
_YEAR_AFTER = regex.compile(r" \(\d{4}(?:[–-]\w+)?\)")


def real_people(texts: Iterable[str], people: People) -> dict[str, list[Name]]:
    """For each distinct text, the mentions that are safely of real people, in order."""
    likely = {
        text: [name for name in find_names(text) if _may_be_real(name, text, people)]
        for text in set(texts)
    }
    known = people.among(name.text for names in likely.values() for name in names)
    return {text: [n for n in names if n.text in known] for text, names in likely.items()}


def is_titled(name: str, text: str) -> bool:
    """Whether `text` uses `name` for a work or a group: quoted, with a year, or called one."""
    title, start = split_title(text)
    topic, qualifier = split_qualifier(title)
    if qualifier and topic == name and described_as(qualifier) is Kind.THING:
        return True
    # A pattern for each name would take longer to compile than all the rest.
    boundaries = (match.start() for match in _BOUNDARY.finditer(text, start))
    for at in (at for at in boundaries if text.startswith(name, at)):
        before, after = text[:at], text[at + len(name) :]
        if not _LETTER.match(after) and (
            introduces_a_work(before)
            or (before.endswith('"') and after.startswith('"'))
            or _YEAR_AFTER.match(after)
            or _defined_as(after) is Kind.THING
        ):
            return True
    return False


def _may_be_real(name: Name, text: str, people: People) -> bool:
    title, start = split_title(text)
    topic, qualifier = split_qualifier(title)
    before, after = text[start : name.start], text[name.end :]
    lead = _LIST_BEFORE.sub("", before, count=1)
    kind = people.kind(name.text)
    if kind in (Kind.THING, Kind.CHARACTER) or _PART_BEFORE.search(lead):
        return False
    if _FAMILY_BEFORE.search(lead) or _FAMILY_AFTER.match(after):
        return False
    if _SPLIT_ABBREVIATION.search(before + name.text[:2]):
        return False
    if qualifier and topic == name.text and described_as(qualifier) is not Kind.PERSON:
        return False
    if " " not in _PARTICLE.sub(
        "", without_rank(name.text)
    ):  # a lone word is a whole name only on its own page
        return kind is Kind.PERSON and name.text == topic
    if is_titled(name.text, text) or _defined_as(after) is Kind.CHARACTER:
        return False
    if kind is Kind.PERSON or _is_credited(lead, after):
        return True
    about_a_story = people.kind(topic) is Kind.CHARACTER or (
        qualifier and described_as(qualifier) is not Kind.PERSON
    )
    cues = NAME_CUES["fiction"] | NOUNS["work"] | NAME_CUES["place"]
    return not about_a_story and cues.isdisjoint(lower_words(text[start:]))


def _defined_as(after: str) -> Kind | None:
    """What the text makes of a name if it goes on "is a 1994 film" or ", a fictional spy"."""
    definition = _DEFINED_AFTER.match(after)
    if not definition:
        return None
    kind = described_as(definition[1])
    opening = lower_words(" ".join(definition[1].split()[:7]))
    return None if kind is Kind.THING and NOUNS["work"].isdisjoint(opening) else kind


def _is_credited(lead: str, after: str) -> bool:
    """Whether the name follows "directed by", "starring" or "the poet", or is cast as someone."""
    *_, previous, last = ["", "", *lead.lower().replace(",", "").split()]
    if _ACTOR_AFTER.match(after):
        return True
    if last == "by":
        return previous in NAME_CUES["credit"]
    if last.removesuffix("s") in NOUNS["occupation"]:
        return NAME_CUES["fiction"].isdisjoint(lower_words(lead)) and " as " not in lead
    return last in NAME_CUES["cast"]
