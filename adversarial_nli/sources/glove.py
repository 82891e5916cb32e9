"""GloVe vectors (Pennington et al. 2014), or any others in their text format."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Container, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError
from numpy.typing import NDArray
from tqdm.auto import tqdm

from adversarial_nli.errors import InputError, SourceError

REPOSITORY = "stanfordnlp/glove"
RELEASES = {"6B": "glove.6B.zip", "840B": "glove.840B.300d.zip"}

_COUNTS_HEADER = re.compile(r"\d+ \d+")  # word2vec and fastText open with rows and dimension


def download_glove(release: str) -> Path:
    """The official archive, from the cache if it is there."""
    name = RELEASES[release]
    try:
        return Path(hf_hub_download(REPOSITORY, name))
    except (HfHubHTTPError, EntryNotFoundError) as error:
        raise SourceError(
            f"could not download {name} from {REPOSITORY} on the Hub: "
            "name a file of word vectors with --vectors"
        ) from error


def read_glove(
    path: Path, wanted: Container[str], *, first: int = 0
) -> dict[str, NDArray[np.float32]]:
    """The vectors of the `first` lines and of the `wanted` words, in the file's order.

    The file is text, gzip or zip. Of a word that occurs twice, the first vector counts.
    """
    vectors: dict[str, NDArray[np.float32]] = {}
    width = 0
    for number, line in enumerate(_lines(path), start=1):
        if not line or (number == 1 and _COUNTS_HEADER.fullmatch(line)):
            continue
        if width and number > first and line.partition(" ")[0] not in wanted:
            continue
        width = width or line.count(" ")
        # A few words hold spaces, so the vector is counted from the right.
        word, *fields = line.rsplit(" ", width)
        vector = _numbers(fields)
        if vector is None or not 0 < len(vector) == width:
            raise InputError(
                f"{path}, line {number}: expected a word and {width or 'its'} numbers "
                f"with spaces between, not {line[:40]!r}"
            )
        if number <= first or word in wanted:
            vectors.setdefault(word, vector)
    return vectors


def _numbers(fields: list[str]) -> NDArray[np.float32] | None:
    try:
        vector = np.array(fields, dtype=np.float32)
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None


def _lines(path: Path) -> Iterator[str]:
    try:
        with ExitStack() as stack:
            # Only a line feed ends a line: other line separators occur inside words.
            text = io.TextIOWrapper(_open(path, stack), "utf-8-sig", "replace", newline="\n")
            for line in tqdm(text, desc=path.name, unit="word", leave=False, disable=None):
                yield line.rstrip(" \r\n")
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(f"{path} is damaged or cut off: {error}") from error


def _open(path: Path, stack: ExitStack) -> IO[bytes] | Any:
    if path.suffix.lower() == ".gz":
        return stack.enter_context(gzip.open(path))
    if path.suffix.lower() != ".zip":
        return stack.enter_context(path.open("rb"))
    archive = stack.enter_context(zipfile.ZipFile(path))
    names = [name for name in archive.namelist() if not re.search("^__MACOSX/|/$", name)]
    # glove.6B.zip holds four dimensions, and the paper's systems use 300.
    chosen = names if len(names) == 1 else [name for name in names if ".300d." in name]
    if len(chosen) != 1:
        raise InputError(f"{path} holds {', '.join(names) or 'no file'}: unpack the one to use")
    return stack.enter_context(archive.open(chosen[0]))
