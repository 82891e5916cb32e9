"""The parts of the lesson, and the rows that come with the package."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq

from adversarial_nli.schema import TWO_WAY, Label, Pair
from adversarial_nli.sources.prose.files import rows_file
from adversarial_nli.transforms.contrast_set import ContrastSet

Rows = Sequence[Pair]  # of one set, or a row that is in none: a unit of a part

_FOLDER = Path(__file__).parent
_CHOICE = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


class Part(NamedTuple):
    rows: int  # at most
    about: str


PARTS = {
    "prose": Part(5600, "contrast sets that rules made of model-written passages"),
    "written": Part(12800, "model-written contrast sets of eight kinds"),
    "documents": Part(2400, "contrast sets from the user's own documents"),
    "answers": Part(1200, "contrast sets from the user's own supported answers"),
    "genres": Part(3650, "model-written pairs from talk, fiction, reports and other genres"),
}


def prose_sets() -> Iterator[Rows]:
    """The train split of `prose`."""
    rows = (Pair.from_row(row, TWO_WAY) for row in pq.read_table(rows_file("train")).to_pylist())
    return (list(own) for _, own in groupby(rows, lambda row: row.set_id))


def written_sets() -> Iterator[Rows]:
    """Each line of `written/KIND.tsv` is a premise and a claim, with choices: `{left|right}`.

    The left choices give one premise and the claim that it supports, and the right ones the other.
    """
    for file in sorted((_FOLDER / "written").glob("*.tsv")):
        for number, (premise, claim) in enumerate(_lines(file), 1):
            first, second = _versions(premise)
            yield ContrastSet(
                kind=file.stem,
                source=_pair(f"written-{file.stem}-{number}", premise, claim),
                passages=((first,), (second,)),
                hypotheses=_versions(claim),
                edited=(),
                tag="written",
            ).rows()


def genres() -> Iterator[Rows]:
    """Invented pairs on which a model is to keep its own answers. Their labels go unused."""
    _, *lines = _lines(_FOLDER / "genres.tsv")
    for number, (premise, hypothesis) in enumerate(lines, 1):
        yield [_pair(f"genres:{number}", premise, hypothesis, Label.NEUTRAL)]


def everyday() -> Iterator[Pair]:
    """Labelled pairs with loosely worded claims. They choose a threshold, and are never taught."""
    for number, (premise, claim, label) in enumerate(_lines(_FOLDER / "everyday.tsv"), 1):
        yield _pair(f"everyday:{number}", premise, claim, Label(label))


def _lines(file: Path) -> list[list[str]]:
    return [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()]


def _versions(text: str) -> tuple[str, str]:
    left, right = (" ".join(_CHOICE.sub(side, text).split()) for side in (r"\1", r"\2"))
    return left, right


def _pair(name: str, premise: str, hypothesis: str, label: Label = Label.ENTAILMENT) -> Pair:
    return Pair(
        id=name, source_id=name, group_id=name, premise=premise, hypothesis=hypothesis, label=label
    )
