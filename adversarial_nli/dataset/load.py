"""Load a configuration through the builder alone, with no private call into `datasets`."""

import re
from pathlib import Path

from datasets import Dataset, DatasetDict

from adversarial_nli.dataset.builder import AdversarialNLI
from adversarial_nli.schema import DEFAULT_SEED


def load(
    name: str,
    *,
    split: str | list[str] | None = None,
    source: str | Path | None = None,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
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


def _named_in(split: str | list[str] | None) -> list[str] | None:
    """The splits that an expression such as "train[:10%]+test" draws on; None for all."""
    if split is None:
        return None
    expression = "+".join(map(str, split)) if isinstance(split, list) else str(split)
    names = {re.sub(r"\[.*", "", term).strip() for term in expression.split("+")}
    return None if "all" in names else sorted(names)
