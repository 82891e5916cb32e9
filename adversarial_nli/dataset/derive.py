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
from adversarial_nli.transforms.protocol import Outcomes, rows_of
from adversarial_nli.transforms.registry import TRANSFORMS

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
    if config.uses_index:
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
    transforms = [TRANSFORMS[name].as_configured for name in config.transforms]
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
        spread_verbs=True,
    )
    outcomes = (
        (pair, _held_apart(made[config.name], apart))
        for pair, made in zip(pairs, generated, strict=True)
    )
    # A claim is tried with one premise after another. Each of its false forms is used once.
    for _, found in groupby(outcomes, lambda each: each[0].id if index else each[0].source_id):
        tries = list(found)
        firsts = ((pair, made, rows_of(made[0])) for pair, made in tries[::-1])
        new = {rows[0].contrast_hypothesis: (pair, made) for pair, made, rows in firsts if rows}
        for pair, made in list(new.values())[::-1] or tries[:1]:
            for outcome in made:
                if isinstance(outcome, Skip):
                    reason = outcome.reason
                    yield Skipped(pair.id, pair.premise, pair.hypothesis, pair.label, reason)
                yield from rows_of(outcome)


def _held_apart(made: Outcomes, held_out: Passages) -> Outcomes:
    """The skips of what leaks come last."""
    kept = [e for e in made if not (held_out and any(r.premise in held_out for r in rows_of(e)))]
    return kept + [Skip("premise_is_held_out")] * (len(made) - len(kept))
