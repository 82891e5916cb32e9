"""Build the splits of a configuration, each once and each apart from the others."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from adversarial_nli.dataset import store
from adversarial_nli.dataset.derive import derive
from adversarial_nli.dataset.fingerprint import fingerprint
from adversarial_nli.dataset.needs import announce
from adversarial_nli.dataset.store import SplitSummary
from adversarial_nli.dataset.table import TABLE, Config, config_named
from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.runtime.cache import cache_root, cached_folder, cached_sha256
from adversarial_nli.schema import DEFAULT_SEED, PROSE_CONFIG, Pair, features
from adversarial_nli.sources.fever.pairs import fever_pairs
from adversarial_nli.sources.locate import Source
from adversarial_nli.sources.snli import read_snli
from adversarial_nli.sources.upstream import download

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildSummary:
    """The rows and skips of each split of one configuration."""

    name: str
    source: str
    splits: dict[str, SplitSummary]
    _folders: dict[str, Path]

    def skipped(self) -> Iterator[dict[str, Any]]:
        """Every pair or claim that gave no row, with its text and reason. An export keeps none."""
        for split, folder in self._folders.items():
            for row in store.read_skipped(folder):
                yield {"config": self.name, "split": split, **row}


def build(
    name: str,
    *,
    splits: Sequence[str] | None = None,
    source: str | Path | None = None,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
) -> BuildSummary:
    """Build the `splits` named, or all that the source gives, unless cached, and count them."""
    config = config_named(name)
    found = config.source(source)
    files = row_files(
        config, found, config.chosen_splits(found, splits), seed=seed, workers=workers
    )
    if found.manifest or name == PROSE_CONFIG:
        counts = {
            s: store.summarise(list(store.read_pairs(path, config.labels)))
            for s, path in files.items()
        }
        return BuildSummary(name, found.name, counts, {})
    folders = {split: path.parent for split, path in files.items()}
    counts = {split: store.read_summary(folder) for split, folder in folders.items()}
    return BuildSummary(name, found.name, counts, folders)


def row_files(
    config: Config, source: Source, splits: Sequence[str], *, seed: int, workers: int | None
) -> dict[str, Path]:
    """The Parquet file of each split's rows, built now if need be."""
    if workers is not None and workers < 1:
        raise UsageError(f"workers must be at least 1, not {workers}")
    if finished := {split: path for split in splits if (path := config.finished(source, split))}:
        return {split: _exported(path, config) for split, path in finished.items()}
    first = TABLE[config.original] if config.needs_original else config
    unbuilt = [s for s in splits if not _folder(first, source, s, seed).exists()]
    upstreams = [upstream for split in unbuilt for upstream in config.upstreams(source, split)]
    if not all(_folder(config, source, split, seed).exists() for split in splits):
        announce(config, source, upstreams)
    download(*upstreams)
    return {split: _built(config, source, split, seed, workers) / store.ROWS for split in splits}


def _folder(config: Config, source: Source, split: str, seed: int) -> Path:
    key = fingerprint(config, source, split, seed)
    return cache_root() / "splits" / config.name / f"{split}-{key}"


def _built(config: Config, source: Source, split: str, seed: int, workers: int | None) -> Path:
    def rows_of(other: Config, split: str) -> list[Pair]:
        folder = _built(other, source, split, seed, workers)
        return list(store.read_pairs(folder / store.ROWS, other.labels))

    def fill(folder: Path) -> None:
        logger.info("Building %s (%s) from %s", config.name, split, source.name)
        if config.is_derived:
            pairs = rows_of(TABLE[config.original], split) if config.needs_original else []
            held_out = [
                row.premise
                for other in config.held_out_from(source, split)
                for each in (config, TABLE[config.original])[: 1 + config.needs_original]
                for row in rows_of(each, other)
            ]
            rows = derive(config, source, split, pairs, held_out, seed=seed, workers=workers)
            store.write_split(folder, rows, labels=config.labels)
        elif config.name == "fever":
            store.write_split(folder, *fever_pairs(source, split, workers))
        else:
            store.write_split(folder, read_snli(source.folder, split))

    return cached_folder(_folder(config, source, split, seed), fill)


def _exported(path: Path, config: Config) -> Path:
    """An export's file or, if that is of format 1, a copy with the `set_id` that it lacks."""
    try:
        found = pq.read_schema(path)
    except (pa.ArrowInvalid, OSError) as error:
        raise SourceError(f"{path} is damaged ({error})") from error
    schema = features(config.labels).arrow_schema
    if found.equals(schema):
        return path
    if not found.equals(schema.remove(schema.get_field_index("set_id"))):
        raise SourceError(f"{path} does not have the columns that `export` writes")

    def fill(folder: Path) -> None:
        rows = pq.read_table(path)
        table = pa.table([*rows.columns, pa.nulls(len(rows), pa.string())], schema=schema)
        pq.write_table(table, folder / store.ROWS)

    return (
        cached_folder(cache_root() / "splits" / "upgraded" / cached_sha256(path), fill) / store.ROWS
    )
