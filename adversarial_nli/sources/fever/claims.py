"""FEVER's claims (Thorne et al. 2018), with the sentences that their annotators cited."""

import unicodedata
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from adversarial_nli.errors import SourceError
from adversarial_nli.schema import Label
from adversarial_nli.sources.jsonl import text_field
from adversarial_nli.sources.upstream import Upstream

_FILES = {"train": "train.jsonl", "validation": "paper_dev.jsonl", "test": "paper_test.jsonl"}
_LABELS = {
    "SUPPORTS": Label.ENTAILMENT,
    "NOT ENOUGH INFO": Label.NEUTRAL,
    "REFUTES": Label.CONTRADICTION,
}


class Pointer(NamedTuple):
    """A sentence of Wikipedia: a page id in Unicode NFC, and a line number."""

    page: str
    line: int


@dataclass(frozen=True, slots=True)
class Claim:
    """Each group of `evidence` settles the claim together. An unverifiable claim cites None."""

    id: str
    text: str
    label: Label
    evidence: tuple[tuple[Pointer | None, ...], ...]

    @property
    def gold(self) -> list[Pointer]:
        """Every cited sentence, once."""
        return list(dict.fromkeys(p for group in self.evidence for p in group if p))

    def cites(self, pages: Container[str]) -> bool:
        return any(pointer.page in pages for pointer in self.gold)


def claims_file(folder: Path | None, split: str) -> Upstream:
    return Upstream(folder, _FILES[split])


def read_claims(folder: Path | None, split: str) -> list[Claim]:
    """The claims of a split, in order."""
    file = claims_file(folder, split).files()[0]
    claims = list(file.read(lambda record: _parse(record, split), "a labelled FEVER claim"))
    [(commonest, times)] = Counter(claim.id for claim in claims).most_common(1)
    if times > 1:
        raise SourceError(f"{file} holds claim {commonest} {times} times")
    return claims


def held_out_files(folder: Path | None, split: str) -> dict[str, Upstream]:
    """The other splits whose cited pages this one must keep off, with their files."""
    files = {other: claims_file(folder, other) for other in _FILES if split == "train" != other}
    return {other: file for other, file in files.items() if file.exists()}


def held_out_pages(folder: Path | None, split: str) -> set[str]:
    """For the train split, the pages that any validation or test claim cites."""
    claims = (c for other in held_out_files(folder, split) for c in read_claims(folder, other))
    return {pointer.page for claim in claims for pointer in claim.gold}


def _parse(record: Any, split: str) -> Claim:
    # Claims spell titles decomposed, and pages spell them composed.
    evidence = tuple(
        tuple(
            None if page is None else Pointer(unicodedata.normalize("NFC", page), int(line))
            for _, _, page, line in group
        )
        for group in record["evidence"]
    )
    text = text_field(record, "claim")
    return Claim(f"fever-{split}-{record['id']}", text, _LABELS[record["label"]], evidence)
