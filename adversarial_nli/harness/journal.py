"""The answers of an unfinished run, kept on disk so that the same command goes on from there."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Answer(NamedTuple):
    """What a model said of one pair. `choice` is the index of its largest logit."""

    choice: int
    probabilities: list[float]
    cut: bool


@dataclass(frozen=True)
class Journal:
    """Answers by the hash of their pair. `key` stands for all else that could change them."""

    path: Path
    key: str

    def read(self) -> Iterator[dict[str, Answer]]:
        """The answers of each earlier call of `add`."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            for line in file:
                with suppress(ValueError):  # a line that a kill or a full disk cut short
                    key, saved = json.loads(line)
                    if key == self.key:
                        yield {pair: Answer(*answer) for pair, answer in saved.items()}

    def add(self, answers: dict[str, Answer]) -> None:
        with self.path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps([self.key, answers]))
