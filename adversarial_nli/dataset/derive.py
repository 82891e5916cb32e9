"""Make a derived split: transform its source pairs shard by shard, then screen the results."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from adversarial_nli.dataset.conflicts import Screen
from adversarial_nli.dataset.fever import PageOpenings, gold_pairs
from adversarial_nli.dataset.fingerprint import fingerprint
from adversarial_nli.dataset.store import pair_from_row
from adversarial_nli.dataset.table import Config
from adversarial_nli.language.pipeline import pipeline_name
from adversarial_nli.language.tools import Tools
from adversarial_nli.retrieval.indexing import index_folder
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.sources.locate import Source
from adversarial_nli.sources.skipped import Skipped
from adversarial_nli.sources.wiki import wiki_files
from adversarial_nli.storage import cache_root, staged
from adversarial_nli.transforms.table import apply_transform
from adversarial_nli.workers import in_shards, map_shards

# Fixed, so that neither the rows nor the cached parses depend on the number of workers.
SHARD_ROWS = 4_000


def derive(
    config: Config,
    source: Source,
    split: str,
    originals: list[Pair],
    seed: int,
    workers: int | None,
) -> Iterator[Pair | Skipped]:
    """For each source pair, its new row or the reason for none."""
    index = None
    if config.original == "fever":
        index = index_folder(wiki_files(source.folder), workers=workers)
    pairs = originals
    if index and config.from_gold:
        gold = list(gold_pairs(source, split, index, {pair.id for pair in originals}))
        yield from (row for row in gold if isinstance(row, Skipped))
        pairs = [row for row in gold if isinstance(row, Pair)]

    folder = cache_root() / "generated" / fingerprint(config, source, split, seed)
    job = _Job((config.name, *config.rivals), seed, folder, pipeline_name(), cache_root(), index)
    shards = list(enumerate(in_shards(pairs, SHARD_ROWS)))
    outcomes: list[Pair | Skip] = []
    rivals: list[Pair | Skip] = []
    for own, *others in map_shards(job, shards, workers=workers, title=f"{config.name} {split}"):
        outcomes += own
        rivals += chain(*others)

    family = chain(originals, pairs if config.from_gold else (), outcomes, rivals)
    screen = Screen(row for row in family if isinstance(row, Pair))
    for pair, outcome in zip(pairs, outcomes, strict=True):
        row = screen.admit(outcome, pair) if isinstance(outcome, Pair) else outcome
        if isinstance(row, Pair):
            yield row
        else:
            yield Skipped(pair.id, pair.premise, pair.hypothesis, pair.label, row.reason)


@dataclass(frozen=True)
class _Job:
    """Applies transforms to a shard, keeping each result. It holds all that a worker needs."""

    transforms: tuple[str, ...]
    seed: int
    folder: Path
    pipeline: str
    cache: Path
    index: Path | None

    def __call__(self, shard: tuple[int, Sequence[Pair]]) -> list[list[Pair | Skip]]:
        return [self._apply(name, *shard) for name in self.transforms]

    def _apply(self, name: str, number: int, pairs: Sequence[Pair]) -> list[Pair | Skip]:
        path = self.folder / f"{name}-{number}.json"
        if path.exists():
            return [_outcome(saved) for saved in json.loads(path.read_text())]
        tools = _tools(self.pipeline, self.cache, self.index)
        outcomes = apply_transform(name, pairs, tools, seed=self.seed)
        with staged(path) as draft:
            saved = [row.to_row() if isinstance(row, Pair) else row.reason for row in outcomes]
            draft.write_text(json.dumps(saved))
        return outcomes


def _outcome(saved: dict[str, Any] | str) -> Pair | Skip:
    return Skip(saved) if isinstance(saved, str) else pair_from_row(saved)


@lru_cache(maxsize=1)
def _tools(pipeline: str, cache: Path, index: Path | None) -> Tools:
    """One set a process, so that models load once."""
    return Tools(pipeline, cache, PageOpenings(index) if index else None)
