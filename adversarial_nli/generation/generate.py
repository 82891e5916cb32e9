"""The one path from pairs to new rows: transform each shard, then drop the rows that clash."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from adversarial_nli.generation.conflicts import row_filter
from adversarial_nli.generation.shards import ShardJob
from adversarial_nli.runtime.scratch import Spool
from adversarial_nli.runtime.workers import batches, map_shards
from adversarial_nli.schema import Pair
from adversarial_nli.transforms.protocol import Outcomes, Transform, rows_of

SHARD_ROWS = 1_000  # fixed, so that no row depends on the number of workers


def generate(
    pairs: Iterable[Pair],
    transforms: Sequence[Transform],
    *,
    seed: int,
    workers: int | None,
    title: str,
    cache: Path | None = None,
    index: Path | None = None,
    unlike_inputs: bool = False,
    agree_with: Iterable[Pair] = (),
    siblings: Sequence[Transform] = (),
    shard_rows: int | None = None,
    spread_verbs: bool = False,
) -> Iterator[dict[str, Outcomes]]:
    """For each pair, in order, what each transform made of it. Memory does not grow with them.

    No new row contradicts another, an input, a row of `agree_with`, or one that `siblings` make.
    With `unlike_inputs` none repeats an input either, so that the two can share a file.
    With `spread_verbs`, as in a benchmark, no verb has over a fifth of the sets of one tag.
    Nothing is yielded until every shard is done, because the last row may contradict the first.
    Finished shards are kept in `cache`, which for a user's text must be a `work_folder`.
    """
    shards = Spool(batches(pairs, shard_rows or SHARD_ROWS))
    job = ShardJob([*transforms, *siblings], seed, index, cache)
    kind = " ".join(each.name for each in job.transforms)
    with row_filter(spread_verbs=spread_verbs) as keep:

        def screened() -> Iterator[dict[str, list[Outcomes]]]:
            """Shows each shard to the filter while the workers go on."""
            done = map_shards(job, shards, workers=workers, title=title, kind=kind)
            for shard, made in zip(shards, done, strict=True):
                keep.see(shard)
                outcomes = (each for own in made.values() for found in own for each in found)
                keep.see(row for each in outcomes for row in rows_of(each))
                keep.reserve(shard if unlike_inputs else ())
                yield made

        keep.see(agree_with)
        for shard, made in zip(shards, Spool(screened()), strict=True):
            for number, pair in enumerate(shard):
                yield {t.name: keep.admit(made[t.name][number], pair) for t in transforms}
