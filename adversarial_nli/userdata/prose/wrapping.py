"""Join the lines that a hard wrap broke, and keep apart those that only stand close together."""

import gzip
import re
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.metadata import distribution
from itertools import pairwise
from statistics import median

from adversarial_nli.userdata.prose.sentences import ends_sentence, is_boilerplate

_WIDEST = 200  # characters; a longer line was not wrapped
_FULL = 0.75  # of the width: a line that is shorter, even with the next word, was ended on purpose
_TABLE_ROW = re.compile(r"\t.*\t|\S {3,}\S.*\S {3,}\S|^[^`|]* \| [^`|]* \| |^[-=+*_~#| ]{3,}$")
_FIRST_WORD = re.compile(r"\[[^\]]{0,200}\]\S*|\S*")  # a link is wrapped as one word
_LEADS_ON = re.compile(
    r"(?:,|\w[-–]|(?: \S+){2} (?:an?|the|and|or|of|to|in|on|at|by|for|with|from))$"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")


class Unwrapper:
    """Unwraps the blocks of one text, whose own words show which hyphens belong."""

    def __init__(self, text: str, *, markdown: bool) -> None:
        self._text = text
        self._markdown = markdown

    def unwrap(self, block: str) -> Iterator[str]:
        """The paragraphs in lines with no blank one between them, as under a bare heading."""
        lines = [line.strip().removesuffix("\\") for line in block.split("\n")]
        lines = [line for line in lines if line]
        run_on = [len(a) for a, b in pairwise(lines) if len(a) > 20 and _runs_on(a, b)]
        wrapped = len(run_on) * 4 >= len(lines) > 0
        width = median(run_on) if wrapped else max(map(len, lines), default=0)
        parts: list[str] = []
        for line, following in pairwise([*lines, ""]):
            if _stands_alone(line, following, parts) or (
                _TABLE_ROW.search(line) and not ends_sentence(line) and len(line) < _WIDEST
            ):
                yield from filter(None, ["".join(parts)])
                yield ""
                parts = []
            elif not following or self._ends(line, following, width, wrapped):
                yield "".join([*parts, line])
                parts = []
            else:
                parts.append(self._joinable(line, following))

    def _ends(self, line: str, following: str, width: float, wrapped: bool) -> bool:
        if _runs_on(line, following):
            return False
        word = _FIRST_WORD.match(following)
        short = len(line) + 1 + len(word[0] if word else "") < _FULL * width
        if not ends_sentence(line):
            title = line.istitle() and len(line) < _FULL * width
            # Writers of Markdown also break a line at a clause, however short that leaves it.
            if self._markdown and len(line.split()) > 4 and not line.endswith(("**", ":")):
                return False
            return short or title or (not wrapped and width > _WIDEST)
        return not self._markdown and (short if wrapped else width > _WIDEST)

    def _joinable(self, line: str, following: str) -> str:
        """The line, with what belongs between it and the next: a space, a hyphen or nothing."""
        if not re.search(r"\w[-–—]$", line[-2:]) or re.match(r"(?:and|or) ", following):
            return f"{line} "
        before, after = re.search(r"[^\W\d_]+-$", line[-40:]), re.match(r"[^\W\d_]+", following)
        if before and after and self._is_one_word(before[0][:-1], after[0]):
            return line[:-1]
        return line

    def _is_one_word(self, start: str, end: str) -> bool:
        """Whether they are "acqui" and "sition", rather than "well" and "known"."""
        if not end.islower() or f"{start}-{end}".lower() in self._own_words:
            return False
        whole = f"{start}{end}".lower()
        if whole in self._own_words or whole in _dictionary():
            return True
        # The end of a name is often a short word by chance, as in "Bar-ton".
        return end not in _dictionary() or (start.istitle() and len(end) < 4)

    @cached_property
    def _own_words(self) -> set[str]:
        return {word[0] for word in _WORD.finditer(self._text.lower())}


def _runs_on(line: str, following: str) -> bool:
    """Whether the words on either side of a line break show that it is inside a sentence."""
    starts_low = following.lstrip("([*_\"“'‘").partition(" ")[0].islower()
    return bool(starts_low or _LEADS_ON.search(line[-80:])) and not ends_sentence(line)


def _stands_alone(line: str, following: str, before: list[str]) -> bool:
    """Whether it is a whole line of boilerplate, which must not take its neighbours with it."""
    starts = not before or ends_sentence(before[-1].rstrip())
    return starts and (ends_sentence(line) or not following) and is_boilerplate(line)


@cache
def _dictionary() -> frozenset[str]:
    """lemminflect's 80,000 forms of words, read as a file because importing it imports spaCy."""
    path = distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")
    with gzip.open(str(path), "rt", encoding="utf-8") as file:
        words = {line.partition(",")[0].lower() for line in file if line[1].islower()}
    return frozenset(words | {"a", "and", "of", "the", "to", "because", "against", "into"})
