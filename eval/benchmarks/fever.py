"""Build the four FEVER configurations from a generated corpus of FEVER's size, or a share of it.

python -m eval.benchmarks.fever SOURCE SCRATCH --share 0.1
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from adversarial_nli.dataset import derive
from adversarial_nli.dataset.build import build
from adversarial_nli.language.pipeline import PROSE, SMALL, load_pipeline, pipeline_name
from adversarial_nli.runtime.cache import cached_folder
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.wiki import wiki_files
from eval.benchmarks.corpus import write_corpus
from eval.benchmarks.measure import empty_cache, machine, measure

CONFIGS = ("fever", "person_rev", "birthday", "entity_swap")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder with real FEVER files, to imitate")
    parser.add_argument("scratch", type=Path, help="keeps the corpus; needs 20 GB at full size")
    parser.add_argument("--share", type=float, default=1.0)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--configs", nargs="+", choices=CONFIGS, default=CONFIGS)
    args = parser.parse_args()

    derive.TRAIN_CLAIMS = round(derive.TRAIN_CLAIMS * args.share)  # so that the time scales
    corpus = args.scratch / str(args.share)
    with ProcessPoolExecutor(1) as apart:  # so that its memory does not count
        fill = partial(write_corpus, args.source, share=args.share)
        apart.submit(cached_folder, corpus, fill).result()
        apart.submit(_fetch_pipelines).result()
    with empty_cache(args.scratch) as cache:
        print(f"{machine()}; share {args.share}, {args.workers} workers")
        _stages(corpus, cache, args.workers, args.configs)


def _fetch_pipelines() -> None:
    for default in SMALL, PROSE:
        load_pipeline(pipeline_name(default=default))


def _stages(corpus: Path, cache: Path, workers: int, configs: Sequence[str]) -> None:
    indexed = measure(lambda: index_folder(wiki_files(corpus), workers=workers))
    print(f"indexing: {indexed}", flush=True)
    total = indexed.seconds
    for name in configs:
        built = measure(partial(build, name, source=corpus, workers=workers))
        rows = sum(split.rows for split in built.result.splits.values())
        print(f"{name}: {built}, {rows:,} rows", flush=True)
        total += built.seconds
    disk = sum(path.stat().st_size for path in cache.rglob("*") if path.is_file())
    print(f"total: {total / 60:.1f} minutes; the cache holds {disk / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
