"""The rows that a run trains and validates on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.evaluation.selection import (
    RowSet,
    check_config,
    config_and_tag,
    config_rows,
    has_rows,
    named_configs,
    names_config,
    sample_rows,
    user_rows,
)
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.sources.locate import locate
from adversarial_nli.training.options import TrainOptions
from adversarial_nli.userdata.in_memory import is_table
from adversarial_nli.userdata.rows import Data, as_sets

HOLD_OUT_ONE_IN = 20  # groups
FEWEST_HELD_OUT = 20  # rows; fewer would choose an epoch by chance


@dataclass(frozen=True)
class TrainingData:
    """`source` is None if no configuration is among the sets."""

    train: list[RowSet]
    validation: list[RowSet]
    distil: list[RowSet]
    source: str | None

    @property
    def has_fever(self) -> bool:
        return any(not s.file and config_and_tag(s.name)[0].original == "fever" for s in self.train)


def training_data(options: TrainOptions) -> TrainingData:
    """Read the sets. All that can be wrong with them is found before a configuration is built.

    Without `validate_on`, each configuration gives its validation split, and the user's own
    data gives some of its groups.
    """

    source, seed = options.source, options.seed

    def read(own: list[Data]) -> list[RowSet]:
        return [user_rows(data, "train", options) for data in own]

    def build(names: list[str], split: str) -> list[RowSet]:
        return [config_rows(name, split, options) for name in names]

    sample = partial(_sampled, seed=seed)
    configs, own = _configs_and_own(options.train_on, "train", source)
    if not configs and not own:
        raise UsageError("--train-on needs a configuration or a file")
    train, mix = read(own), options.mix or {}
    distilling, own = _configs_and_own(options.distil_on, "train", source)
    distil = read(own)
    names = [*configs, *distilling, *(rows.name for rows in train + distil)]
    if unknown := [name for name in mix if name not in names]:
        raise UsageError(f"--mix {unknown[0]}: the training sets are {', '.join(names)}")
    if options.validate_on is None:
        validating = [name for name in configs if has_rows(name, "validation", options)]
        train, validation = hold_out(train, seed)
    else:
        validating, validation = _validation_sets(options)
    data = TrainingData(
        sample(build(configs, "train") + train, options.train_limit, mix),
        sample(
            build(validating, "validation") + validation,
            options.validation_limit or options.train_limit,
            {},
        ),
        sample(build(distilling, "train") + distil, options.train_limit, mix),
        locate(source).name if configs or validating or distilling else None,
    )
    if not _count(data.train):
        raise InputError(f"there are no training rows in {', '.join(s.name for s in data.train)}")
    return data


def given_sets(given: Data | Sequence[Data] | None, options: TrainOptions) -> list[RowSet]:
    """The training rows of each configuration or set, within its limit, and none held out."""
    configs, own = _configs_and_own(given, "train", options.source)
    sets = [user_rows(data, "train", options) for data in own]
    sets = [*(config_rows(name, "train", options) for name in configs), *sets]
    return _sampled(sets, options.train_limit, options.mix or {}, options.seed)


def held_out_sets(options: TrainOptions) -> list[RowSet]:
    """The rows of `validate_on`, or else the validation splits of the scored configurations."""
    configs, own = _validation_sets(options)
    if options.validate_on is None:
        scored = named_configs(options.configs, default=False)
        configs += (name for name in scored if has_rows(name, "validation", options))
    return [*(config_rows(name, "validation", options) for name in configs), *own]


def _validation_sets(options: TrainOptions) -> tuple[list[str], list[RowSet]]:
    """What `validate_on` names: the configurations, checked but not built, and the other sets."""
    configs, own = _configs_and_own(options.validate_on, "validation", options.source)
    return configs, [user_rows(data, "validation", options) for data in own]


def _sampled(
    sets: list[RowSet], limit: int | None, mix: Mapping[str, int], seed: int
) -> list[RowSet]:
    return [
        replace(rows, dataset=sample_rows(rows.dataset, mix.get(rows.name, limit), seed))
        for rows in sets
    ]


def hold_out(sets: list[RowSet], seed: int) -> tuple[list[RowSet], list[RowSet]]:
    """Training and validation rows. A group's side depends on its id alone, in whichever set.

    So a generated row stays with its source, even when the two come in different files. A
    contrast set stays whole too, since its rows always share a group.
    """
    kept, held = [], []
    for rows in sets:
        sides: tuple[list[int], list[int]] = ([], [])
        for row, group in enumerate(rows.dataset["group_id"][:]):
            sides[int(stable_hash(seed, "hold out", group), 16) % HOLD_OUT_ONE_IN == 0].append(row)
        kept.append(replace(rows, dataset=rows.dataset.select(sides[0], keep_in_memory=True)))
        held.append(replace(rows, dataset=rows.dataset.select(sides[1], keep_in_memory=True)))
    if _count(held) < FEWEST_HELD_OUT or not _count(kept):
        return sets, []
    return kept, held


def _configs_and_own(
    given: Data | Sequence[Data] | None, split: str, source: str | Path | None
) -> tuple[list[str], list[Data]]:
    """The configurations, each once and known to have `split`, and everything else."""
    configs: list[str] = []
    own: list[Data] = []
    for data in as_sets(given):
        if isinstance(data, str) and (names_config(data) or _is_mistyped_config(data)):
            check_config(data, split, source)
            configs.append(data)
        elif is_table(data) or data not in [each for each in own if not is_table(each)]:
            own.append(data)
    return list(dict.fromkeys(configs)), own


def _is_mistyped_config(word: str) -> bool:
    return not set(word) & set("./\\") and not Path(word.partition(":")[0]).exists()


def _count(sets: list[RowSet]) -> int:
    return sum(len(rows.dataset) for rows in sets)
