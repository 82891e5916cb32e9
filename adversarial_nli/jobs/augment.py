"""Make adversarial rows from a user's own pairs."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

import pyarrow as pa
from datasets import Dataset, Features, Value

from adversarial_nli.errors import UsageError
from adversarial_nli.jobs.augment_rows import Yield, transformed
from adversarial_nli.schema import DEFAULT_SEED, THREE_WAY, TWO_WAY, Pair, features
from adversarial_nli.sources.user_options import ReadOptions
from adversarial_nli.sources.user_output import row_writer
from adversarial_nli.sources.user_pairs import PairReader
from adversarial_nli.sources.user_rows import open_rows
from adversarial_nli.sources.user_values import Row, batches, column_types, to_table
from adversarial_nli.transforms.table import TRANSFORMS

logger = logging.getLogger(__name__)

_SKIPPED_COLUMNS = ("transform", "id", "premise", "hypothesis", "label", "reason")


def augment(
    data: str | Path | Dataset,
    *,
    transforms: str | Sequence[str] = TRANSFORMS,
    keep_originals: bool = False,
    split: str | None = None,
    seed: int = DEFAULT_SEED,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
) -> Dataset:
    """The rows that the transforms make of a file, a Hub dataset or a `Dataset`.

    Each keeps the other columns of the row it was made from. With `keep_originals`, that row
    comes before it. The yield, and the skips by reason, are logged.
    """
    job = Augmentation(data, transforms=transforms, split=split, seed=seed, options=options)
    rows = job.rows(keep_originals=keep_originals)
    tables = [to_table(batch, job.features) for batch in batches(rows)]
    logger.info("%s", job.summary())
    return Dataset(pa.concat_tables(tables or [to_table([], job.features)]))


class Augmentation:
    """Checks the whole of the data at once, before any slow work; then streams the new rows."""

    def __init__(
        self,
        data: str | Path | Dataset,
        *,
        transforms: str | Sequence[str],
        split: str | None,
        seed: int,
        options: ReadOptions,
    ) -> None:
        self._yields = {name: Yield() for name in _known(transforms)}
        self._seed = seed
        rows = open_rows(data, split, options)
        self._reader = PairReader(rows, options)
        others = column_types((row.others for row in self._reader), rows.features)
        self._survey = self._reader.survey()
        self.features = Features(features(TWO_WAY if self._survey.two_way else THREE_WAY) | others)

    def rows(self, *, keep_originals: bool, skipped: Path | None = None) -> Iterator[Row]:
        """The output in the input's order. `skipped` is a file for each skip and its reason."""
        columns = Features(dict.fromkeys(_SKIPPED_COLUMNS, Value("string")))
        with row_writer(skipped, columns) if skipped else nullcontext() as write_skip:
            for row, made in transformed(self._reader, self._survey, [*self._yields], self._seed):
                source = row.outcome if isinstance(row.outcome, Pair) else None
                if source and keep_originals:
                    yield source.to_row() | row.others
                for name, outcome in made.items():
                    if isinstance(outcome, Pair):
                        self._yields[name].rows += 1
                        yield outcome.to_row() | row.others
                        continue
                    self._yields[name].skips[outcome.reason] += 1
                    if write_skip:
                        label = source and source.label.value
                        cells = (name, row.id, row.premise, row.hypothesis, label, outcome.reason)
                        write_skip(dict(zip(_SKIPPED_COLUMNS, cells, strict=True)))

    def summary(self) -> str:
        """Each transform's yield and its skips by reason, once `rows` has run to its end."""
        lines = []
        for name, tally in self._yields.items():
            total = tally.rows + tally.skips.total()
            lines.append(f"{name}: {tally.rows:,} made from {total:,} ({tally.rows / total:.1%})")
            lines += [f"{count:>11,}  {reason}" for reason, count in tally.skips.most_common()]
        return "\n".join(lines)


def _known(transforms: str | Sequence[str]) -> Sequence[str]:
    names = [transforms] if isinstance(transforms, str) else transforms
    if unknown := [name for name in names or [""] if name not in TRANSFORMS]:
        raise UsageError(f"unknown transform {unknown[0]!r}; choose from {', '.join(TRANSFORMS)}")
    return names
