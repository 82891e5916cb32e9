"""Keep a user's text from spelling a tokenizer's special tokens."""

import re
from collections.abc import Sequence


def break_markers(texts: Sequence[str], markers: Sequence[str]) -> Sequence[str]:
    """The texts with a space after the first character of each marker."""
    if not markers:
        return texts
    starts = re.compile(f"(?={'|'.join(map(re.escape, markers))})(.)")
    return [starts.sub(r"\1 ", text) for text in texts]
