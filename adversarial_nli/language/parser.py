"""Dependency parses of a shard of sentences."""

from collections.abc import Iterable

from spacy.tokens import Doc

from adversarial_nli.language.pipeline import load_pipeline, pipeline_name


class Parser:
    def __init__(self, pipeline: str | None = None) -> None:
        self._nlp = load_pipeline(pipeline_name(pipeline))

    def parse(self, texts: Iterable[str]) -> dict[str, Doc]:
        """The parse of each distinct text."""
        distinct = sorted(set(texts))
        return dict(zip(distinct, self._nlp.pipe(distinct), strict=True))
