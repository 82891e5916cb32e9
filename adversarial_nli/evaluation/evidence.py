"""Choose the few sentences of a long premise that bear on a claim.

The choice sees only which words the two share, never their order or the claim's "not". So a claim
and its reversal get the same windows, and only the checker can tell them apart.
"""

import json
import math
import sqlite3
import weakref
from collections import defaultdict
from functools import lru_cache
from heapq import nlargest

from adversarial_nli.evaluation.answers import keys_of
from adversarial_nli.evaluation.chunks import sentence_spans
from adversarial_nli.language.en.words import content_stems, opens_with_pronoun

# docs/long-premises.md says how these were chosen.
EVIDENCE_WORDS = 140
WINDOWS = 3


def evidence(
    premise: str, claim: str, size: int = EVIDENCE_WORDS, count: int = WINDOWS
) -> list[str]:
    """Up to `count` windows of at most `size` words, of the premise's sentences in their order.

    Each starts from one of the sentences that hold most of the claim's rarer words, and adds those
    that hold the rest. A claim that shares no word with the premise gets its first sentence.
    """
    index = _index(premise, size)
    wanted = frozenset(content_stems(claim))
    gains = index.gains(wanted)
    starts = nlargest(count, gains, key=lambda n: (gains[n], -index.lengths[n], -n)) or [0]
    return list(dict.fromkeys(index.window(start, wanted) for start in starts))


class ChosenEvidence:
    """`evidence`, chosen once for each pair. What was chosen spills to a temporary file."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode = OFF;"
            "CREATE TABLE chosen (pair INT, size INT, windows TEXT, PRIMARY KEY (pair, size))"
        )
        weakref.finalize(self, self._database.close)

    def __call__(self, premise: str, claim: str, size: int) -> list[str]:
        key = (int(keys_of([(premise, claim)])[0]), size)
        query = "SELECT windows FROM chosen WHERE pair = ? AND size = ?"
        if saved := self._database.execute(query, key).fetchone():
            return json.loads(saved[0])
        windows = evidence(premise, claim, size)
        self._database.execute("INSERT INTO chosen VALUES (?, ?, ?)", (*key, json.dumps(windows)))
        return windows


class _Index:
    """A premise's sentences by number, and those that hold each stem."""

    def __init__(self, premise: str, size: int) -> None:
        spans = sentence_spans(premise, size, size // 2)
        self._size, self.lengths = size, [span.words for span in spans]
        self._sentences = [" ".join(premise[span.start : span.end].split()) for span in spans]
        self._stems = list(map(content_stems, self._sentences))
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        # A pronoun brings the last sentence that opens with none, lest it seem to mean another's.
        self._units: list[set[int]] = []
        antecedent = 0
        for number, stems in enumerate(self._stems):
            if not opens_with_pronoun(self._sentences[number]):
                antecedent = number
            self._units.append({antecedent, number})
            for stem in stems:
                self._holders[stem].append(number)

    def gains(self, wanted: frozenset[str]) -> dict[int, float]:
        """For each sentence, the weight of the `wanted` stems in it. A rare one weighs more."""
        gains: defaultdict[int, float] = defaultdict(float)
        for stem in sorted(wanted & self._holders.keys()):  # in order, so that equal sums are equal
            weight = math.log(1 + len(self._sentences) / len(self._holders[stem]))
            for number in self._holders[stem]:
                gains[number] += weight
        return gains

    def window(self, start: int, wanted: frozenset[str]) -> str:
        """Grown greedily. Of two sentences that add as much, the nearer is taken."""
        chosen = self._units[start] if self._fits(self._units[start]) else {start}
        while True:
            wanted = wanted.difference(*(self._stems[number] for number in chosen))
            ranked = sorted(
                (-gain, min(abs(number - other) for other in chosen), number)
                for number, gain in self.gains(wanted).items()
            )
            wider = (chosen | self._units[number] for *_, number in ranked)
            if not (grown := next(filter(self._fits, wider), None)):
                return " ".join(self._sentences[number] for number in sorted(chosen))
            chosen = grown

    def _fits(self, numbers: set[int]) -> bool:
        return sum(self.lengths[number] for number in numbers) <= self._size


_index = lru_cache(maxsize=32)(_Index)  # the claims about one premise usually come together
