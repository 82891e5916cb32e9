"""Download a file once, with a progress bar, retries, resumption and a checksum."""

import logging
import time
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import requests
from filelock import FileLock
from tqdm import tqdm

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.cache import cache_root
from adversarial_nli.runtime.disk import check_space, size_text
from adversarial_nli.runtime.files import sha256
from adversarial_nli.runtime.hashing import stable_hash

logger = logging.getLogger(__name__)

PAUSES = (1, 4, 15)  # seconds before each further try
_TIMEOUT = 30
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Remote:
    """A file on a web server, with its size in bytes and its checksum where they are known."""

    url: str
    size: int | None = None
    sha256: str | None = None

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def path(self) -> Path:
        """Where the whole, verified file is kept."""
        return cache_root() / "downloads" / stable_hash(self.url, self.sha256) / self.name

    @property
    def partial(self) -> Path:
        """Where it is kept until then."""
        return self.path.with_name(f"{self.name}.partial")

    def bytes_to_fetch(self) -> int:
        """0 if the size is not known."""
        if self.path.exists() or not self.size:
            return 0
        return max(self.size - (self.partial.stat().st_size if self.partial.exists() else 0), 0)


def fetch(*remotes: Remote, advice: str) -> list[Path]:
    """The cached copy of each file. Sizes are logged, and the disk checked, before any download.

    `advice` ends the message of a failure: it says how to supply the file by hand.
    """
    missing = [remote for remote in dict.fromkeys(remotes) if not remote.path.exists()]
    if missing:
        # A warning, so that it also reaches a caller who has not set up logging.
        listing = ", ".join(map(_name_and_size, missing))
        logger.warning("Downloading %s to %s", listing, cache_root() / "downloads")
        check_space("the download", sum(remote.bytes_to_fetch() for remote in missing))
    for remote in missing:
        remote.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{remote.path}.lock"):
            if not remote.path.exists():
                _download(remote, advice)
    return [remote.path for remote in remotes]


def _name_and_size(remote: Remote) -> str:
    return f"{remote.name} ({size_text(remote.size)})" if remote.size else remote.name


def _download(remote: Remote, advice: str) -> None:
    partial = remote.partial
    for pause in (*PAUSES, None):
        try:
            _resume(remote, partial)
            break
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
            may_pass = status is None or status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500
            if pause is None or not may_pass:
                cause = f"HTTP {status}" if status else type(error).__name__
                raise SourceError(f"could not download {remote.url} ({cause}); {advice}") from error
            time.sleep(pause)
    if remote.sha256 and sha256(partial) != remote.sha256:
        partial.unlink()
        raise SourceError(f"{remote.url} arrived with the wrong checksum; try again, or {advice}")
    partial.replace(remote.path)


def _resume(remote: Remote, partial: Path) -> None:
    """Append the rest of the file to `partial`, or start over if the server sends all of it."""
    held = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
    with requests.get(remote.url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
        if held and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # every byte is here already
        response.raise_for_status()
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            held = 0
        with (
            partial.open("ab" if held else "wb") as stream,
            tqdm(
                desc=remote.name,
                total=remote.size,
                initial=held,
                unit="B",
                unit_scale=True,
                disable=None,
            ) as bar,
        ):
            for chunk in response.iter_content(_CHUNK):
                bar.update(stream.write(chunk))
