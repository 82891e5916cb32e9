"""The passages that a pair offers to make contrast sets from."""

from collections.abc import Sequence

from adversarial_nli.language.en.people.names import split_title
from adversarial_nli.language.en.words import content_stems
from adversarial_nli.language.passage import Passage
from adversarial_nli.language.segment import split_sentences
from adversarial_nli.schema import Label, Pair

_LONG_PAGE = 6  # sentences


def passages_of(pair: Pair, sources: Sequence[str]) -> list[Passage]:
    """A hypothesis that is a sentence of its premise stands in it, as a document's sentences do."""
    (title, sentences), claim = _split(pair.premise), pair.hypothesis
    if claim in sentences:
        return [Passage(sentences, sentences.index(claim), title)]
    is_long, passages = len(sentences) > _LONG_PAGE, []
    if "claim" in sources and pair.label is Label.ENTAILMENT and sentences:
        claims = split_sentences(claim)  # a supported answer has only supported sentences
        passages = [Passage(sentences, _most_like(own, sentences), title, own) for own in claims]
        if is_long and "sides" not in sources:
            # A long page seldom allows a complete edit. The claim is then its own premise.
            passages.append(Passage((claim,)))
    if "sides" in sources:
        sides = [_split(claim), (title, sentences)]
        alone = [(title, texts) for title, texts in sides if len(texts) == 1] or sides[:1]
        passages += [Passage(texts, len(texts) - 1, title) for title, texts in alone if texts]
        if is_long:
            passages.append(Passage((sentences[_most_like(claim, sentences)],)))
    return passages


def _most_like(claim: str, sentences: Sequence[str]) -> int:
    words = content_stems(claim)
    return max(range(len(sentences)), key=lambda n: len(words & content_stems(sentences[n])))


def _split(text: str) -> tuple[str, tuple[str, ...]]:
    title, start = split_title(text)
    return title, tuple(split_sentences(text[start:]))
