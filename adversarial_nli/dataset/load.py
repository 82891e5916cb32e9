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
    """Load a configuration, as `datasets.load_dataset("adversarial_nli", name)` does.

    The first call builds the rows, and later calls read the cache.

    Args:
        name: The configuration, such as "passive" or "role_swap".
        split: The splits to build, which may be sliced and joined, as in "test[:100]".
        source: "official", "sample" or a folder. The default is `ADVERSARIAL_NLI_SOURCE`, or else
            "official".
        seed: The seed of every random choice.
        workers: The number of processes that build the rows.

    Returns:
        The `Dataset` of `split`, or without one a `DatasetDict` of every split.

    Example:
        >>> rows = load("passive", split="test", source="sample")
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
