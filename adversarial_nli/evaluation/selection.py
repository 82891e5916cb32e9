"""Find the rows that a job was asked for: configurations of a source, or the user's own data."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import nsmallest
from itertools import chain, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING

from adversarial_nli.dataset.rows_digest import COLUMNS, rows_digest
from adversarial_nli.dataset.table import DATASET_VERSION, Config, config_named
from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.evaluation.options import DOCUMENT_ROWS, ScoreOptions
from adversarial_nli.evaluation.results import SAMPLE_CAUTION
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import DOCUMENTS, PROSE_CONFIG, SET_SIZE, SPLITS, TWO_WAY
from adversarial_nli.sources.locate import Source
from adversarial_nli.transforms.choice import for_documents, own_kinds
from adversarial_nli.transforms.registry import ALL_CONFIGS
from adversarial_nli.userdata.dataset import pairs_dataset, read_dataset
from adversarial_nli.userdata.documents import Documents, read_documents
from adversarial_nli.userdata.rows import Data, as_sets

if TYPE_CHECKING:
    from datasets import Dataset

logger = logging.getLogger(__name__)

_TAGGED = re.compile(r"(\w+)/([\w-]+)")


@dataclass(frozen=True)
class RowSet:
    """Rows under the name of their results. Only the user's own data has a `file`."""

    name: str
    dataset: Dataset
    file: str | None = None
    n_dropped: int = 0
    notes: tuple[str, ...] = ()  # on how the data may have been misread, or was cut short
    passages: Sequence[str] = ()  # that its premises were cut from, which count as seen too
    own_kinds: dict[str, dict[str, str]] = field(default_factory=dict)  # as in `ConfigResult`
    reading: tuple[str, ...] = ()  # likewise

    @property
    def rows_digest(self) -> str:
        batches = self.dataset.select_columns(COLUMNS).iter(10_000)
        return rows_digest(batches, self.dataset.features["label"].names)


def named_configs(configs: str | Sequence[str] | None, *, default: bool) -> dict[str, bool]:
    """The configurations to score, and whether each was asked for by name and so must be there."""
    names = [configs] if isinstance(configs, str) else list(configs or ())
    chosen = [each for name in names for each in (ALL_CONFIGS if name == "all" else [name])]
    return {name: name in names for name in chosen or (ALL_CONFIGS if default else ())}


def config_and_tag(name: str) -> tuple[Config, str | None]:
    """What `NAME` or `NAME/TAG` stands for."""
    config, tag = tagged.groups() if (tagged := _TAGGED.fullmatch(name)) else (name, None)
    return config_named(config), tag


def names_config(text: str) -> bool:
    """Whether this is `NAME` or `NAME/TAG` of a configuration. A path of the second form is not."""
    tagged = _TAGGED.fullmatch(text)
    return text in ALL_CONFIGS or bool(
        tagged and tagged[1] in ALL_CONFIGS and not Path(text).exists()
    )


def has_rows(name: str, split: str, options: ScoreOptions) -> bool:
    """Whether the source has this split, and it has the tag, if any. Only a tag needs it built."""
    try:
        check_config(name, split, options.source)
        if config_and_tag(name)[1]:
            config_rows(name, split, options)
    except (SourceError, UsageError):
        return False
    return True


def check_config(name: str, split: str, source: str | Path | None) -> None:
    """Raise unless the source has this split. Builds and downloads nothing."""
    config = config_and_tag(name)[0]
    config.chosen_splits(config.source(source), [split])


def config_rows(name: str, split: str, options: ScoreOptions, limit: int | None = None) -> RowSet:
    """The rows of `NAME`, or with `NAME/TAG` those of them that have the tag."""
    from adversarial_nli.dataset.load import load

    (config, tag), seed = config_and_tag(name), options.seed
    rows = load(config.name, split=split, source=options.source, seed=seed, workers=options.workers)
    if tag:
        tags = rows["tags"][:]
        if not (chosen := [number for number, own in enumerate(tags) if tag in own]):
            known = ", ".join(sorted(set(chain.from_iterable(tags)))) or "none"
            raise UsageError(
                f"no {split} row of {config.name} has the tag {tag!r}; its tags are {known}"
            )
        rows = rows.select(chosen, keep_in_memory=True)
    return RowSet(name, sample_rows(rows, limit, seed))


def user_rows(
    data: Data | RowSet,
    split: str | None,
    options: ScoreOptions,
    limit: int | None = None,
    slice_by: str | Sequence[str] = (),
) -> RowSet:
    if isinstance(data, RowSet):  # of our own making, so the options for reading do not apply
        return replace(data, dataset=sample_rows(data.dataset, limit, options.seed))
    read = read_dataset(data, split=split, options=options.options, slice_by=slice_by)
    file = str(data) if isinstance(data, str | os.PathLike) else f"a {type(data).__name__}"
    rows = sample_rows(read.dataset, limit, options.seed)
    return RowSet(read.name, rows, file, sum(read.dropped.values()), notes=tuple(read.notes))


def document_rows(documents: Documents, options: ScoreOptions) -> RowSet:
    """The contrast sets of the user's documents."""
    from adversarial_nli.generation.documents import DocumentSets
    from adversarial_nli.generation.fair_sample import FairSample

    split = options.split if options.configs is None else None
    kinds = for_documents(options.transforms)
    read = read_documents(documents, options.options, split=split)
    limit, seed, workers = options.row_limit(DOCUMENT_ROWS), options.seed, options.workers
    if limit is None:
        sets = DocumentSets(read, kinds, seed=seed, workers=workers)
    else:
        sets = FairSample(read, kinds, seed=seed, workers=workers, limit=limit)
    made_rows = chain.from_iterable(sets.private_sets(options.output))
    named = ((row, sets.origin(row)) for row in made_rows)
    rows = pairs_dataset(named, TWO_WAY, documents=True)
    made, read_in = len(rows) // SET_SIZE, sets.sentences_read
    logger.info("%s contrast sets from %s sentences", f"{made:,}", f"{read_in:,}")
    notes = []
    if options.limit is None and isinstance(sets, FairSample) and sets.is_partial:
        notes.append(
            f"{DOCUMENTS}: this is a first sample, of {len(rows):,} rows from {read_in:,} of "
            f"{sets.sentences:,} sentences. For more, pass --limit {5 * DOCUMENT_ROWS}; for every "
            "set, --limit all."
        )
        logger.warning(notes[0])  # a warning, so that it shows in Python too
    reading = tuple(read.tally.lines_with_causes())
    return RowSet(
        DOCUMENTS, rows, DOCUMENTS, notes=tuple(notes), own_kinds=own_kinds(kinds), reading=reading
    )


def sample_rows(dataset: Dataset, limit: int | None, seed: int) -> Dataset:
    """A random sample in the data's order. It depends on ids alone, and holds any smaller one.

    A contrast set is taken whole or not at all, so there may be up to three rows under `limit`.
    """
    if limit is None or limit >= len(dataset):
        return dataset
    columns = [name for name in ("id", "set_id") if name in dataset.column_names]
    units = (
        (set_id or row_id, bool(set_id))
        for batch in dataset.select_columns(columns).iter(10_000)
        for row_id, set_id in zip(batch["id"], batch.get("set_id", repeat(None)), strict=False)
    )
    ranked = (
        (stable_hash(seed, "sample", name), in_set, number)
        for number, (name, in_set) in enumerate(units)
    )
    *chosen, first_left = nsmallest(limit + 1, ranked)
    split_set = (first_left[0], True)
    return dataset.select(
        sorted(row[2] for row in chosen if row[:2] != split_set), keep_in_memory=True
    )


def digest(dataset: Dataset) -> str:
    """A hash of the rows and of what their labels mean."""
    batches = [stable_hash(batch) for batch in dataset.iter(10_000)]
    return stable_hash(dataset.features["label"].names, batches)


def _source_name(place: Source) -> str:
    """An export is named with what it was built from."""
    if not (built := place.manifest):
        return place.name
    return f"{place.name} (an export of {built.source}, seed {built.seed})"


class Selection:
    """The sets that a run scores, all checked at once. Each configuration is built in its turn."""

    def __init__(self, options: ScoreOptions) -> None:
        configs, dataset = options.configs, options.dataset
        split, limit = options.split, options.row_limit()
        if options.sample_seed is not None:
            options = replace(options, seed=options.sample_seed)
        self._options = options
        options.check_transforms()
        own = as_sets(dataset)
        if options.slice_by and not own:
            raise UsageError("--slice-by names a column of your own data: add --dataset")
        self.limit, self.seed, self._source = limit, options.seed, options.source
        self.split, self._config_split = split, split or "test"
        self.configs: list[str] = []
        self.warnings: list[str] = []
        self.source = ""
        self.dataset_version: str | None = None
        self.is_short = False  # whether a configuration's files could not be had
        if wanted := named_configs(configs, default=not own and options.documents is None):
            self._check_configs(wanted)
        # Only the rows can show a mistyped tag, and that must not wait for a model to train.
        self._tagged = {name: self._rows(name) for name in self.configs if config_and_tag(name)[1]}
        self._own = [user_rows(data, split, options, limit, options.slice_by) for data in own]
        if options.documents is not None:
            self._own.append(document_rows(options.documents, options))
        self.warnings += (note for rows in self._own for note in rows.notes)
        self.files = [str(rows.file) for rows in self._own]
        self.source = self.source or ", ".join(self.files)
        self.names = [*self.configs, *(rows.name for rows in self._own)]
        folded = [name.casefold() for name in self.names]  # as some file systems do
        if twice := [name for name in self.names if folded.count(name.casefold()) > 1]:
            raise UsageError(f"two sets would share the name {twice[0]!r}: rename a --dataset file")

    def key(self) -> str:
        """Differs between two selections that ask for different rows."""
        own = [digest(rows.dataset) for rows in self._own]
        source = self.source if self.configs else None
        return stable_hash(self.names, own, source, self.split, self.limit, self.seed)

    def stages(self) -> list[Iterator[RowSet]]:
        """The sets in turn. The first of the default ones is finished before any other is built."""
        sets = iter(self)
        return [islice(sets, 1), sets] if self.is_default else [sets]

    @property
    def is_default(self) -> bool:
        return bool(self.configs) and not self._options.configs

    def __iter__(self) -> Iterator[RowSet]:
        """Of the default configurations, only the first must be had."""
        failed: dict[str, SourceError] = {}  # by original, so that no download is tried twice
        for name in self.configs:
            if (original := config_and_tag(name)[0].original) not in failed:
                try:
                    yield self._tagged.get(name) or self._rows(name)
                    continue
                except SourceError as error:
                    if not self.is_default or name == self.configs[0]:
                        raise
                    failed[original], self.is_short = error, True
            logger.warning("%s is not scored: %s", name, failed[original])
        yield from self._own

    def _rows(self, name: str) -> RowSet:
        return config_rows(name, self._config_split, self._options, self.limit)

    def _check_configs(self, wanted: dict[str, bool]) -> None:
        """A configuration that was named must be there; of the others, any will do."""
        configs = [config_and_tag(name)[0] for name in wanted]
        built = [config for config in configs if config.name != PROSE_CONFIG] or configs
        place, split = built[0].source(self._source), self._config_split
        if split not in SPLITS:
            raise UsageError(f"unknown split {split!r}; choose from {', '.join(SPLITS)}")
        self.source, self.split = _source_name(place), split
        if place.manifest and place.manifest.source == "sample":
            self.warnings.append(SAMPLE_CAUTION)
        self.dataset_version = place.manifest.dataset_version if place.manifest else DATASET_VERSION
        lacking = {}
        for name, named in wanted.items():
            try:
                check_config(name, split, self._source)
            except (SourceError, UsageError) as error:
                if named:
                    raise
                lacking[name] = error
        self.configs = [name for name in wanted if name not in lacking]
        if not self.configs:
            raise next(iter(lacking.values()))
        for name, cause in lacking.items():
            self.warnings.append(f"{name} is left out: {cause}")
            logger.warning(self.warnings[-1])
