"""A user's rows once read: one at a time, or many as columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from adversarial_nli.schema import Pair, Skip


@dataclass(frozen=True, slots=True)
class UserRow:
    """One row: its pair or the reason it has none, and the columns that are not ours."""

    id: str
    premise: str
    hypothesis: str
    outcome: Pair | Skip
    others: dict[str, Any]


@dataclass
class RowBlock:
    """Consecutive rows. The usable ones are in `pairs`, a column for each field, and in `others`.

    The rest are `skipped`, by their place among all.
    """

    pairs: dict[str, list[Any]] = field(default_factory=lambda: {n: [] for n in Pair.__slots__})
    others: list[dict[str, Any]] = field(default_factory=list)
    skipped: dict[int, UserRow] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Sequence[UserRow]) -> RowBlock:
        usable = [row for row in rows if isinstance(row.outcome, Pair)]
        return cls(
            {name: [getattr(row.outcome, name) for row in usable] for name in Pair.__slots__},
            [row.others for row in usable],
            {place: row for place, row in enumerate(rows) if isinstance(row.outcome, Skip)},
        )

    def __len__(self) -> int:
        return len(self.others) + len(self.skipped)

    def __iter__(self) -> Iterator[UserRow]:
        usable = zip(self.others, *self.pairs.values(), strict=True)
        for place in range(len(self)):
            if place in self.skipped:
                yield self.skipped[place]
            else:
                others, *values = next(usable)
                pair = Pair(**dict(zip(self.pairs, values, strict=True)))
                yield UserRow(pair.id, pair.premise, pair.hypothesis, pair, others)

    def extend(self, more: RowBlock) -> None:
        start = len(self)
        self.skipped |= {start + place: row for place, row in more.skipped.items()}
        self.others += more.others
        for name, column in self.pairs.items():
            column += more.pairs[name]
