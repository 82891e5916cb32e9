"""Write every configuration to a folder that `datasets` and the Hub read without this package."""

import filecmp
import logging
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from adversarial_nli.dataset.build import row_files
from adversarial_nli.dataset.export.card import CARD, card_text
from adversarial_nli.dataset.export.metric import METRIC_FILES, write_metric
from adversarial_nli.dataset.export.tasks import TASK_FILES, write_tasks
from adversarial_nli.dataset.rows_digest import COLUMNS, rows_digest
from adversarial_nli.dataset.table import DATASET_VERSION, TABLE, available_configs
from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.schema import DEFAULT_SEED, SPLITS
from adversarial_nli.sources.exported import MANIFEST, Manifest, read_manifest, split_path
from adversarial_nli.sources.locate import Source, locate
from adversarial_nli.transforms.registry import ALL_CONFIGS

logger = logging.getLogger(__name__)

_SPLIT_FILES = [split_path(Path(), c, s).as_posix() for c in ALL_CONFIGS for s in SPLITS]
# All that an export can hold. The card and the manifest make a folder loadable, so they come last.
FILES = (*_SPLIT_FILES, *TASK_FILES, *METRIC_FILES, CARD, MANIFEST)


@dataclass(frozen=True, kw_only=True)
class _Digested(Manifest):
    """`rows_digest` is by configuration and split. It is for people: a run hashes the rows anew."""

    rows_digest: dict[str, dict[str, str]]


def export(
    folder: Path,
    *,
    source: str | Path | None = None,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    overwrite: bool = False,
) -> dict[str, dict[str, int]]:
    """Write the export, and return the rows in each split of each configuration.

    Other files in the folder are left alone. Repeating an export needs no `overwrite`.
    """
    found = locate(source)
    manifest = found.manifest or Manifest(
        dataset_version=DATASET_VERSION, source=_public_name(found), seed=seed
    )
    _check_folder(folder, found, manifest, overwrite)
    files = _build(found, seed, workers)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
        draft = Path(scratch)
        for name, splits in files.items():
            (draft / name).mkdir()
            for split, path in splits.items():
                shutil.copyfile(path, split_path(draft, name, split))
        write_tasks(draft, files)
        write_metric(draft)
        digests = {
            name: {split: _digest(name, path) for split, path in splits.items()}
            for name, splits in files.items()
        }
        (draft / CARD).write_text(card_text(files, manifest, digests), encoding="utf-8")
        _Digested(**vars(manifest), rows_digest=digests).write(draft)
        _move(draft, folder, overwrite)
    return {name: {s: _rows(path) for s, path in splits.items()} for name, splits in files.items()}


def _public_name(source: Source) -> str:
    """An export gets published, so it names a source folder without the user's path to it."""
    return f"folder {Path(source.name).name}" if Path(source.name).is_absolute() else source.name


def _check_folder(folder: Path, source: Source, manifest: Manifest, overwrite: bool) -> None:
    """Refuse what can be refused before a build that may take hours."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} exists and is not a folder")
    if folder.resolve() == source.folder and not source.manifest:
        raise UsageError(f"{folder} is the source folder; export to another")
    if overwrite or not (folder / CARD).exists():
        return
    earlier = read_manifest(folder)
    # A kill just before the manifest leaves rows and a card, which `_move` compares with the new.
    unfinished = earlier is None and any((folder / name).exists() for name in _SPLIT_FILES)
    if earlier != manifest and not unfinished:
        raise UsageError(f"{folder} holds another export or {CARD}; pass --overwrite to replace it")


def _build(source: Source, seed: int, workers: int | None) -> dict[str, dict[str, Path]]:
    files: dict[str, dict[str, Path]] = {}
    for config in available_configs(source):
        name, splits = config.name, config.splits(source, warn=True)
        for split, path in row_files(config, source, splits, seed=seed, workers=workers).items():
            if _rows(path):
                files.setdefault(name, {})[split] = path
            else:  # datasets refuses to load a configuration that lists an empty split
                logger.warning("Leaving out %s (%s): it has no rows", name, split)
    if not files:
        raise SourceError(f"{source.name} gives no rows to export")
    return files


def _move(draft: Path, folder: Path, overwrite: bool) -> None:
    changed = [
        name for name in FILES if (folder / name).exists() and not _same(name, draft, folder)
    ]
    if changed and not overwrite:
        raise UsageError(f"{folder / changed[0]} would change; pass --overwrite to replace it")
    for name in (MANIFEST, CARD, *changed):
        (folder / name).unlink(missing_ok=True)
    for name in FILES:
        if (draft / name).exists():
            (folder / name).parent.mkdir(exist_ok=True)
            (draft / name).replace(folder / name)


def _same(name: str, draft: Path, folder: Path) -> bool:
    return (draft / name).exists() and filecmp.cmp(draft / name, folder / name, shallow=False)


def _digest(name: str, path: Path) -> str:
    batches = pq.ParquetFile(path).iter_batches(columns=COLUMNS)
    return rows_digest((batch.to_pydict() for batch in batches), TABLE[name].labels)


def _rows(path: Path) -> int:
    return pq.read_metadata(path).num_rows
