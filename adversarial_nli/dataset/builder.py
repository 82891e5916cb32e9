"""The `datasets` builder. It stays thin: datasets patches `open` and `os` in this module."""

import logging
import operator
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import datasets
import pyarrow as pa
import pyarrow.parquet as pq

from adversarial_nli.dataset.build import row_files
from adversarial_nli.dataset.fingerprint import fingerprint
from adversarial_nli.dataset.table import DATASET_VERSION, config_named, other_rows
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import DEFAULT_SEED, features

logger = logging.getLogger(__name__)


class AdversarialNLI(datasets.ArrowBasedBuilder):
    """One configuration from one source: the `splits` named, or all that the source gives."""

    VERSION = datasets.Version(DATASET_VERSION)

    def __init__(
        self,
        *,
        config_name: str | None,
        source: str | Path | None = None,
        seed: int = DEFAULT_SEED,
        splits: Sequence[str] | None = None,
        version: object = DATASET_VERSION,
        **options: Any,
    ) -> None:
        if str(version) != DATASET_VERSION:
            raise other_rows("version", version)
        self._config = config_named(config_name)
        self._source = self._config.source(source)
        self._seed = seed = operator.index(seed)
        self._splits = self._config.chosen_splits(self._source, splits)
        manifest = self._source.manifest
        if manifest and self._config.is_derived and seed not in (manifest.seed, DEFAULT_SEED):
            logger.warning(
                "%s keeps the rows it was exported with (seed %d)", source, manifest.seed
            )
        keys = {
            split: fingerprint(self._config, self._source, split, seed) for split in self._splits
        }
        # Without our hook, and offline, datasets gives whatever it last cached under the name that
        # was asked for, whichever source that came from. So the cache has another name.
        options |= {"hash": stable_hash(keys), "dataset_name": "adversarial_nli_built"}
        super().__init__(config_name=config_name, **options)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(features=features(self._config.labels))

    def _download_and_prepare(
        self, *args: Any, num_proc: int | None = None, **options: Any
    ) -> None:
        # The slow work is done here, where an error reaches the caller unwrapped.
        row_files(self._config, self._source, self._splits, seed=self._seed, workers=num_proc)
        super()._download_and_prepare(*args, **options)

    def _as_dataset(self, split: Any, **options: Any) -> datasets.Dataset:
        # datasets refuses to read a split of no rows, which a transform may give a small source.
        if str(split) in self._splits and not self.info.splits[str(split)].num_examples:
            empty = features(self._config.labels).arrow_schema.empty_table()
            return datasets.Dataset(empty, info=self.info, split=split)
        return super()._as_dataset(split, **options)

    def _split_generators(self, dl_manager: object) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(split, {"split": split}) for split in self._splits]

    def _generate_tables(self, split: str) -> Iterator[tuple[int, pa.Table]]:
        files = row_files(self._config, self._source, [split], seed=self._seed, workers=1)
        with pq.ParquetFile(files[split]) as file:
            for number, batch in enumerate(file.iter_batches()):
                yield number, pa.Table.from_batches([batch])
