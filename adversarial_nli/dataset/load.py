"""Load a configuration through the builder alone, with no private call into `datasets`."""

import re
from pathlib import Path

from datasets import Dataset, DatasetDict

from adversarial_nli.dataset.builder import AdversarialNLI
from adversarial_nli.dataset.table import config_named
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.sources.locate import locate


def load(
    name: str,
    *,
    split: str | list[str] | None = None,
    source: str | Path | None = None,
    seed: int = DEFAULT_SEED,
    workers: int = 1,
) -> Dataset | DatasetDict:
    """Return what `datasets.load_dataset("adversarial_nli", name, ...)` would.

    The first call builds the rows, in `workers` processes, and later calls read the cache. Only
    the splits that `split` names are built; it may slice and join them, as in "test[:100]".
    `source` is "official", "sample" or a folder; None means `ADVERSARIAL_NLI_SOURCE`, or else
    "official".
    """
    builder = AdversarialNLI(config_name=name, source=source, seed=seed, splits=_named_in(split))
    builder.download_and_prepare(num_proc=workers)
    return builder.as_dataset(split=split)


def available_splits(name: str, source: str | Path | None = None) -> tuple[str, ...]:
    """The splits that the source gives a configuration. Builds and downloads nothing."""
    return config_named(name).splits(locate(source))


def source_name(source: str | Path | None = None) -> str:
    """The source as results name it: "official", "sample" or a folder's full path."""
    return locate(source).name


def _named_in(split: str | list[str] | None) -> list[str] | None:
    """The splits that an expression such as "train[:10%]+test" draws on; None for all."""
    if split is None:
        return None
    expression = "+".join(map(str, split)) if isinstance(split, list) else str(split)
    names = {re.sub(r"\[.*", "", term).strip() for term in expression.split("+")}
    return None if "all" in names else sorted(names)
