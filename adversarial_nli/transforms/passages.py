"""The passages that a pair offers to make contrast sets from."""

from adversarial_nli.language.en.people.names import split_title
from adversarial_nli.language.en.words import families
from adversarial_nli.language.passage import Passage
from adversarial_nli.language.segment import split_sentences
from adversarial_nli.schema import Label, Pair

_LONG_PAGE = 6  # sentences


def passages_of(pair: Pair, *, uses_claims: bool) -> list[Passage]:
    """A hypothesis that is a sentence of its premise stands in it, as a document's sentences do."""
    (title, sentences), claim = _split(pair.premise), pair.hypothesis
    if claim in sentences:
        return [Passage(sentences, sentences.index(claim), title)]
    is_long = len(sentences) > _LONG_PAGE
    if uses_claims:
        if pair.label is not Label.ENTAILMENT:
            return []
        # A long page seldom allows a complete edit. The claim is then its own premise.
        given = Passage(sentences, title=title, claim=claim)
        return [given, Passage((claim,))] if is_long else [given]
    sides = [_split(claim), (title, sentences)]
    alone = [(title, texts) for title, texts in sides if len(texts) == 1] or sides[:1]
    passages = [Passage(texts, len(texts) - 1, title) for title, texts in alone if texts]
    if is_long:
        passages.append(
            Passage((max(sentences, key=lambda s: len(families(claim) & families(s))),))
        )
    return passages


def _split(text: str) -> tuple[str, tuple[str, ...]]:
    title, start = split_title(text)
    return title, tuple(split_sentences(text[start:]))
