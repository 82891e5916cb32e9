"""Whether a word takes "a" or "an"."""

import re
from functools import cache, lru_cache
from typing import Any


@lru_cache(maxsize=1 << 14)
def indefinite_article(following: str) -> str:
    spoken = following.split(" ")[0]
    if number := re.match(r"\d+", spoken):  # a year is said in two halves
        spoken = _engine().number_to_words(number[0][:2] if len(number[0]) == 4 else number[0])
    return _engine().a(spoken).split(" ")[0]


@cache
def _engine() -> Any:
    import inflect  # takes a second

    return inflect.engine()
