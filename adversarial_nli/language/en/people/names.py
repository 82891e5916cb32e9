"""Where a text holds a whole proper name. Whose name it is, is for `lookup` to say."""

from dataclasses import dataclass

import regex

from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, NAME_CUES, NOUNS

# After a full stop, such a word opens a sentence: "in D. C. On the way" names no "C. On".
_OPENERS = "|".join(sorted(word.title() for word in FUNCTION_WORDS["opener"] | {"the", "a", "an"}))
_NEW_SENTENCE = rf"(?<=\.) (?:{_OPENERS})[ ,]"
_INITIALS = (
    rf"(?:\p{{Lu}}\.){{2,}}|\p{{Lu}}\.(?!{_NEW_SENTENCE})(?= (?:\p{{Lu}}|v[ao]n |d[eiau] ))"
    r"|(?:St|Dr|Mr|Mrs|Ms|Jr|Sr)\."
)
_CAPITALISED = r"(?:(?:al|el|d)[-'’]|de)?\p{Lu}[\w\p{M}]*(?:-\w+|['’](?!s\b)\w+)*"
_WORD = f"(?:{_INITIALS}|{_CAPITALISED})"
# "of", "the" and "&" keep "Catherine of Aragon" and "Life of Nora Velt" in one piece alike.
_LINK = "(?:of|the|&|de|del|della|des|di|da|dos|du|la|le|van|von|der|den|ter|zu|bin|ibn|y)"
_NICKNAME = r' "\p{Lu}\w*(?: \p{Lu}\w*)?"'
_SUFFIX = (
    r", [JS]r\b\.?|, (?:\d+\w\w )?(?:Prince|Princess|Duke|Duchess|Earl|Countess)(?= of \p{Lu})"
)
NAME = regex.compile(
    rf"(?<![\w.-]|\w['’]){_WORD}"
    rf"(?:(?!{_NEW_SENTENCE})(?:{_NICKNAME}|(?: {_LINK})*) {_WORD}|{_SUFFIX})*"
)

_QUOTED = regex.compile(r"""["“][^"”]*["”]|(?<!\w)['‘].*?['’](?!\w)|\[[^\]]*\]""")
_TITLE_BEFORE = regex.compile(
    r"(?:\b(?:[Aa]n?|[Tt]he)(?: \d+)?|\p{Lu}\w*(?:['’]s|:| vs?\.?)|[\"”]"
    r"|\b(?:Show|Night|Evening|Live|Tonight) with|\b(?:de|van|von|As \w+ as)) $|/$"
)
_TITLE_AFTER = regex.compile(
    r" \d|[!/]|: \p{Lu}| [\"“']| vs?\b| and (?:the|[Hh]is|[Hh]er) \p{Lu}|['’]s? \p{Lu}"
)
_PAGE_TITLE = regex.compile(r"\[(.+?)\] ")
_PART = regex.compile(r"\p{Lu}[\w\p{M}]{2,}")
_RANK_AFTER = regex.compile(r",| \(")
_LOWER = regex.compile(r"(?<![\w-])\p{Ll}[\w-]*")
_FIRST = regex.compile(r"^\p{Lu}[\w-]*(?=,? \p{Ll})")


@dataclass(frozen=True, slots=True)
class Name:
    """A name and its character offsets in the text, without any possessive ending."""

    text: str
    start: int
    end: int


def is_name(text: str) -> bool:
    """Whether `text` has the shape of one proper name."""
    return NAME.fullmatch(text) is not None


def split_title(premise: str) -> tuple[str, int]:
    """The `[Page title]` that opens a premise, or "", and the offset at which its text starts."""
    match = _PAGE_TITLE.match(premise)
    return (match[1], match.end()) if match else ("", 0)


def with_title(title: str, text: str) -> str:
    """The premise that `split_title` takes apart. With no title, it is the text alone."""
    return f"[{title}] {text}" if title else text


def find_names(text: str) -> list[Name]:
    """The longest runs of capitalised words, but for those that are part of a title or a quote."""
    quoted = [match.span() for match in _QUOTED.finditer(text)]
    _, sentence_start = split_title(text)
    names = []
    for match in NAME.finditer(text):
        start, end = match.span()
        first, _, rest = match[0].partition(" ")
        if start == sentence_start and first.lower() in FUNCTION_WORDS["opener"]:
            if not is_name(rest):
                continue
            start += len(first) + 1
        before = text[sentence_start:start]
        if not (
            any(left < start < right for left, right in quoted)
            or _TITLE_BEFORE.search(before)
            or _TITLE_AFTER.match(text, end)
            or introduces_a_work(before)
        ):
            names.append(Name(text[start:end], start, end))
    return names


def introduces_a_work(text: str) -> bool:
    """Whether `text` ends as "the film" or "a song called" does, and not as "a son named"."""
    *_, previous, last = ["", "", *text.lower().split()]
    if last in ("named", "called"):
        return previous not in NOUNS["occupation"] | NOUNS["one_way"] | {"character"}
    return last in NOUNS["work"]


def page_name(title: str) -> str:
    """From a page's title, "Ivo Velt (poet)", what the page is about: "Ivo Velt"."""
    return title.partition(" (")[0]


def name_parts(name: str) -> frozenset[str]:
    """The given names and surnames in `name`, without initials, particles or "Jr."."""
    return frozenset(_PART.findall(name))


def without_rank(name: str) -> str:
    """From "Sir Ivo Velt", "Ivo Velt (poet)" or "Ivo Velt, Duke of Barrow", "Ivo Velt"."""
    parts = _RANK_AFTER.split(name)[0].split(" ")
    while len(parts) > 1 and parts[0].lower() in NAME_CUES["honorific"] and parts[1][0].isupper():
        del parts[0]
    return " ".join(parts)


def lower_words(text: str) -> set[str]:
    """The words of `text` that are written in lower case, and its first word if it is no name."""
    found = set(_LOWER.findall(text))
    return found | {word.lower() for word in _FIRST.findall(text)}
