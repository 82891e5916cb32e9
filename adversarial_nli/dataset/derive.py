"""Make a derived split from the rows of its original."""

from collections.abc import Iterator, Sequence

from adversarial_nli.dataset.table import Config
from adversarial_nli.generation.generate import generate
from adversarial_nli.schema import Pair, Skipped
from adversarial_nli.sources.fever.pairs import gold_pairs
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.wiki import wiki_files
from adversarial_nli.sources.locate import Source
from adversarial_nli.transforms.protocol import Transform


def derive(
    config: Config,
    transforms: Sequence[Transform],
    source: Source,
    split: str,
    originals: list[Pair],
    *,
    seed: int,
    workers: int | None,
) -> Iterator[Pair | Skipped]:
    """For each source pair, its new rows or the reason for none. `transforms` are the config's."""
    index = None
    if config.original == "fever":
        index = index_folder(wiki_files(source.folder), workers=workers)
    pairs = originals
    if index and config.from_gold:
        gold = list(gold_pairs(source, split, index, {pair.id for pair in originals}))
        yield from (row for row in gold if isinstance(row, Skipped))
        pairs = [row for row in gold if isinstance(row, Pair)]
    generated = generate(
        pairs,
        transforms[:1],
        siblings=transforms[1:],
        agree_with=originals if config.from_gold else (),
        seed=seed,
        workers=workers,
        title=f"{config.name} {split}",
        index=index,
    )
    for pair, made in zip(pairs, generated, strict=True):
        for row in made[config.name]:
            if isinstance(row, Pair):
                yield row
            else:
                yield Skipped(pair.id, pair.premise, pair.hypothesis, pair.label, row.reason)
