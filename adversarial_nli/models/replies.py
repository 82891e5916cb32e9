"""Read yes or no from a language model's words. What is not clearly either is not read."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from adversarial_nli.errors import UsageError
from adversarial_nli.schema import TWO_WAY, Label, two_way
from adversarial_nli.sources.label_names import label_named

_YES = "yes, true, 1, entailment, entailed, supported, supports, consistent, grounded"
_NO = (
    "no, false, 0, neither, neutral, contradiction, contradicted, refuted, refutes, unsupported, "
    "inconsistent, ungrounded, not entailment, not entailed, not supported, not grounded, "
    "partially supported, not enough info, not enough information"
)
WORDS = dict.fromkeys(_YES.split(", "), True) | dict.fromkeys(_NO.split(", "), False)
END_OF_THOUGHT = "</think>"
_SHORTEST_START = 3  # letters of a word that one token must hold to stand for it

_WORD = "|".join(word.replace(" ", "[ _-]") for word in sorted(WORDS, key=len, reverse=True))
_MARKUP = r"""[\s*_`"'“”#>(\[]*"""
_TITLE = rf"(?:the )?(?:final )?(?:answer|verdict|label)(?: is|{_MARKUP}:):?{_MARKUP}"
# The word must stand apart, unlike those of "No idea", "Yes/No", "Yes or no?", "1. First" or "0.8".
_APART = (
    r"(?![^\W_]|[-/]\w)(?!(?<=\d)[.,):]\s*\w)(?!,? (?:or|and) (?:yes|no|true|false)\b)"
    r"(?=[ \t]*(?:$|[^\w \t])| (?:the|it|this|because)\b)(?!\?)"
)
_OPENS = re.compile(rf"{_MARKUP}(?:{_TITLE}|<answer>\s*)?({_WORD}){_APART}", re.IGNORECASE)
_CLOSES = re.compile(
    rf"(?:\n{_MARKUP}|\b{_TITLE}|<answer>\s*)({_WORD})(?:</answer>|[^\w?])*$", re.IGNORECASE
)
_KEY = re.compile("answer|verdict|label|result|support|entail|grounded|faithful|score", re.I)


def read_reply(reply: str, *, whole: bool = True) -> bool | None:
    """Whether it says yes: in JSON, or by its first word or its last line, if those agree.

    The end of a reply that is not `whole` is where it was cut, and so says nothing.
    """
    text = reply.rpartition(END_OF_THOUGHT)[2].strip()
    if "<think>" in text:
        return None
    with suppress(ValueError, RecursionError):
        fields = json.loads(text.strip("`").removeprefix("json"))
        if isinstance(fields, dict):
            values = (v for key, v in fields.items() if len(fields) == 1 or _KEY.match(key))
            return _agreed([_meaning(str(value)) for value in values])
    places = (_OPENS.match(text), whole and _CLOSES.search(text[-200:]))
    return _agreed([_meaning(found[1]) for found in places if found])


def read_token(token: str) -> bool | None:
    """Whether one token is a yes, if it is an answer or can only begin one kind."""
    start = _plain(token)
    if start in WORDS or len(start) < _SHORTEST_START:
        return WORDS.get(start)
    return _agreed([yes for word, yes in WORDS.items() if word.startswith(start)])


def words_asked_for(prompt: str) -> dict[str, bool]:
    """Yes and no, and the other answers that a prompt names, if it names both kinds."""
    text = prompt.casefold().replace("_", " ")
    named = {word: yes for word, yes in WORDS.items() if re.search(rf"\b{word}\b", text)}
    if not {"0", "1"} <= named.keys():  # one alone numbers a step or an example
        named = {word: yes for word, yes in named.items() if not word.isdigit()}
    return {"yes": True, "no": False} | (named if len(set(named.values())) == 2 else {})


def yes_and_no(label_order: Sequence[str] | None) -> tuple[Label, ...]:
    """What a yes and a no mean. For some checkers, yes says that the claim is not supported."""
    labels = [label_named(name) for name in label_order or TWO_WAY]
    order = tuple(two_way(label) for label in labels if label)
    if len(labels) != 2 or set(order) != set(TWO_WAY):
        raise UsageError(
            f"--label-order {' '.join(label_order or ())} does not fit a model that says yes or "
            "no: give not_entailment entailment if its yes means unsupported"
        )
    return order


def _plain(text: str) -> str:
    return re.sub(r"[\W_Ġ▁]+", " ", text).strip().casefold()


def _meaning(text: str) -> bool | None:
    return None if text.startswith("-") else WORDS.get(_plain(text))


def _agreed(readings: list[bool | None]) -> bool | None:
    found = set(readings) - {None}
    return found.pop() if len(found) == 1 else None
