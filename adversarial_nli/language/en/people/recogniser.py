"""Ask a BERT entity recogniser whether a name is a person's, once for each distinct name."""

from __future__ import annotations

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from adversarial_nli.errors import SourceError
from adversarial_nli.runtime.code_digest import code_digest
from adversarial_nli.runtime.quiet import quiet_loading
from adversarial_nli.runtime.workers import batches

logger = logging.getLogger(__name__)

MODEL = "dslim/bert-base-NER"
REVISION = "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
SIZE = 430_000_000  # bytes
# Every name is read in the same sentence, one that suits a person, a place or a work equally,
# so that a verdict never depends on which row happened to come first.
_FRAME = "{} is well known."
_BATCH_SIZE = 96


class Recogniser:
    """Verdicts on names, kept in memory and, with a `cache` folder, on disk."""

    def __init__(self, cache: Path | None = None) -> None:
        self._scores: dict[str, float] = {}
        self._file = cache and cache / "people" / f"{code_digest(__name__)}.sqlite"

    def people_among(self, names: Iterable[str], threshold: float) -> set[str]:
        """Those of `names` in which the model takes every word for part of a person's name."""
        distinct = set(names)
        if unseen := sorted(distinct - self._scores.keys()):
            self._look_up(unseen)
        return {name for name in distinct if self._scores[name] >= threshold}

    def _look_up(self, names: list[str]) -> None:
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._file or ":memory:", timeout=600)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS scores (name TEXT PRIMARY KEY, score REAL)")
            for name in names:
                self._scores.update(store.execute("SELECT * FROM scores WHERE name = ?", (name,)))
            if new := [name for name in names if name not in self._scores]:
                for scores in _score(new):
                    self._scores.update(scores)
                    with store:
                        store.executemany("INSERT OR IGNORE INTO scores VALUES (?, ?)", scores)


def _score(names: list[str]) -> Iterator[list[tuple[str, float]]]:
    """Batches of names, each with the probability of "person" for its least likely word."""
    import torch

    tokenizer, network = _load()
    person = [index for index, tag in network.config.id2label.items() if tag.endswith("PER")]
    for batch in batches(sorted(names, key=len), _BATCH_SIZE):
        framed = [_FRAME.format(name) for name in batch]
        inputs = tokenizer(
            framed, truncation=True, max_length=128, padding=True, return_tensors="pt"
        )
        words = [list(_telling_pieces(*each)) for each in zip(batch, inputs.encodings, strict=True)]
        with torch.no_grad():
            chances = network(**inputs).logits.softmax(-1)[..., person].sum(-1)
        yield [
            (name, min((0.0 if piece is None else row[piece] for piece in pieces), default=0.0))
            for name, pieces, row in zip(batch, words, chances.tolist(), strict=True)
        ]


def _telling_pieces(name: str, encoding: Any) -> Iterator[int | None]:
    # The model was trained on each word's first piece, and is unsure of initials and numerals.
    offset = 0
    for word in name.split(" "):
        if word[0].isupper() and not word.endswith(".") and (not offset or word.strip("IVX")):
            yield encoding.char_to_token(offset)
        offset += len(word) + 1


def is_downloaded() -> bool:
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(MODEL, "model.safetensors", revision=REVISION), str)


@cache
def _load() -> tuple[Any, Any]:
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    logger.info(
        "Loading the name recogniser %s (%d MB, downloaded on first use)", MODEL, SIZE / 1e6
    )
    try:
        tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
        with quiet_loading():
            network = AutoModelForTokenClassification.from_pretrained(MODEL, revision=REVISION)
    except OSError as error:
        raise SourceError(
            f"could not load the name recogniser {MODEL}: it is not in the Hugging Face cache "
            "and huggingface.co did not supply it"
        ) from error
    return tokenizer, network.eval()
