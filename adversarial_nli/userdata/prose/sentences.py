"""Tell a whole sentence from a heading, from code and from a piece of one."""

import re

from adversarial_nli.language.segment import split_sentences
from adversarial_nli.userdata.prose.words import (
    LINKS,
    is_opener,
    is_word,
    may_be_abbreviation,
    parts_of_speech,
)

# A stop, then any closing quotes, brackets, emphasis and citation marks. "..." trails off.
_END = re.compile(
    r"""(?<!\.)(?<!\. )[.!?。！？।؟](?:["'”’»」)*_⁰¹²³⁴-⁹]|\[[^\[\]]{1,40}\])*$"""  # noqa: RUF001
)
_CODE = re.compile(r"^(?:>>>|\$|//|/\*|#!?) |[{}]$|\);$|^[\w.]+ ?[-+]?= ?\S")
_FIRST_WORD = re.compile(r"""[\s(\["“'‘*_]*([\w./-]*)""")
_LAST_WORD = re.compile(r"(?:\b(that|whether|if|unless|because) )?\b([^\W\d_]+)\.$")
_HEADING_START = re.compile(r"(?i)(?:how|what|why|when|where|who|[\d.]+ |\w+ing )")
_DENIAL = re.compile(r"(?i)\b(?:no|not|never|nobody|none|nothing|neither)\b|n['’]t\b")


def ends_sentence(text: str) -> bool:
    return _END.search(text[-100:].rstrip()) is not None


def first_word(text: str) -> str:
    match = _FIRST_WORD.match(text)
    return match[1].rstrip(".") if match else ""


def starts_low(text: str) -> bool:
    return first_word(text).islower() and first_word(text)[0].isalpha()


def starts_midway(text: str) -> bool:
    """Whether it opens as no sentence does. A name such as "dpkg" or "iPhone" may open one."""
    word = first_word(text)
    return text.startswith((",", ";", ")", "...", "…")) or (word.islower() and is_word(word))


def leads_on(text: str) -> bool:
    """Whether its last word or mark needs more to follow."""
    words = text[-100:].split()
    if not words or re.search(r"(?:[,…]|\.\.\.|\w[-\u2010–—\xad])$", words[-1]):
        return bool(words)
    # A button's two words may end on one too, as in "Sign in".
    return words[-1] in LINKS and (len(words) > 2 or len(words[-1]) > 2 or words[-1] == "if")


def runs_on(text: str, following: str) -> bool:
    """Whether the words on either side of a break show that it is inside a sentence."""
    return not ends_sentence(text) and (starts_low(following) or leads_on(text))


def denies(text: str) -> bool:
    return _DENIAL.search(text) is not None


def has_verb(text: str) -> bool:
    """Whether a word after the first can only be a verb, or is a past tense before more words."""
    words = re.findall(r"[\w'’-]+", re.sub(r"\([^()]*\)", "", text[-300:]))
    for number, word in enumerate(words[1:], 2):
        parts = parts_of_speech(word) if word.islower() and not word.endswith("ing") else set()
        past = word.endswith("ed") and "verb" in parts and number < len(words)
        if past or "aux" in parts or ("verb" in parts and parts.isdisjoint({"noun", "adj"})):
            return True
    return False


def is_unfinished(text: str) -> bool:
    """Whether it stops short inside a sentence. A heading or a caption has no stop either."""
    if ends_sentence(text) or text.endswith(":") or not is_phrase(text):
        return False
    if _HEADING_START.match(text) and re.fullmatch(
        r"(?:\S+ ){2,5}(?:for|to|with|in|on|from)", text
    ):
        return False  # as in "What we pay for"
    clause = not _HEADING_START.match(text) and (has_verb(text) or denies(text))
    return clause or leads_on(text) or sum(map(str.islower, text[-300:].split())) > 10


def is_phrase(text: str) -> bool:
    """Whether it is made of words, cased as a sentence is and not as a title or as code."""
    letters = sum(map(str.isalpha, text))
    others = len(text) - text.count(" ") - sum(map(str.isdigit, text)) - letters
    if letters <= others or _CODE.search(text):
        return False
    if text.lower() == text.upper():  # a script with no capitals, and perhaps no spaces
        return letters > 5
    return any(word.islower() for word in text.split()[1:])


def stops_at_abbreviation(text: str, following: str) -> bool:
    """Whether its final stop may be that of "U.S." or "Supt.", with the sentence going on."""
    last = text[-40:].rpartition(" ")[2]
    if not last.endswith("."):
        return False
    unsplit = len(split_sentences(f"the {last} {first_word(following)}")) == 1
    return unsplit or is_doubtful_split(text, following)


def is_doubtful_split(before: str, after: str) -> bool:
    """Whether the splitter's two sentences may be one, as in "that Cllr. Holt bribed him"."""
    if not ends_sentence(before):
        return True
    last = _LAST_WORD.search(before[-40:])
    if not last or after.startswith(("“", '"')) or is_opener(first_word(after)):
        return False
    return may_be_abbreviation(last[2]) or bool(last[1] and last[2].istitle())
