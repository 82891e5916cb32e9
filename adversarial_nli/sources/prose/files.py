"""Where the corpus and the rows lie.

`corpus/SPLIT/GENRE.jsonl` has a line for each passage, with its `text` and the `claims` that it
supports. `builders/prose.py` makes `rows/SPLIT.parquet` of them.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent


class ProsePassage(NamedTuple):
    id: str
    genre: str
    text: str
    claims: list[str]


def read_corpus(split: str) -> Iterator[ProsePassage]:
    for file in sorted((_FOLDER / "corpus" / split).glob("*.jsonl")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            yield ProsePassage(f"{split}-{file.stem}-{number}", file.stem, **json.loads(line))


def rows_file(split: str) -> Path:
    return _FOLDER / "rows" / f"{split}.parquet"
