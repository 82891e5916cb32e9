"""Dependency parses of a shard of sentences, kept on disk so that no transform repeats them."""

from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc, DocBin

from adversarial_nli.hashing import stable_hash
from adversarial_nli.language.pipeline import load_pipeline, pipeline_name
from adversarial_nli.storage import staged

_ATTRIBUTES = ("ORTH", "TAG", "POS", "LEMMA", "HEAD", "DEP")


class Parser:
    """Parses sentences with spaCy. With a `cache` folder, each call's result is stored whole."""

    def __init__(self, pipeline: str | None = None, *, cache: Path | None = None) -> None:
        self._nlp = load_pipeline(pipeline_name(pipeline))
        self._cache = cache

    def parse(self, texts: Iterable[str]) -> dict[str, Doc]:
        """The parse of each distinct text."""
        distinct = sorted(set(texts))
        if self._cache is None or not distinct:
            return dict(zip(distinct, self._nlp.pipe(distinct), strict=True))
        key = stable_hash(self._nlp.meta, distinct)
        path = self._cache / "parses" / f"{key}.spacy"
        if path.exists():
            docs = list(DocBin().from_disk(path).get_docs(self._nlp.vocab))
        else:
            docs = list(self._nlp.pipe(distinct))
            with staged(path) as draft:
                DocBin(attrs=_ATTRIBUTES, docs=docs).to_disk(draft)
        return dict(zip(distinct, docs, strict=True))
