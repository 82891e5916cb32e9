"""The one table of configurations: what each is made from, and which splits a source gives it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from adversarial_nli.errors import SourceError, UsageError
from adversarial_nli.schema import PROSE_CONFIG, SPLITS, THREE_WAY, TWO_WAY, Label
from adversarial_nli.sources.exported import split_path
from adversarial_nli.sources.fever.claims import claims_file, held_out_files
from adversarial_nli.sources.fever.wiki import wiki_files
from adversarial_nli.sources.locate import Source, locate
from adversarial_nli.sources.prose.files import rows_file
from adversarial_nli.sources.snli import snli_file
from adversarial_nli.sources.upstream import Upstream
from adversarial_nli.transforms.registry import ALL_CONFIGS, SET_CONFIGS, TRANSFORMS

logger = logging.getLogger(__name__)

# Raise it whenever the same source and seed would give other rows.
DATASET_VERSION = "1.5.0"


@dataclass(frozen=True)
class Config:
    """A configuration. Unless it is its own `original`, the transform of its name makes it.

    The registry's `Derivation` gives the other fields, and says what they mean.
    """

    name: str
    original: str
    from_gold: bool = False
    siblings: tuple[str, ...] = ()
    needs_original: bool = True

    @property
    def is_derived(self) -> bool:
        return self.name != self.original

    @property
    def uses_index(self) -> bool:
        """Whether Wikipedia must be indexed to build it."""
        return self.original == "fever" and self.needs_original

    @property
    def transforms(self) -> tuple[str, ...]:
        return (self.name, *self.siblings)

    @property
    def labels(self) -> tuple[Label, ...]:
        return TWO_WAY if self.name in SET_CONFIGS else THREE_WAY

    def source(self, given: str | Path | None) -> Source:
        """Where its rows come from. Those of `prose` are in the package, whatever is `given`."""
        return Source("the package", None) if self.name == PROSE_CONFIG else locate(given)

    def finished(self, source: Source, split: str) -> Path | None:
        """The file of a split that needs no building: in the package, or in an export."""
        if self.name == PROSE_CONFIG:
            return rows_file(split)
        return (
            split_path(source.folder, self.name, split)
            if source.manifest and source.folder
            else None
        )

    def upstreams(self, source: Source, split: str) -> list[Upstream]:
        """The files that one split is made from."""
        if self.original == "snli":
            return [snli_file(source.folder, split)]
        held_out = held_out_files(source.folder, split).values()
        return [claims_file(source.folder, split), wiki_files(source.folder), *held_out]

    def splits(self, source: Source, *, warn: bool = False) -> tuple[str, ...]:
        """The splits whose files the source has. Having none is an error."""
        lacking = {split: file for split in SPLITS if (file := self._absent(source, split))}
        if len(lacking) == len(SPLITS):
            raise SourceError(f"{self.name} needs {lacking['test']}, which {source.name} lacks")
        if warn:
            for split, file in lacking.items():
                logger.warning(
                    "%s has no %s split: %s lacks %s", self.name, split, source.name, file
                )
        return tuple(split for split in SPLITS if split not in lacking)

    def held_out_from(self, source: Source, split: str) -> list[str]:
        """The splits whose premises must not occur in this one."""
        apart = split == "train" and self.name in SET_CONFIGS
        return [other for other in self.splits(source) if apart and other != split]

    def chosen_splits(self, source: Source, names: Sequence[str] | None) -> tuple[str, ...]:
        """The splits named, or with no names all that there are, warning of any left out."""
        available = self.splits(source, warn=not names)
        if absent := [name for name in names or () if name not in available]:
            raise UsageError(
                f"{self.name} has no split {absent[0]!r} in source {source.name}; "
                f"choose from {', '.join(available)}"
            )
        return tuple(names or available)

    def _absent(self, source: Source, split: str) -> str | None:
        if path := self.finished(source, split):
            return None if path.exists() else f"{self.name}/{path.name}"
        return next((str(u) for u in self.upstreams(source, split) if not u.exists()), None)


def _config(name: str) -> Config:
    made = TRANSFORMS[name].config if name in TRANSFORMS else None
    if made is None:
        return Config(name, name)
    return Config(name, made.original, made.from_gold, made.siblings, made.needs_original)


TABLE = {name: _config(name) for name in ALL_CONFIGS}


def available_configs(source: Source, names: Sequence[str] = tuple(TABLE)) -> list[Config]:
    """Those of the configurations that the source gives a split, warning of the others."""
    configs = []
    for config in map(config_named, names):
        try:
            config.splits(source)
            configs.append(config)
        except SourceError as error:
            logger.warning("Leaving out a configuration: %s", error)
    if len(configs) < len(names) and all(config.name == PROSE_CONFIG for config in configs):
        raise SourceError(f"{source.name} holds neither SNLI's files, nor FEVER's, nor an export")
    return configs


def other_rows(option: str, value: object) -> UsageError:
    """The error for one who asks `load_dataset` for a version or a revision."""
    return UsageError(
        f"{option}={value!r} cannot be loaded: this release builds dataset version "
        f"{DATASET_VERSION} alone. For other rows, install their release, or load its export"
    )


def config_named(name: str | None) -> Config:
    if name not in TABLE:
        raise UsageError(f"unknown configuration {name!r}; choose from {', '.join(TABLE)}")
    return TABLE[name]
