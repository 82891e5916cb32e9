"""Let two mentions trade places in any text, in all their forms."""

from collections.abc import Iterator

import regex

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.articles import indefinite_article
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, PLACES
from adversarial_nli.language.en.people.names import name_parts, page_name
from adversarial_nli.language.en.writing import capitalised
from adversarial_nli.language.sentence import Mention

# After one of these, a name is part of a longer name or a title.
_LONGER = regex.compile(r"-\p{L}| \p{Lu}\p{Ll}|['’]s? \p{Lu}\p{Ll}")
_STANDS_ALONE = regex.compile(r"$|[.,;:)\]]|['’]s? | (?:and|or|in|on|at|to|for|by|is|was|ha[sd])\b")
_SENTENCE_END = regex.compile(r"(?<!\b\p{Lu})\. $")  # and not an initial


class Renaming:
    """`title` is that of the page, which may be one more form of either name."""

    def __init__(self, one: Mention, other: Mention, title: str = "") -> None:
        self.mentions = one, other
        parts = [name_parts(_plain_name(mention)) for mention in self.mentions]
        if parts[0] & parts[1]:
            raise Doubt("names_share_a_word")
        self._new: dict[str, tuple[int, str]] = {}
        for side, (old, new) in enumerate([(one, other), (other, one)]):
            for form, replacement in zip(old.forms, new.forms, strict=True):
                self._new.setdefault(form, (side, replacement))
            page = page_name(title)
            if (
                old.type == "person"
                and len(name_parts(page)) > 1
                and name_parts(page) <= parts[side]
            ):
                self._new.setdefault(page, (side, new.forms[1]))
        forms = "|".join(map(regex.escape, sorted(self._new, key=len, reverse=True)))
        self._form = regex.compile(
            r"(?<!\w)(?P<article>(?:[Aa]n?|[Tt]he) )?"
            rf"(?<![\w$£€¥]|\d[.,])(?P<form>{forms})(?!\w|[.,]\d)"
        )
        self._odd = [form for form in self._new if regex.search(r"\p{Ll}\p{Lu}", form)]  # "YouTube"
        # A firm's "Company" or a land's "United" says nothing of who is meant.
        telling = [
            p for m, each in zip(self.mentions, parts, strict=True) for p in _telling(m, each)
        ]
        self._leftover = regex.compile(rf"\b(?:{'|'.join(map(regex.escape, telling)) or '(?!)'})\b")

    def sides(self, text: str) -> list[int]:
        """Which of the two the text holds, as 0 and 1, in the order of their first mention."""
        return list(dict.fromkeys(self._new[m["form"]][0] for m in self._form.finditer(text)))

    def find(self, text: str, side: int) -> list[tuple[int, int]]:
        """The offsets of each mention of one of the two."""
        return [
            m.span("form") for m in self._form.finditer(text) if self._new[m["form"]][0] == side
        ]

    def apply(self, text: str) -> str:
        """The text with the two exchanged. Raises `Doubt` if a piece of either would stay."""
        rest = self._form.sub("", text)
        if self._leftover.search(rest) or any(form.lower() in rest.lower() for form in self._odd):
            raise Doubt("piece_of_name_would_stay")
        renamed = self._form.sub(self._replacement, text)
        return renamed + "." * (text.endswith(".") and not renamed.endswith("."))

    def _replacement(self, match: regex.Match[str]) -> str:
        side, new = self._new[match["form"]]
        old_mention, new_mention = self.mentions[side], self.mentions[1 - side]
        before, after = match.string[: match.start()], match.string[match.end() :]
        article = match["article"] or ""
        previous = regex.search(r"(\p{Lu}[\w.]*)(?: v[ao]n| d[eiau])? $", before[-30:] + article)
        joined = previous and previous[1].lower() not in FUNCTION_WORDS["opener"] | {
            "the",
            "a",
            "an",
        }
        if old_mention.is_name and (
            (_LONGER.match(after) and not match["form"].endswith("."))
            or (joined and " " not in match["form"] and not _SENTENCE_END.search(before))
            or (article and old_mention.type == "person")
        ):
            raise Doubt("part_of_a_longer_name")
        titled = (
            new_mention.type == "person" and new == new_mention.forms[0] != new_mention.forms[1]
        )
        if titled and _has_title(old_mention):
            raise Doubt("name_would_have_two_titles")  # "first officer Captain Velt"
        if regex.match(r"[–/]|-\d", after) or before[-1:] in ("–", "/", "-"):
            raise Doubt("joined_by_dash_or_slash")
        if old_mention.takes_the != new_mention.takes_the and not before.endswith("["):
            if not _STANDS_ALONE.match(after) or bool(article) != old_mention.takes_the:
                raise Doubt("article_cannot_be_exchanged")
            if not article and not regex.search(
                r"(?:^|, |\b(?:in|of|to|by|from|for|at) )$", before
            ):
                raise Doubt("no_place_for_an_article")
            article = "the " * new_mention.takes_the
        elif article.lower() in ("a ", "an "):
            article = article[0] + indefinite_article(new)[1:] + " "
        if after.startswith(("' ", "’ ")) and not new.endswith("s"):
            raise Doubt("possessive_would_clash")
        text = article + (new.removesuffix(".") if after == "." else new)
        return capitalised(text) if not before or before.endswith("] ") else text


def _has_title(name: Mention) -> bool:
    return any(word.pos_ == "NOUN" and word not in name.parse for word in name.head.lefts)


def _plain_name(mention: Mention) -> str:
    """Without any form of address; and nothing for a date or an amount."""
    return mention.forms[mention.type == "person"] if mention.is_name else ""


def _telling(mention: Mention, parts: frozenset[str]) -> Iterator[str]:
    for part in sorted(parts):
        if mention.type == "person" or mention.forms[0].startswith(part):
            yield part
    for group, places in PLACES.items():
        if group.startswith("in_") and mention.forms[0] in places - PLACES["nationality"]:
            yield from sorted(places - PLACES["nationality"])  # "the US" beside "the United States"
