"""Documents as pairs: each sentence is a hypothesis, and the passage that holds it its premise."""

from collections.abc import Iterable, Iterator

from adversarial_nli.language.en.people.names import with_title
from adversarial_nli.language.segment import split_sentences
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Label, Pair
from adversarial_nli.userdata.documents import Document

MAX_WORDS = 200  # of a passage
_ENOUGH_WORDS = 60  # a shorter paragraph is joined to the next


def sentence_pairs(document: Document, *, titled: bool = False) -> Iterator[Pair]:
    """Each pair's `source_id` is its document's name, and its `group_id` stands for its passage."""
    number = 0
    for passage in _passages(document.paragraphs):
        for sentence in split_sentences(passage):
            number += 1
            yield Pair(
                id=f"{document.name}:{number}",
                source_id=document.name,
                group_id=stable_hash(passage),
                premise=with_title(document.name, passage) if titled else passage,
                hypothesis=sentence,
                label=Label.ENTAILMENT,
            )


def _passages(paragraphs: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    words = 0
    for paragraph in paragraphs:
        for number, sentence in enumerate(split_sentences(paragraph)):
            length = sentence.count(" ") + 1
            if held:
                runs_on = len(split_sentences(f"{held[-1]} {sentence}")) == 1
                complete = number == 0 and (words >= _ENOUGH_WORDS or runs_on)
                if complete or words + length > MAX_WORDS:
                    yield " ".join(held)
                    held, words = [], 0
            held.append(sentence)
            words += length
    if held:
        yield " ".join(held)
