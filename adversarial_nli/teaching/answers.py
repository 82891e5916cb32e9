"""Make contrast sets from the supported answers and claims among a user's labelled rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from adversarial_nli.evaluation.evidence import EVIDENCE_WORDS
from adversarial_nli.evaluation.selection import RowSet
from adversarial_nli.evaluation.windows import Windowing
from adversarial_nli.generation.generate import generate
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.work_folder import work_folder
from adversarial_nli.schema import CLAIMS, Label, Pair
from adversarial_nli.teaching.parts import Rows
from adversarial_nli.transforms.protocol import Transform, rows_of

_SHARD = 100  # claims, which take the large parser some seconds


def supported_claims(sets: Iterable[RowSet]) -> Iterator[Pair]:
    """Each claim of each supported row, but for rows that already have a twin."""
    for place, rows in enumerate(sets, 1):
        names = rows.dataset.features["label"].names
        for row in rows.dataset:
            if names[row["label"]] != Label.ENTAILMENT or row["contrast_hypothesis"]:
                continue
            for number, claim in enumerate(row.get(CLAIMS, [row["hypothesis"]]), 1):
                yield Pair(
                    id=f"answers-{place}:{row['id']}:{number}",
                    source_id=row["source_id"],
                    group_id=row["group_id"],
                    premise=row["premise"],
                    hypothesis=claim,
                    label=Label.ENTAILMENT,
                )


def answer_sets(
    claims: Iterable[Pair],
    kinds: Sequence[Transform],
    *,
    most: int,
    seed: int,
    workers: int | None,
    output: Path,
) -> list[Rows]:
    """The sets of a seeded sample of `most` claims. The work is kept in the user's `output`."""
    drawn = sorted(claims, key=lambda pair: stable_hash(seed, "draw", pair.id))[:most]
    if not kinds:
        return []
    pairs = list(map(_with_evidence, drawn))
    with work_folder(stable_hash([pair.to_row() for pair in pairs]), output) as cache:
        made = generate(
            pairs,
            kinds,
            seed=seed,
            workers=workers,
            title="Making contrast sets of supported answers",
            cache=cache,
            shard_rows=_SHARD,
        )
        outcomes = (each for by_kind in made for own in by_kind.values() for each in own)
        return list(filter(None, map(rows_of, outcomes)))


def _with_evidence(pair: Pair) -> Pair:
    """A long premise gives way to the window in which a checker would read it."""
    windows = Windowing("evidence", EVIDENCE_WORDS).first(pair.premise, pair.hypothesis)
    return replace(pair, premise=windows[0])
