"""Divide a long premise into its sentences, or into overlapping windows of them."""

import re
from itertools import islice
from typing import NamedTuple

from adversarial_nli.language.segment import sentence_bounds

# Text with no spaces, such as Chinese, counts as a word for every few characters.
_WORD = re.compile(r"[\u3000-\u9fff]{1,2}|[^\s\u3000-\u9fff]{1,24}")


class Span(NamedTuple):
    """Characters `start` to `end` of a premise, which hold so many `words`."""

    start: int
    end: int
    words: int


def word_count(text: str) -> int:
    return len(_WORD.findall(text))


def is_longer(text: str, words: int) -> bool:
    return len(text) > words and any(islice(_WORD.finditer(text), words, None))


def sentence_spans(text: str, longest: int, piece: int) -> list[Span]:
    """The sentences. One of over `longest` words is divided, into runs of `piece` words."""
    spans: list[Span] = []
    for start, end in sentence_bounds(text):
        words = list(_WORD.finditer(text, start, end))
        step = max(piece if len(words) > longest else len(words), 1)
        runs = (words[first : first + step] for first in range(0, len(words), step))
        spans += (Span(run[0].start(), run[-1].end(), len(run)) for run in runs)
    return spans


def chunks(text: str, size: int) -> list[str]:
    """Runs of sentences of about `size` words, each starting with the last sentence before it.

    So any two neighbours are read together, unless they are over twice that size. Only a sentence
    that is that long by itself is divided.
    """
    spans = sentence_spans(text, 2 * size, size // 2)
    found, last = [], 0
    while last < len(spans):
        overlaps = last and spans[last - 1].words + spans[last].words <= 2 * size
        first, last = last - 1 if overlaps else last, last + 1
        words = sum(span.words for span in spans[first:last])
        while last < len(spans) and words + spans[last].words <= size:
            words, last = words + spans[last].words, last + 1
        found.append(text[spans[first].start : spans[last - 1].end])
    return found
