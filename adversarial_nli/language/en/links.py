"""The words that put one thing before, after, because of, on condition of or above another."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc

from adversarial_nli.language.en.tree import children, span_of
from adversarial_nli.language.sentence import Link, Part

# "Since" and "as" are left out, since each may be time or cause.
_TYPES: dict[str, Any] = {word: word for word in ("before", "after", "because", "if", "unless")}
_TYPES |= {"than": "than", "prior": "before", "following": "after", "due": "because"}


def find_links(doc: Doc) -> Iterator[Link]:
    for word in doc:
        if word.lower_ not in _TYPES:
            continue
        if word.dep_ == "mark" and word.head.dep_ == "advcl":
            first, seconds = word.head.head, [word.head]
        elif word.dep_ in ("prep", "advmod"):
            holders = (word, *children(word, "prep"))  # "prior to"
            objects = (noun for holder in holders for noun in children(holder, "pobj", "pcomp"))
            first, seconds = word.head, [noun for noun in objects if noun.pos_ != "ADP"]
        else:
            continue
        for second in seconds:
            yield Link(
                span_of(word), _TYPES[word.lower_], Part(span_of(first)), Part(span_of(second))
            )
