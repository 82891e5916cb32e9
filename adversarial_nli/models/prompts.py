"""The question that a language model is asked about each pair."""

import re
from pathlib import Path

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.text import whole_text

DEFAULT_PROMPT = (
    "Text: {premise}\n\nClaim: {hypothesis}\n\nDoes the text support the claim? Answer yes or no."
)
_SLOTS = ("{premise}", "{hypothesis}")
_SLOT = re.compile("|".join(map(re.escape, _SLOTS)))


def fill(prompt: str, premise: str, hypothesis: str) -> str:
    """All other braces, in the prompt and in the two texts, stay as they are."""
    return _SLOT.sub(lambda slot: premise if slot[0] == _SLOTS[0] else hypothesis, prompt)


def read_prompt(given: str | Path | None) -> str | None:
    """The prompt in a file, less its last line break. A string that has a slot is the prompt."""
    if given is None:
        return None
    if isinstance(given, str) and _SLOT.search(given):
        prompt, title = given, "--prompt"
    elif (path := Path(given).expanduser()).is_file():
        prompt, title = whole_text(path).replace("\r\n", "\n").removesuffix("\n"), str(path)
    else:
        raise InputError(f"--prompt {given}: there is no such file")
    for slot in _SLOTS:
        if slot not in prompt:
            raise InputError(f"{title} lacks {slot}, which marks where that text goes")
    return prompt
