"""A folder that `export` wrote: a manifest, and one Parquet file a configuration and split."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from adversarial_nli.errors import SourceError, check_format

MANIFEST = "adversarial_nli.json"
FORMAT_VERSION = 2  # 1 lacks the column `set_id` and the contrast sets


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """How the exported rows were made."""

    format_version: int = FORMAT_VERSION
    dataset_version: str
    source: str
    seed: int

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> Manifest | None:
    """The folder's manifest, or None if it is not an export."""
    path = folder / MANIFEST
    if not path.exists():
        return None
    try:
        found = json.loads(path.read_bytes())
        check_format(path, found["format_version"], FORMAT_VERSION, SourceError)
        return Manifest(
            dataset_version=found["dataset_version"], source=found["source"], seed=found["seed"]
        )
    except (ValueError, LookupError, TypeError) as error:
        raise SourceError(f"{path} is damaged ({type(error).__name__}: {error})") from error


def split_path(folder: Path, config: str, split: str) -> Path:
    """Where an export keeps the rows of one split."""
    return folder / config / f"{split}.parquet"
