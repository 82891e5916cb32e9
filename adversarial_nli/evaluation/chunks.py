"""Cut a long premise into overlapping windows of whole sentences."""

import re
from dataclasses import dataclass
from itertools import pairwise

# Text with no spaces, such as Chinese, counts as a word for every few characters.
_WORD = re.compile(r"[\u3000-\u9fff]{1,2}|[^\s\u3000-\u9fff]{1,24}")
_STOP = re.compile(r"""[.!?…。！？।؟]["'”’»)\]]*(?:\[\d+\])*$""")  # noqa: RUF001
_ABBREVIATION = re.compile(r"\W*(?:(?:[^\W\d]\.)+|(?:Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|No|Gen|vs)\.)")
_FEWEST_WORDS = 6  # in a text that can be split further


@dataclass(frozen=True)
class Chunking:
    """Any window that does not fit the model is split again. If `eager`, so is any long premise."""

    words: int
    eager: bool

    def first(self, premise: str) -> list[str]:
        return windows(premise, self.words) if self.eager else [premise]

    def smaller(self, text: str) -> list[str]:
        """Shorter windows of a text that did not fit; the text alone if there are none."""
        count = len(_WORD.findall(text))
        return windows(text, min(self.words, count // 3)) if count >= _FEWEST_WORDS else [text]


def windows(text: str, size: int) -> list[str]:
    """Runs of sentences of about `size` words, each starting with the last sentence before it.

    So any two neighbours are read together, unless they are over twice that size. Only a sentence
    that is that long by itself is divided.
    """
    if len(text) <= size or len(words := list(_WORD.finditer(text))) <= size:
        return [text]
    edges = [0]
    for start, end in pairwise([0, *_sentence_starts(text, words), len(words)]):
        step = max(size // 2, 1) if end - start > 2 * size else end - start
        edges += [*range(start + step, end, step), end]
    found, last = [], 0
    while last < len(edges) - 1:
        overlaps = last and edges[last + 1] - edges[last - 1] <= 2 * size
        first, last = edges[last - 1 if overlaps else last], last + 1
        while last < len(edges) - 1 and edges[last + 1] - first <= size:
            last += 1
        found.append(text[words[first].start() : words[edges[last] - 1].end()])
    return found


def _sentence_starts(text: str, words: list[re.Match[str]]) -> list[int]:
    """The numbers of the words that follow a blank line or a sentence's end."""
    starts = []
    for number, (word, following) in enumerate(pairwise(words), 1):
        stops = _STOP.search(word[0]) and not _ABBREVIATION.fullmatch(word[0])
        # A full stop before a small letter ends an abbreviation, unless the word is a long one.
        goes_on = following[0][0].islower() and 1 < len(word[0]) < 6
        if (stops and not goes_on) or text.count("\n", word.end(), following.start()) > 1:
            starts.append(number)
    return starts
