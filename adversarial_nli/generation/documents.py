"""Make contrast sets from a user's unlabelled documents."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.generation.generate import generate
from adversarial_nli.generation.passages import located_pairs
from adversarial_nli.language.en.screening import seems_english
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.scratch import Spool, scratch_database
from adversarial_nli.runtime.work_folder import work_folder
from adversarial_nli.runtime.workers import batches
from adversarial_nli.schema import SET_SIZE, Pair, Skip
from adversarial_nli.transforms.choice import for_documents
from adversarial_nli.transforms.protocol import Outcomes, Transform, Unit, rows_of
from adversarial_nli.userdata.columns import DOCUMENT, LOCATION
from adversarial_nli.userdata.documents import Document

_SHARD = 100  # sentences, which take the large parser some seconds
_SCHEMA = "CREATE TABLE sentences (text_key PRIMARY KEY, document, draw, pair, location)"


def check_limit(limit: int | None) -> None:
    if limit is not None and limit < SET_SIZE:
        raise UsageError(f"--limit must be at least {SET_SIZE}, the rows of one set: {limit}")


class DocumentSets:
    """Reads all the documents at once, and keeps each sentence once; then makes their sets.

    With a `limit` on rows, passages are drawn at random from all the documents, and no more are
    parsed than it takes. A smaller limit gives the first sets of a larger one.
    `digest` is a hash of the text, and a `cache` is as for `generate`.
    """

    _DRAW = "draw"  # the order of the sentences under a limit

    def __init__(
        self,
        documents: Iterable[Document],
        transforms: Sequence[Transform] | None = None,
        *,
        seed: int,
        workers: int | None = None,
        limit: int | None = None,
    ) -> None:
        check_limit(limit)
        self.transforms = transforms or for_documents(None)
        self._seed, self._workers, self._limit = seed, workers, limit
        self._seen: Counter[str] = Counter()
        self._locations: dict[str, str] = {}
        self.sentences_read, self.digest = 0, ""
        with scratch_database(_SCHEMA) as database:
            records = (
                self._record(*located) for each in documents for located in located_pairs(each)
            )
            insert = "INSERT OR IGNORE INTO sentences VALUES (?, ?, ?, ?, ?)"
            self.sentences: int = database.executemany(insert, records).rowcount
            order = f"{self._DRAW}, rowid" if limit else "rowid"
            found = database.execute(f"SELECT pair, location FROM sentences ORDER BY {order}")
            pairs = ((Pair.from_row(json.loads(row)), location) for row, location in found)
            self._shards = Spool(batches(pairs, _SHARD))

    def outcomes(self, cache: Path | None = None) -> Iterator[tuple[Pair, str, Unit | Skip]]:
        """Each sentence's pair, a transform's name, and a set or the reason for none."""
        room, rows = self._limit or float("inf"), 0
        for (pair, location), made in self._generated(cache):
            self.sentences_read += 1
            for name, outcomes in made.items():
                for outcome in outcomes:
                    rows += len(new := rows_of(outcome))
                    self._locations |= {row.id: location for row in new if location}
                    yield pair, name, outcome
                    if rows + SET_SIZE > room:
                        return
        if not rows:
            raise InputError(f"the documents give no contrast set: {self._why_none()}")

    def private_sets(self, output: str | Path | None) -> Iterator[Sequence[Pair]]:
        """The rows of each set, with the work kept in the user's `output` folder, if any.

        A row's `source_id` is the name of its document.
        """
        with work_folder(self.digest, Path(output).expanduser() if output else None) as cache:
            yield from filter(None, (rows_of(outcome) for _, _, outcome in self.outcomes(cache)))

    def origin(self, row: Pair) -> dict[str, str | None]:
        """The columns that name the document of a row that was made, and its page or heading."""
        return {DOCUMENT: row.source_id, LOCATION: self._locations.get(row.id)}

    def _generated(
        self, cache: Path | None
    ) -> Iterator[tuple[tuple[Pair, str], dict[str, Outcomes]]]:
        start = 0
        while start < len(self._shards):
            # Under a limit, rounds grow by half, from the least that could do.
            size = max(start // 2, self._limit // SET_SIZE // _SHARD, 1) if self._limit else None
            numbers = range(len(self._shards))[start : size and start + size]
            made = generate(
                (pair for number in numbers for pair, _ in self._shards[number]),
                self.transforms,
                seed=self._seed,
                workers=self._workers,
                title="Making contrast sets",
                cache=cache,
                shard_rows=_SHARD,
            )
            yield from zip((each for n in numbers for each in self._shards[n]), made, strict=True)
            start = numbers.stop

    def _record(self, pair: Pair, location: str) -> tuple[str, ...]:
        text = pair.hypothesis
        self.digest = stable_hash(self.digest, pair.id, pair.group_id)
        self._seen.update(
            sentences=1,
            words=text.count(" ") + 1,
            english=seems_english(text),
            lower=text.islower(),
        )
        key = stable_hash(re.findall(r"\w+", text.casefold()))
        draw = stable_hash(self._seed, pair.group_id)
        return key, pair.source_id, draw, json.dumps(pair.to_row()), location

    def _why_none(self) -> str:
        seen, sentences = self._seen, self._seen["sentences"]
        if not sentences:
            return "they hold no whole sentence that stands by itself"
        if seen["english"] < sentences / 3 and (seen["words"] > 20 or seen["words"] == sentences):
            return "the text does not seem to be English"
        if seen["lower"] > sentences / 2:
            return "the text is all in lower case, so its names and sentences cannot be found"
        return (
            f"the text is too short, or says too little. None of its {sentences:,} sentence(s) "
            "is a plain statement that could be edited safely, as about one in three usually is"
        )
