"""Turn what the user gave as a source into the place that it names."""

import os
from dataclasses import dataclass
from pathlib import Path

from adversarial_nli.errors import SourceError
from adversarial_nli.sources.exported import Manifest, read_manifest

SOURCE_VARIABLE = "ADVERSARIAL_NLI_SOURCE"
SAMPLE_FOLDER = Path(__file__).with_name("sample")


@dataclass(frozen=True)
class Source:
    """`folder` is None for the official downloads. Only an export has a `manifest`."""

    name: str
    folder: Path | None
    manifest: Manifest | None = None


def locate(source: str | Path | None) -> Source:
    """Resolve `source`; None stands for the environment variable, or else the official files."""
    if source is None:
        source = os.environ.get(SOURCE_VARIABLE) or "official"
    if source == "official":
        return Source("official", None)
    if source == "sample":
        return Source("sample", SAMPLE_FOLDER)
    folder = Path(source).expanduser().resolve()
    if not source or not folder.is_dir():
        raise SourceError(f"source {str(source)!r} is not 'official', 'sample' or a folder")
    return Source(str(folder), folder, read_manifest(folder))
