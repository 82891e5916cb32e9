"""The official SNLI and FEVER files: where they are published, and how a folder holds them."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.cache import cached_sha256
from adversarial_nli.sources.download import Remote, fetch
from adversarial_nli.sources.jsonl import JsonlFile

_FEVER = "https://fever.ai/download/fever"
OFFICIAL = {
    remote.name: remote
    for remote in (
        Remote(
            "https://nlp.stanford.edu/projects/snli/snli_1.0.zip",
            94_550_081,
            "afb3d70a5af5d8de0d9d81e2637e0fb8c22d1235c2749d83125ca43dab0dbd3e",
        ),
        Remote(
            f"{_FEVER}/train.jsonl",
            33_024_303,
            "eba7e8f87076753f8494718b9a857827af7bf73e76c9e4b75420207d26e588b6",
        ),
        Remote(
            f"{_FEVER}/paper_dev.jsonl",
            2_168_767,
            "41158707810008747946bf23471e82df53e77a513524b9e3ec1c2e674ef5ef8c",
        ),
        Remote(
            f"{_FEVER}/paper_test.jsonl",
            2_181_168,
            "fb7b0280a0adc2302bbb29bfb7af37274fa585de3171bcf908f180642d11d88e",
        ),
        Remote(
            f"{_FEVER}/wiki-pages.zip",
            1_713_485_474,
            "4b06d95da6adf7fe02d2796176c670dacccb21348da89cba4c50676ab99665f2",
        ),
    )
}
_ADVICE = "put the file in a folder and name that with --source, source= or ADVERSARIAL_NLI_SOURCE"


@dataclass(frozen=True)
class Upstream:
    """The JSONL files whose names match `pattern`, published in the zip `archive` or as they are.

    They are read from `folder`, or from the official download if that is None.
    """

    folder: Path | None
    pattern: str
    archive: str | None = None

    def __str__(self) -> str:
        return f"{self.pattern} (loose or in {self.archive})" if self.archive else self.pattern

    @property
    def remote(self) -> Remote:
        return OFFICIAL[self.archive or self.pattern]

    def exists(self) -> bool:
        """Whether there is anything to read. Downloads nothing."""
        return self.folder is None or bool(self.files())

    def checksums(self) -> list[str | None]:
        """What identifies the content. Downloads nothing."""
        if self.folder is None:
            return [self.remote.sha256]
        return [cached_sha256(path) for path in dict.fromkeys(f.path for f in self.files())]

    def files(self) -> list[JsonlFile]:
        """The files in order of name. The zip comes first, as unpacking may have been cut short."""
        download(self)
        folder = self.folder or self.remote.path.parent
        places = [folder]
        if self.archive:
            if members := _members(folder / self.archive, self.pattern):
                return members
            stem = Path(self.archive).stem
            places += [folder / stem, folder / stem / stem]  # "Extract all" adds a level
        found = (sorted(place.glob(self.pattern)) for place in places)
        return [JsonlFile(path) for path in next(filter(None, found), [])]


def download(*upstreams: Upstream) -> None:
    """Fetch those that are official and not yet cached, saying all their sizes first."""
    fetch(*(upstream.remote for upstream in upstreams if upstream.folder is None), advice=_ADVICE)


def _members(archive: Path, pattern: str) -> list[JsonlFile]:
    if not archive.exists():
        return []
    try:
        with ZipFile(archive) as opened:
            names = sorted(opened.namelist())
    except BadZipFile as error:
        raise SourceError(f"{archive} is cut off or is not a zip file") from error
    # The official zips also hold `__MACOSX/**/._<name>`, which no pattern matches.
    return [JsonlFile(archive, name) for name in names if PurePosixPath(name).match(pattern)]
