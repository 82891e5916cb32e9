"""Grow a small copy of FEVER into a corpus of any size, in the official formats.

The corpus is a series of editions of the real pages and claims. Each keeps their sentences, and so
their length, their common words and their rate of names, but draws every name and rare word afresh
from a Zipf distribution. Claims and pages of one edition agree, so evidence and relations hold.
"""

import json
import math
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from adversarial_nli.language.en.people.lookup import split_qualifier
from adversarial_nli.language.en.people.names import NAME
from adversarial_nli.schema import Label
from adversarial_nli.sources.fever.claims import Claim, read_claims
from adversarial_nli.sources.fever.detokenise import plain_title
from adversarial_nli.sources.fever.wiki import Page, read_pages, wiki_files

PAGES = 5_416_537
CLAIMS = {"train.jsonl": 145_449, "paper_dev.jsonl": 9_999, "paper_test.jsonl": 9_999}
PAGES_A_FILE = 50_000
WORDS = 3_000_000  # invented ones, for surnames and for rare words
RARE = 3  # a word that the real text uses no more often than this is drawn afresh
_VERDICTS = dict(zip(Label, ("SUPPORTS", "NOT ENOUGH INFO", "REFUTES"), strict=False))
_PIECE = regex.compile(rf"-[LR][RSC]B-|{NAME.pattern}|\b\p{{Ll}}+\b")
_SLOT = regex.compile(r"a(\d+)a")  # a JSON escape could look like one, so none is written


class Editions:
    """The real pages and claims as text with numbered slots, and the values of each edition."""

    def __init__(self, source: Path, total_pages: int) -> None:
        files = wiki_files(source).files()
        pages = list(islice((p for file in files for p in read_pages(file) if p.id), PAGES_A_FILE))
        claims = [*read_claims(source, "validation"), *read_claims(source, "test")]
        self.pages, self.claims = len(pages), len(claims)
        self._uses = Counter(w for page in pages for w in _PIECE.findall(" ".join(page.sentences)))
        # Slots: a title's name, then the same with underscores, then other names, then words.
        self._topics = {
            topic: number
            for number, topic in enumerate(dict.fromkeys(_topic(page.id) for page in pages))
        }
        self._others: dict[str, int] = {}
        self._page_text = _format("".join(map(self._page_line, pages)))
        self._claim_text = _format("".join(map(self._claim_line, claims)))

        random = np.random.default_rng(0)
        self._words = _invented_words(list(self._uses), random)
        given = Counter(name.split(" ")[0] for name in self._uses if " " in name)
        proper = (w for w, _ in given.most_common() if w.isalpha() and w.lower() not in self._uses)
        self._given = np.array(list(proper), object)
        # The first half of the names are titles, so half of the names mentioned have a page.
        wanted = 2 * math.ceil(total_pages / self.pages) * len(self._topics)
        draws = _zipf(random, len(self._given), 5 * wanted) * WORDS
        distinct = np.unique(draws + _zipf(random, WORDS, 5 * wanted), sorted=True)
        self._names = random.choice(distinct, wanted, replace=False)
        self._by_fame = random.permutation(self._names)

    def page_lines(self, edition: int) -> list[str]:
        return self._page_text.format(*self._values(edition)).split("\n")[:-1]

    def claim_lines(self, edition: int) -> list[str]:
        return self._claim_text.format(*self._values(edition)).split("\n")[:-1]

    def _values(self, edition: int) -> list[str]:
        random, count = np.random.default_rng(edition), len(self._topics)
        titles = self._spelt(self._names[edition * count : (edition + 1) * count])
        names = self._spelt(self._by_fame[_zipf(random, len(self._names), len(self._others))])
        words = self._words[_zipf(random, WORDS, len(self._others))]
        others = (
            name if " " in real else word.lower() if real.islower() else word
            for real, name, word in zip(self._others, names, words, strict=True)
        )
        return [*titles, *(title.replace(" ", "_") for title in titles), *others]

    def _spelt(self, names: NDArray[np.int64]) -> list[str]:
        return list(self._given[names // WORDS] + " " + self._words[names % WORDS])

    def _slotted(self, text: str) -> str:
        def slot(match: regex.Match[str]) -> str:
            piece: str = match[0]
            if piece in self._topics and (" " in piece or self._uses[piece] < 10 * RARE):
                return f"a{self._topics[piece]}a"
            if " " not in piece and self._uses[piece] > RARE:
                return piece
            number = self._others.setdefault(piece, len(self._others))
            return f"a{2 * len(self._topics) + number}a"

        return _PIECE.sub(slot, text)

    def _id(self, real: str) -> str:
        if (topic := _topic(real)) not in self._topics:
            return real
        qualifier = real[real.index("_-LRB-") :] if topic != plain_title(real) else ""
        return f"a{len(self._topics) + self._topics[topic]}a{qualifier}"

    def _page_line(self, page: Page) -> str:
        sentences = [self._slotted(sentence) for sentence in page.sentences]
        lines = "\n".join(f"{number}\t{text}" for number, text in enumerate(sentences))
        text = " ".join(filter(None, sentences))
        return (
            json.dumps({"id": self._id(page.id), "text": text, "lines": lines}, ensure_ascii=False)
            + "\n"
        )

    def _claim_line(self, claim: Claim) -> str:
        evidence = [
            [[0, 0, self._id(p.page), p.line] if p else [0, None, None, None] for p in group]
            for group in claim.evidence
        ]
        text, label = self._slotted(claim.text), _VERDICTS[claim.label]
        return (
            json.dumps({"label": label, "claim": text, "evidence": evidence}, ensure_ascii=False)
            + "\n"
        )


def write_corpus(source: Path, folder: Path, share: float) -> None:
    """Write `share` of FEVER's number of pages and of claims, modelled on those in `source`."""
    total = round(PAGES * share)
    editions = Editions(source, total)
    count = math.ceil(total / editions.pages)
    pages = (line for edition in range(count) for line in editions.page_lines(edition))
    for number, start in enumerate(range(0, total, PAGES_A_FILE), 1):
        lines = islice(pages, min(PAGES_A_FILE, total - start))
        (folder / f"wiki-{number:03}.jsonl").write_text("\n".join(lines), encoding="utf-8")

    sizes = {name: round(size * share) for name, size in CLAIMS.items()}
    cited = np.linspace(
        0, count - 1, math.ceil(sum(sizes.values()) / editions.claims), False, dtype=int
    )
    claims = enumerate(line for edition in cited for line in editions.claim_lines(edition))
    for name, size in sizes.items():
        records = (json.dumps({"id": n, **json.loads(line)}) for n, line in islice(claims, size))
        (folder / name).write_text("\n".join(records), encoding="utf-8")


def _topic(page_id: str) -> str:
    return split_qualifier(plain_title(page_id))[0]


def _format(text: str) -> str:
    return _SLOT.sub(r"{\1}", text.replace("{", "{{").replace("}", "}}"))


def _zipf(random: np.random.Generator, ranks: int, size: int) -> NDArray[np.int64]:
    """Ranks from 0, with a probability that falls as 1 / (rank + 10): Zipf's law less its head."""
    return (10 * (1 + ranks / 10) ** random.random(size) - 10).astype(np.int64)


def _invented_words(real: list[str], random: np.random.Generator) -> NDArray[np.object_]:
    """Each is the start of one real name and the end of another."""
    words = sorted({w for name in real for w in name.split(" ") if w.istitle() and w.isalpha()})
    starts = np.array([word[: (len(word) + 1) // 2] for word in words if len(word) > 4], object)
    ends = np.array([word[(len(word) + 1) // 2 :] for word in words if len(word) > 4], object)
    return random.choice(starts, WORDS) + random.choice(ends, WORDS)
