"""Dependency parses of a shard of sentences."""

from collections.abc import Iterable

from spacy.tokens import Doc

from adversarial_nli.language.pipeline import PROSE, load_pipeline, pipeline_name

_REMEMBERED = 2_000  # parses, which is more than one shard of documents holds


class Parser:
    def __init__(self, pipeline: str | None = None) -> None:
        self._nlp = load_pipeline(pipeline_name(pipeline))

    def parse(self, texts: Iterable[str]) -> dict[str, Doc]:
        """The parse of each distinct text."""
        distinct = sorted(set(texts))
        return dict(zip(distinct, self._nlp.pipe(distinct), strict=True))


class ProseParser:
    """Parses with entities, from the large pipeline. Transforms of one shard share them."""

    def __init__(self, pipeline: str | None = None) -> None:
        self._name = pipeline_name(pipeline, PROSE)
        self._recent: dict[str, Doc] = {}

    def parse(self, texts: Iterable[str]) -> dict[str, Doc]:
        """The parse of each distinct text. The pipeline is not even fetched for none."""
        distinct = set(texts)
        docs = {text: self._recent[text] for text in distinct if text in self._recent}
        # A user's own pipeline pads each text of a batch to its longest.
        if new := sorted(distinct - docs.keys(), key=lambda text: (len(text), text)):
            nlp = load_pipeline(self._name, entities=True)
            for text, doc in zip(new, nlp.pipe(new, batch_size=12), strict=True):
                doc.user_data.clear()  # the transformer's output, a hundred times the parse's size
                docs[text] = doc
        self._recent = dict(list((self._recent | docs).items())[-_REMEMBERED:])
        return docs
