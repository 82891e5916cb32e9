"""Documents as pairs: each sentence is a hypothesis, and the passage that holds it its premise."""

from collections.abc import Iterator
from itertools import repeat

from adversarial_nli.language.segment import split_sentences
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Label, Pair
from adversarial_nli.userdata.documents import Document
from adversarial_nli.userdata.prose.paragraphs import Setting

MAX_WORDS = 200  # of a passage
_ENOUGH_WORDS = 60  # a shorter paragraph is joined to the next


def sentence_pairs(document: Document) -> Iterator[Pair]:
    """Each pair's `source_id` is its document's name, and its `group_id` stands for its passage.

    A sentence that depends on a lead-in is in its passage, and is no hypothesis.
    """
    return (pair for pair, _ in located_pairs(document))


def located_pairs(document: Document) -> Iterator[tuple[Pair, str]]:
    """The same pairs, each with its sentence's page or heading, or ""."""
    number = 0
    for sentences in _passages(document):
        passage = " ".join(sentence for sentence, _ in sentences)
        claims = {text: setting for text, setting in sentences if not setting.is_dependent}
        for sentence in filter(claims.__contains__, split_sentences(passage)):
            number += 1
            pair = Pair(
                id=f"{document.name}:{number}",
                source_id=document.name,
                group_id=stable_hash(passage),
                premise=passage,
                hypothesis=sentence,
                label=Label.ENTAILMENT,
            )
            yield pair, claims[sentence].location


def _passages(document: Document) -> Iterator[list[tuple[str, Setting]]]:
    held: list[tuple[str, Setting]] = []
    words = 0
    settings = document.settings or repeat(Setting())
    for paragraph, setting in zip(document.paragraphs, settings, strict=False):
        for number, sentence in enumerate(split_sentences(paragraph)):
            length = sentence.count(" ") + 1
            if held:
                complete = number == 0 and _ends_passage(held[-1], sentence, setting, words)
                if complete or words + length > MAX_WORDS:
                    yield held
                    held, words = [], 0
            held.append((sentence, setting))
            words += length
    if held:
        yield held


def _ends_passage(last: tuple[str, Setting], first: str, setting: Setting, words: int) -> bool:
    """Whether a paragraph's first sentence starts a new passage. An item stays with its lead-in."""
    if not setting.follows:
        return True
    if setting.is_dependent:
        return False
    return words >= _ENOUGH_WORDS or len(split_sentences(f"{last[0]} {first}")) == 1
