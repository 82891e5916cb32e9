"""SNLI (Bowman et al. 2015): every labelled pair of a split."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import THREE_WAY, Label, Pair, Skipped
from adversarial_nli.sources.jsonl import text_field
from adversarial_nli.sources.upstream import Upstream

_FILE_SPLITS = {"train": "train", "validation": "dev", "test": "test"}
# SNLI writes "-" where its annotators reached no majority.
_LABELS: dict[str, Label | None] = {label.value: label for label in THREE_WAY} | {"-": None}


def snli_file(folder: Path | None, split: str) -> Upstream:
    return Upstream(folder, f"snli_1.0_{_FILE_SPLITS[split]}.jsonl", "snli_1.0.zip")


def read_snli(folder: Path | None, split: str) -> Iterator[Pair | Skipped]:
    """Each record in order. Its id is its number, since some pairs occur more than once."""
    records = snli_file(folder, split).files()[0].read(_parse, "an SNLI pair")
    for number, (premise, hypothesis, label) in enumerate(records, 1):
        id_ = f"snli-{split}-{number}"
        if label is None:
            yield Skipped(id_, premise, hypothesis, None, "no_gold_label")
        elif not (premise.strip() and hypothesis.strip()):
            yield Skipped(id_, premise, hypothesis, label, "empty_text")
        else:
            yield Pair(
                id=id_,
                source_id=id_,
                group_id=f"snli-{stable_hash(premise)}",
                premise=premise,
                hypothesis=hypothesis,
                label=label,
            )


def _parse(record: Any) -> tuple[str, str, Label | None]:
    label = _LABELS[record["gold_label"]]
    return text_field(record, "sentence1"), text_field(record, "sentence2"), label
