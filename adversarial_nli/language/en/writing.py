"""Write a sentence from a parse's own tokens and from new words."""

import re
from collections.abc import Iterable, Mapping, Sequence

from spacy.tokens import Span, Token

from adversarial_nli.language.en.articles import indefinite_article
from adversarial_nli.language.en.lexicon.features import NAMES
from adversarial_nli.language.en.lexicon.nouns import is_in
from adversarial_nli.language.en.phrases.phrases import inside_sentence
from adversarial_nli.language.en.tree import SUBJECTS

Words = Sequence[Token | str]
Changes = Mapping[int, str]  # new text for the tokens at some positions; "" deletes one

_CLOSING = re.compile(r"[,.;:!?%)\]”]|['’]s?$")


def write(
    words: Iterable[Token | str], changes: Changes | None = None, *, capital: bool = True
) -> str:
    """The words with a capital first. Tokens that were neighbours keep their spacing."""
    changes, text = changes or {}, ""
    previous: Token | str = ""
    for word in words:
        if isinstance(word, str):
            new = word
        else:
            new = changes.get(word.i, word.text if capital and not text else _lowered(word))
        if isinstance(word, Token) and isinstance(previous, Token) and previous.i + 1 == word.i:
            was_comma = word.text == "," and word.i in changes
            space = "" if new[:1] == "," else previous.whitespace_ or " " * was_comma
        else:
            space = "" if _CLOSING.match(new) else " "
        text += space + new if new and text else new
        previous = word
    return capitalised(text) if capital else text


def replacing(span: Span, words: str) -> dict[int, str]:
    """The changes that put new words, or none, in place of a span, and mend an "a" before it."""
    changes = dict.fromkeys(range(span.start, span.end), "") | {span.start: words}
    before = span.doc[span.start - 1]
    if words and span.start and before.lower_ in ("a", "an") and before.tag_ == "DT":
        changes[before.i] = indefinite_article(words)
    return changes


def tokens_in(words: Words) -> list[Token]:
    return [word for word in words if isinstance(word, Token)]


def _lowered(word: Token) -> str:
    if word.i > 0:
        return inside_sentence(word)
    if word.dep_ in SUBJECTS and word.tag_ in ("NN", "NNP") and is_in(word, "party"):
        return word.text  # with no article, "Customer" is a name
    is_common = not word.ent_type_ and word.is_title and word.lower_ not in NAMES["adjective"]
    describes = word.dep_ == "amod" and is_common and word.nbor().is_lower
    opens = describes or word.pos_ in ("ADP", "ADV", "SCONJ", "VERB")
    return word.lower_ if opens else inside_sentence(word)


def capitalised(text: str) -> str:
    """With a capital first, unless the first word has a case of its own, as "iPhones" has."""
    return text[:1].upper() + text[1:] if re.split("[ -]", text)[0].islower() else text


def exchange_spans(text: str, first: tuple[int, int], second: tuple[int, int]) -> str:
    """The text with what stands at two pairs of offsets exchanged. `first` is the earlier."""
    one, other = text[slice(*first)], text[slice(*second)]
    if not first[0] and one.startswith(("The ", "A ", "An ")):
        one = one[0].lower() + one[1:]
    return capitalised(_put(_put(text, second, one), first, other))


def _put(text: str, at: tuple[int, int], new: str) -> str:
    """Minds the stop of a final "Jr." and the apostrophe of "Jones'"."""
    after = text[at[1] :]
    if not after and text.endswith("."):
        after = "."
    if new.endswith("."):
        after = after.removeprefix(".")
    if re.match(r"['’](?!s\b)", after) and not new.endswith("s"):
        after = f"{after[0]}s{after[1:]}"
    return text[: at[0]] + new + after
