"""Make a derived split from the rows of its original."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from adversarial_nli.dataset.table import Config
from adversarial_nli.generation.generate import generate
from adversarial_nli.language.overlap import Passages
from adversarial_nli.runtime.cache import cache_root
from adversarial_nli.schema import Pair, Skip, Skipped
from adversarial_nli.sources.fever.evidence import evidence_pairs
from adversarial_nli.sources.fever.pairs import gold_pairs
from adversarial_nli.sources.fever.retrieval.indexing import index_folder
from adversarial_nli.sources.fever.wiki import wiki_files
from adversarial_nli.sources.locate import Source
from adversarial_nli.transforms.protocol import Outcomes
from adversarial_nli.transforms.table import CONFIG_TRANSFORMS

# As many as a held-out split has. The large parser would take an hour over all their evidence.
TRAIN_CLAIMS = 3_000


def derive(
    config: Config,
    source: Source,
    split: str,
    originals: list[Pair],
    held_out: Iterable[str],
    *,
    seed: int,
    workers: int | None,
) -> Iterator[Pair | Skipped]:
    """For each source pair, its new rows or the reason for none. No premise repeats `held_out`."""
    apart, index = Passages(held_out), None
    if config.original == "fever" and config.needs_original:
        index = index_folder(wiki_files(source.folder), workers=workers)
    pairs = originals
    if config.from_gold:
        most = TRAIN_CLAIMS if split == "train" else None
        gold = list(
            gold_pairs(source, split, index, {pair.id for pair in originals})
            if index
            else evidence_pairs(source, split, workers, most=most, seed=seed)
        )
        yield from (row for row in gold if isinstance(row, Skipped))
        pairs = [row for row in gold if isinstance(row, Pair)]
    transforms = [CONFIG_TRANSFORMS[name] for name in config.transforms]
    generated = generate(
        pairs,
        transforms[:1],
        siblings=transforms[1:],
        agree_with=originals if config.from_gold else (),
        seed=seed,
        workers=workers,
        title=f"{config.name} {split}",
        cache=cache_root(),
        index=index,
    )
    outcomes = (
        (pair, _held_apart(made[config.name], apart))
        for pair, made in zip(pairs, generated, strict=True)
    )
    # A claim is tried with one premise after another. Each of its false forms is used once.
    for _, found in groupby(outcomes, lambda each: each[0].id if index else each[0].source_id):
        tries = list(found)
        new = {m[0].contrast_hypothesis: (p, m) for p, m in tries[::-1] if isinstance(m[0], Pair)}
        for pair, made in list(new.values())[::-1] or tries[:1]:
            for row in made:
                if isinstance(row, Pair):
                    yield row
                else:
                    yield Skipped(pair.id, pair.premise, pair.hypothesis, pair.label, row.reason)


def _held_apart(made: Outcomes, held_out: Passages) -> Outcomes:
    rows = [row for row in made if isinstance(row, Pair)] if held_out else []
    leaks = {row.set_id for row in rows if row.premise in held_out}
    kept = [row for row in made if isinstance(row, Skip) or row.set_id not in leaks]
    return kept + [Skip("premise_is_held_out")] * len(leaks)
