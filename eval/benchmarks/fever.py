"""Build the three FEVER configurations from a generated corpus of FEVER's size, or a share of it.

python -m eval.benchmarks.fever SOURCE SCRATCH --share 0.1
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from adversarial_nli.dataset import derive
from adversarial_nli.dataset.build import build
from adversarial_nli.language.pipeline import load_pipeline, pipeline_name
from adversarial_nli.runtime.cache import cached_folder
from adversarial_nli.runtime.workers import map_shards
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.wiki import wiki_files
from eval.benchmarks.corpus import write_corpus
from eval.benchmarks.measure import empty_cache, machine, measure

CONFIGS = ("fever", "person_rev", "birthday")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder with real FEVER files, to imitate")
    parser.add_argument("scratch", type=Path, help="keeps the corpus; needs 20 GB at full size")
    parser.add_argument("--share", type=float, default=1.0)
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()

    corpus = args.scratch / str(args.share)
    with ProcessPoolExecutor(1) as apart:  # so that its memory does not count
        fill = partial(write_corpus, args.source, share=args.share)
        apart.submit(cached_folder, corpus, fill).result()
    load_pipeline(pipeline_name())
    with empty_cache(args.scratch) as cache:
        print(f"{machine()}; share {args.share}, {args.workers} workers")
        _stages(corpus, cache, args.workers)


def _stages(corpus: Path, cache: Path, workers: int) -> None:
    stages = [measure(lambda: index_folder(wiki_files(corpus), workers=workers))]
    print(f"indexing: {stages[0]}", flush=True)
    total, log = stages[0].seconds, cache / "seconds.tsv"
    log.touch()

    def timed_shards(work: Any, shards: Sequence[Any], **options: Any) -> Iterator[Any]:
        return map_shards(partial(_timed_shard, work, log), shards, **options)

    with patch.object(derive, "map_shards", timed_shards):
        for name in CONFIGS:
            built = measure(partial(build, name, source=corpus, workers=workers))
            rows = sum(split.rows for split in built.result.splits.values())
            print(f"{name}: {built}, {rows:,} rows", flush=True)
            total += built.seconds
    spent: Counter[str] = Counter()
    items: Counter[str] = Counter()
    for step, count, milliseconds in (line.split("\t") for line in log.read_text().splitlines()):
        spent[step] += int(milliseconds)
        items[step] += int(count)
    for step in spent:
        print(f"  of which {step}: {spent[step] / 1000 / workers:,.1f} s, {items[step]:,} texts")
    disk = sum(path.stat().st_size for path in cache.rglob("*") if path.is_file())
    print(f"total: {total / 60:.1f} minutes; the cache holds {disk / 1e9:.2f} GB")


def _timed_shard(work: Callable[[Any], Any], log: Path, shard: Any) -> Any:
    """Do a shard in a worker, noting what parsing and name recognition take of it."""
    from adversarial_nli.language.entities import recogniser
    from adversarial_nli.language.parser import Parser

    parse, score = Parser.parse, recogniser._score

    @contextmanager
    def timed(step: str, count: int) -> Iterator[None]:
        start = time.perf_counter()
        yield
        with log.open("a") as file:
            print(step, count, round(1000 * (time.perf_counter() - start)), sep="\t", file=file)

    def timed_parse(parser: Parser, texts: Any) -> Any:
        with timed("parsing", len(distinct := set(texts))):
            return parse(parser, distinct)

    def timed_score(names: list[str]) -> Iterator[Any]:
        with timed("name recognition", len(names)):
            yield from score(names)

    with (
        patch.object(Parser, "parse", timed_parse),
        patch.object(recogniser, "_score", timed_score),
    ):
        return work(shard)


if __name__ == "__main__":
    main()
