"""Tell whether a passage repeats one of many others, from hashes alone.

A hash stands for all the words of a sentence or a passage, or for all but one, in any order. No
two overlap as n-grams do, so none helps to guess the next. Trained models keep these hashes: a
change to how they are made needs a new format version in `models/huggingface/saved.py`. A
release of a library that splits or stems differently only lets some near-duplicates go unseen.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b

from adversarial_nli.language.en.people.names import split_title
from adversarial_nli.language.en.words import stem
from adversarial_nli.language.segment import split_sentences

_HASH_BYTES = 8
# Counts of distinct words.
_FEWEST_IN_SENTENCE = 3  # "Thank you." is in any passage
_FEWEST_FOR_EDITS = 10  # shorter texts that are a word apart, such as captions, are different
_MOST_FOR_EDITS = 200  # a longer passage has enough sentences that an edit leaves alone

# Exchanging two phrases may change articles, auxiliaries and endings, so those are ignored.
_IGNORED = re.compile(r"an?|the|is|are|was|were|has|have|do|does|did|s")
_INNER_MARK = re.compile(r"['’.,\N{SOFT HYPHEN}](?<=\w.)(?=\w)")
_WORD = re.compile(r"[^\W_]+")


class Passages:
    """`text in passages` says whether `text` is one of them, or a near-duplicate.

    Two texts match if they have the same words, in any order, case and punctuation, or if they
    are long and a word apart. A passage is a near-duplicate if it matches a known passage or
    sentence; or if two or more of its sentences do, and make up half of it or most of a known
    passage. Time and memory are linear in the text.
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._first: dict[bytes, int] = {}  # by hash, the number of the first passage to have it
        self._sizes: list[int] = []  # by passage, its sentences that no earlier one has
        self.update(texts)

    def __len__(self) -> int:
        return len(self._sizes)

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and self.find(text) is not None

    def update(self, texts: Iterable[str]) -> None:
        """Add each distinct text. Passages are numbered from 0 in the order of adding."""
        for text in dict.fromkeys(texts):
            parts, edits = _parts(text)
            size = sum(next(_hashes(words, edits)) not in self._first for words in parts[1:])
            self._append(size, (key for words in parts for key in _hashes(words, edits)))

    def find(self, text: str) -> int | None:
        """The number of the passage that `text` repeats most of, if it is a near-duplicate."""
        (whole, *sentences), edits = _parts(text)
        if (number := self._match(whole, edits)) is not None:
            return number
        shared: Counter[int] = Counter()
        shared_words = 0
        for words in sentences:
            if (number := self._match(words, edits)) is not None:
                shared[number] += 1
                shared_words += len(words)
        all_words = sum(map(len, sentences))
        if shared.total() >= min(2, len(sentences)) and shared_words >= all_words / 2:
            return max(shared, key=shared.__getitem__, default=None)
        held = (n for n, count in shared.items() if count >= 2 and count > self._sizes[n] * 2 / 3)
        return next(held, None)

    def shares_sentence(self, text: str) -> bool:
        """Whether `text`, or any one sentence of it, matches. Boilerplate is enough."""
        parts, edits = _parts(text)
        return any(self._match(words, edits) is not None for words in parts)

    def to_json(self) -> list[tuple[int, str]]:
        """For each passage, its count of new sentences and its new hashes, sorted and in hex."""
        keys: list[list[bytes]] = [[] for _ in self._sizes]
        for key, number in self._first.items():
            keys[number].append(key)
        rows = zip(self._sizes, keys, strict=True)
        return [(size, b"".join(sorted(own)).hex()) for size, own in rows if own]

    @classmethod
    def from_json(cls, rows: Iterable[tuple[int, str]]) -> Passages:
        passages = cls()
        for size, digits in rows:
            keys = bytes.fromhex(digits)
            starts = range(0, len(keys), _HASH_BYTES)
            passages._append(int(size), (keys[start : start + _HASH_BYTES] for start in starts))
        return passages

    def _append(self, size: int, keys: Iterable[bytes]) -> None:
        number = len(self._sizes)
        self._sizes.append(size)
        for key in keys:
            self._first.setdefault(key, number)

    def _match(self, words: frozenset[int], edits: bool) -> int | None:
        return next((self._first[key] for key in _hashes(words, edits) if key in self._first), None)


def _parts(text: str) -> tuple[list[frozenset[int]], bool]:
    """The words of the passage and then of each sentence, and whether to allow for an edit."""
    text = unicodedata.normalize("NFKC", text)
    start = split_title(text)[1]
    # In lower case, sentences end at the same places whatever case the text came in.
    sentences = dict.fromkeys(map(_words, split_sentences(text[start:].lower())))
    whole = _words(text[:start]).union(*sentences)
    counted = (words for words in sentences if len(words) >= _FEWEST_IN_SENTENCE)
    return [whole or frozenset([_code(text)]), *counted], len(whole) <= _MOST_FOR_EDITS


@lru_cache(maxsize=2**12)  # the premises of a contrast set share most sentences
def _words(text: str) -> frozenset[int]:
    words = _WORD.findall(_INNER_MARK.sub("", text.casefold()))
    return frozenset(filter(None, map(_stem_code, words)))


@lru_cache(maxsize=2**16)
def _stem_code(word: str) -> int | None:
    return None if _IGNORED.fullmatch(word) else _code(stem(word))


def _code(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=12).digest())


def _hashes(words: frozenset[int], edits: bool) -> Iterator[bytes]:
    """That of all the words, and then that of all but each. Sums are hashed, to hide their gaps."""
    total = sum(words)
    for left_out in (0, *(sorted(words) if edits and len(words) >= _FEWEST_FOR_EDITS else ())):
        yield blake2b((total - left_out).to_bytes(16), digest_size=_HASH_BYTES).digest()
