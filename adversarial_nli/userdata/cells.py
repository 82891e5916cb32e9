"""What one cell of a user's row holds: text, tags or nothing."""

import json
import re
from contextlib import suppress
from typing import Any

from adversarial_nli.errors import InputError

MAX_TEXT = 200_000  # characters
MAX_NESTING = 30
MAX_COLUMNS = 16_384  # as in Excel


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and value != value)


def text_of(value: object, column: str, *, limit: int | None = MAX_TEXT) -> str:
    """The cell as trimmed text. A list of sentences is joined."""
    if isinstance(value, list) and all(item is None or isinstance(item, str) for item in value):
        value = " ".join(item.strip() for item in value if not is_blank(item))
    if isinstance(value, list | dict | bytes):
        kind = type(value).__name__
        raise InputError(f"column {column!r} holds a {kind} that is not text or sentences")
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # a column of integers with a gap in it
    text = "" if is_blank(value) else str(value).strip()
    if limit and len(text) > limit:
        raise InputError(f"column {column!r} is over {limit:,} characters long")
    return text


def tags_of(value: Any) -> tuple[str, ...]:
    """Tags from a list, a list written as JSON in a cell, or words between commas."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if not isinstance(value, list):
        value = [] if is_blank(value) else str(value).split(",")
    return tuple(dict.fromkeys(str(tag).strip() for tag in value if not is_blank(tag)))


def check_width(columns: int, where: str = "") -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{where}there are over {MAX_COLUMNS:,} columns; keep those that you need")


def check_row(value: object, depth: int = 0) -> None:
    """Refuse what JSON can say but no later step could store."""
    if depth > MAX_NESTING:
        raise InputError(f"nested over {MAX_NESTING} levels deep")
    if isinstance(value, str):
        if not value.isascii() and (half := re.search("[\ud800-\udfff]", value)):
            raise InputError(f"{half[0]!a} is half of a character; the text was cut inside it")
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            check_row(item, depth + 1)
