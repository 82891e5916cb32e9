"""The words and tokens that a model answers with."""

import re
from collections.abc import Sequence

from adversarial_nli.errors import UsageError
from adversarial_nli.schema import TWO_WAY, Label, two_way
from adversarial_nli.sources.label_names import label_named

_YES = (
    "yes, true, 1, entailment, entailed, supported, supports, consistent, grounded, faithful, pass"
)
_NO = (
    "no, false, 0, neither, neutral, contradiction, contradicted, refuted, refutes, unsupported, "
    "inconsistent, ungrounded, not entailment, not entailed, not supported, not grounded, "
    "partially supported, not enough info, not enough information, unfaithful, fail"
)
WORDS = dict.fromkeys(_YES.split(", "), True) | dict.fromkeys(_NO.split(", "), False)
_SHORTEST_START = 3  # letters of a word that one token must hold to stand for it


def read_token(token: str) -> bool | None:
    """Whether one token is a yes, if it is an answer or can only begin one kind."""
    start = _plain(token)
    if start in WORDS or len(start) < _SHORTEST_START:
        return WORDS.get(start)
    sides = {yes for word, yes in WORDS.items() if word.startswith(start)}
    return sides.pop() if len(sides) == 1 else None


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
