"""Write a sentence from a parse's own tokens and from new words."""

import re
from collections.abc import Iterable, Mapping

from spacy.tokens import Token

from adversarial_nli.language.clauses.phrases import inside_sentence

Words = list[Token | str]
Edits = Mapping[int, str]  # new text for the tokens at some positions; "" deletes one

_CLOSING = re.compile(r"[,.;:!?%)\]”]|['’]s?$")
_VOWEL_SOUND = re.compile(
    r"(?i:(?!eu|ewe|on[c]?e\b|u[bcfjklnqrstv][aeiou]|ukr)[aeiou]|un(?!i|an)|hour|hon[eo]|heir)"
    r"|[FHLMNRSX](?:[A-Z]{1,2}\b|[.-])|8|1[18](?:\d\d)?\b"
)


def written(words: Iterable[Token | str], edits: Edits | None = None) -> str:
    """The words with a capital first. Tokens that were neighbours keep their spacing."""
    edits, text = edits or {}, ""
    previous: Token | str = ""
    for word in words:
        if isinstance(word, str):
            new = word
        else:
            new = edits.get(word.i, word.text if not text else _lowered(word))
        if isinstance(word, Token) and isinstance(previous, Token) and previous.i + 1 == word.i:
            space = previous.whitespace_
        else:
            space = "" if _CLOSING.match(new) else " "
        text += space + new if new and text else new
        previous = word
    return capitalised(text)


def _lowered(word: Token) -> str:
    opens = word.i == 0 and word.pos_ in ("ADP", "ADV", "SCONJ", "VERB")
    return word.lower_ if opens else inside_sentence(word)


def capitalised(text: str) -> str:
    """With a capital first, unless the first word has a case of its own, as "iPhones" has."""
    return text[0].upper() + text[1:] if re.split("[ -]", text)[0].islower() else text


def indefinite_article(following: str) -> str:
    spelled_out = re.match(r"U(?:[A-Z]|\.)", following)
    return "an" if _VOWEL_SOUND.match(following) and not spelled_out else "a"
