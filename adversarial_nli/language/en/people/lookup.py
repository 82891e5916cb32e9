"""Whose name a name is: Wikipedia's pages say first, and a recogniser where they are silent."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Protocol

import regex

from adversarial_nli.language.en.lexicon.features import NAME_CUES, NOUNS
from adversarial_nli.language.en.people.names import is_name, lower_words, name_parts, without_rank
from adversarial_nli.language.en.people.recogniser import Recogniser

_SURE, _LIKELY = 0.9, 0.3  # the recogniser's probability of "person"
_PAGES_SEARCHED = 50_000  # for biographies: plenty, and a hundredth of the time that all would take
_QUALIFIED = regex.compile(r"(.+?)(?: \((.+)\))?")
_WORD = regex.compile(r"[\w-]+")
_DEFINITION = regex.compile(r"(.*?) (?:is|was|are|were) (?:an?|the|one of) (.*)")
_END_OF_KIND = regex.compile(r" (?:who|that|which|by|of|in|from|for|about|based|on|with)\b")
_LIFE = regex.compile(r"\([^()]*(?:\bborn\b|\p{Lu}\w+ (?:\d+, )?\d{3,4} ?[–\u2212-] ?\w+ \w+)")
# An "editor" or a "producer" may be a program or a firm.
_PRODUCT = regex.compile(
    r"\b(?:(?:developed|published|manufactured|directed) by|largest|starring)\b"
)


class Kind(IntEnum):
    """What a page is about. Where pages share a name, the greatest kind is the name's."""

    THING = 1
    CHARACTER = 2
    PERSON = 3


class Pages(Protocol):
    """Wikipedia pages, each as its plain title and first sentence."""

    def named(self, name: str) -> Iterable[tuple[str, str]]:
        """Those titled `name`, with or without a qualifier in brackets."""

    def spread(self, most: int) -> Iterable[tuple[str, str]]:
        """All of them, or an evenly spaced sample of at most `most`."""


class People:
    """Decides once for each distinct name whether it is a person's."""

    def __init__(self, *, pages: Pages | None = None, cache: Path | None = None) -> None:
        self._pages = pages
        self._recogniser = Recogniser(cache)
        self._kinds: dict[str, Kind | None] = {}

    def kind(self, name: str) -> Kind | None:
        """What the pages say that `name` is, if they say."""
        return self._titled(name) or self._titled(without_rank(name))

    def _titled(self, name: str) -> Kind | None:
        if self._pages is not None and name not in self._kinds:
            self._kinds[name] = _kinds_by_name(self._pages.named(name)).get(name)
        return self._kinds.get(name)

    def among(self, names: Iterable[str], *, expected: bool = False) -> set[str]:
        """Those of `names` that belong to people, real or invented.

        With `expected`, the sentence already suggests a person, so less certainty is needed.
        """
        kinds = {name: self.kind(name) for name in names}
        unknown = {
            name: without_rank(name)
            for name, kind in kinds.items()
            if kind is None and not names_a_thing(name)
        }
        recognised = self._recogniser.people_among(unknown.values(), _LIKELY if expected else _SURE)
        return {
            name
            for name, kind in kinds.items()
            if kind in (Kind.PERSON, Kind.CHARACTER) or unknown.get(name) in recognised
        }

    @cached_property
    def with_biography(self) -> list[str]:
        """The full names of real people who have a page, in order; in a large dump, of some."""
        kinds = _kinds_by_name(self._pages.spread(_PAGES_SEARCHED) if self._pages else ())
        return sorted(name for name, kind in kinds.items() if kind is Kind.PERSON and " " in name)


def split_qualifier(title: str) -> tuple[str, str]:
    """From "Hush (2016 film)", "Hush" and "2016 film"."""
    match = _QUALIFIED.fullmatch(title)
    return (match[1], match[2] or "") if match else (title, "")


def names_a_thing(name: str) -> bool:
    """Whether a word of the name rules out a person."""
    parts = name.lower().replace(".", "").split(" ")
    return parts[0] in ("the", "a", "an") or not NAME_CUES["thing"].isdisjoint(parts)


def described_as(description: str) -> Kind:
    """The kind of "American film director" or "1994 film by ...": its last telling noun decides."""
    phrase = _END_OF_KIND.split(description, maxsplit=1)[0].lower()
    nouns = _WORD.findall(phrase)
    telling = [n for n in nouns if n in NOUNS["occupation"] or n in NOUNS["work"]]
    if {"character", "superhero", "supervillain", "protagonist"}.intersection(nouns[-3:]):
        return Kind.CHARACTER
    if telling and telling[-1] in NOUNS["occupation"]:
        return Kind.CHARACTER if "fictional" in nouns else Kind.PERSON
    return Kind.CHARACTER if "fictional" in nouns and not telling else Kind.THING


def _kinds_by_name(pages: Iterable[tuple[str, str]]) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for title, opening in pages:
        name, qualifier = split_qualifier(title)
        if is_name(name) and (kind := _page_kind(name, qualifier, opening)):
            kinds[name] = max(kind, kinds.get(name, kind))
    return kinds


def _page_kind(name: str, qualifier: str, opening: str) -> Kind | None:
    definition = _DEFINITION.match(opening)
    if not definition or name_parts(name).isdisjoint(name_parts(definition[1])):
        return described_as(qualifier) if qualifier else None
    kind = described_as(definition[2])
    if kind is Kind.CHARACTER or names_a_thing(name):
        return Kind.THING if kind is Kind.PERSON else kind
    if _LIFE.search(definition[1]) and not opening.startswith("The "):
        return Kind.PERSON
    if kind is Kind.PERSON and {"fictional", "legendary", "mythology"} & lower_words(opening):
        return Kind.CHARACTER
    if kind is Kind.PERSON and _PRODUCT.search(definition[2]):
        return None
    if kind is Kind.THING and name_parts(definition[1]) < name_parts(name):
        return None  # "Velt was the first to ..." is no definition
    return Kind.THING if opening.startswith(("The ", "A ", "An ")) else kind
