"""The slow language tools that transforms share, each loaded on first use."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from adversarial_nli.language.en.people.lookup import Pages, People
    from adversarial_nli.language.parser import Parser, ProseParser
    from adversarial_nli.language.sentence import Sentence


@dataclass
class Tools:
    """A quick parser, a slow one for prose, and a recogniser of people.

    `pipeline` is an installed spaCy pipeline or a folder; None means the default one.
    `prose_pipeline` is the same for the slow parser, and needs an entity recogniser.
    `cache` is a folder for results worth keeping; None keeps nothing.
    `pages` are the Wikipedia pages at hand.
    """

    pipeline: str | None = None
    cache: Path | None = None
    pages: Pages | None = None
    prose_pipeline: str | None = None

    @cached_property
    def parser(self) -> Parser:
        from adversarial_nli.language.parser import Parser

        return Parser(self.pipeline)

    @cached_property
    def prose_parser(self) -> ProseParser:
        from adversarial_nli.language.parser import ProseParser

        return ProseParser(self.prose_pipeline)

    def read(self, texts: Iterable[tuple[str, str]], *, large: bool = False) -> list[Sentence]:
        """The `Sentence` of each text, which is given with its page's title or with "".

        The `large` parser is slow, but reads prose far better, and alone finds names and dates.
        """
        from adversarial_nli.language.en.reader import read_sentence

        if not (titled := list(texts)):
            return []
        docs = (self.prose_parser if large else self.parser).parse(text for text, _ in titled)
        return [read_sentence(docs[text], title) for text, title in titled]

    @cached_property
    def people(self) -> People:
        from adversarial_nli.language.en.people.lookup import People

        return People(pages=self.pages, cache=self.cache)
