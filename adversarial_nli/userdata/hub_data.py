"""A Hub dataset or a dataset folder, named as `PLACE`, `PLACE:SPLIT` or `PLACE:SUBSET:SPLIT`."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from adversarial_nli.errors import InputError

_WITH_PARTS = re.compile(r"(.{2,}?)(?::([\w.-]*))?:([\w.-]*)")  # one letter is a Windows drive


class DatasetName(NamedTuple):
    place: str
    subset: str | None = None
    split: str | None = None

    @classmethod
    def parse(cls, text: str) -> "DatasetName":
        parts = _WITH_PARTS.fullmatch(text)
        if not parts or Path(text).expanduser().exists():
            return cls(os.path.expanduser(text))  # noqa: PTH111 (a Hub id keeps its slash)
        return cls(os.path.expanduser(parts[1]), parts[2] or None, parts[3] or None)  # noqa: PTH111

    @property
    def name(self) -> str:
        """The name of its results, such as `anli-test_r1`."""
        return "-".join(filter(None, (Path(self.place).resolve().name, self.subset, self.split)))


def names_dataset(text: str) -> bool:
    """Whether it names a folder, or reads as owner/name and not as a slip in a file's name."""
    place = DatasetName.parse(text).place
    return Path(place).is_dir() or (
        re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", place) is not None
        and not re.search(r"\.[A-Za-z]+$", place)
        and not Path(place).parent.is_dir()
    )


def is_saved_dataset(folder: Path) -> bool:
    """Whether `save_to_disk` wrote it."""
    marks = (["state.json", "dataset_info.json"], ["dataset_dict.json"])
    return any(all((folder / name).is_file() for name in names) for names in marks)


def load(place: str, subset: str | None) -> Any:
    import datasets

    try:
        if is_saved_dataset(Path(place)):
            return datasets.load_from_disk(place)
        if not Path(place).is_dir():
            return datasets.load_dataset(place, subset)
        # datasets would keep a copy of the user's text in its cache. A mapped file needs no name.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return datasets.load_dataset(place, subset, cache_dir=scratch)
    except Exception as error:  # datasets, the Hub client and each file reader raise their own
        kind = "folder" if Path(place).is_dir() else "is no local file, and as a Hub dataset it"
        several = "config" in str(error).lower()
        hint = f"; choose with --subset, or write {place}:SUBSET:SPLIT" if several else ""
        cause = str(error.__cause__ or error).split("Example of usage")[0].strip()
        raise InputError(f"{place} {kind} could not be loaded: {cause}{hint}") from error


def one_split(splits: Any, split: str | None, title: str, written: str | None = None) -> Any:
    """The split of a `DatasetDict`. `written` is the name that a split could be added to."""
    if split is None and len(splits) == 1:
        [split] = splits
    if split not in splits:
        lacks = f"has no split {split!r}" if split else "has several splits"
        how = f"as in {written}:{next(iter(splits), '')}" if written else "with --split"
        raise InputError(f"{title} {lacks}; choose one of {', '.join(splits)} {how}")
    return splits[split]
