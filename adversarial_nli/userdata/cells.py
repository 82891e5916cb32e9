"""What one cell of a user's row holds: text, contexts, tags or nothing."""

import json
import re
from typing import Any

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.list_cells import MAX_NESTING, Bare, unpacked

MAX_TEXT = 200_000  # characters
MAX_COLUMNS = 16_384  # as in Excel
# Where an object keeps its text, the likeliest first.
_TEXT_KEYS = (
    *("text", "pagecontent", "content", "contents", "passage", "chunk", "chunktext", "body"),
    *("snippet", "context", "document", "sentence", "sentences", "paragraph", "evidence"),
)


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and value != value)


def text_of(value: object, column: str, *, limit: int | None = MAX_TEXT) -> str:
    """The cell as trimmed text. A list of sentences is joined."""
    if isinstance(value, str):
        text = value.strip()
    elif isinstance(value, list | dict | bytes):
        text = " ".join(_texts(value, column))
    elif isinstance(value, float) and value.is_integer():
        text = str(int(value))  # a column of integers with a gap in it
    else:
        text = "" if is_blank(value) else str(value).strip()
    if limit and len(text) > limit:
        raise InputError(f"column {column!r} is over {limit:,} characters long")
    return text


def texts_of(value: object, column: str) -> list[str]:
    """The texts of a cell that may hold several, such as contexts. None of them is blank.

    They may be strings or objects, in a list or in the text that a CSV has for one.
    """
    held = unpacked(value)
    if isinstance(value, str) and isinstance(held, dict) and _text_in(held) is None:
        held = value  # a record, given as the text to read
    if not isinstance(held, list | dict):
        held = text_of(held, column, limit=None)
    texts = _texts(held, column)
    check_row(texts)
    return texts


def _texts(value: object, column: str) -> list[str]:
    if is_blank(value):
        return []
    if isinstance(value, str):
        return [value.strip()]
    if isinstance(value, dict):
        if (found := _text_in(value)) is None:
            keys = ", ".join(repr(key[:40]) for key in list(value)[:10]) or "none"
            cause = f"an object with no 'text' or 'content'; its keys are {keys}"
            raise InputError(f"column {column!r} holds {cause}")
        return _texts(found, column)
    if isinstance(value, list):
        scored = len(value) == 2 and isinstance(value[1], int | float | Bare)
        return [text for item in value[: 1 if scored else None] for text in _texts(item, column)]
    kind = "bytes" if isinstance(value, bytes) else "a list or an object"
    raise InputError(f"column {column!r} holds {kind} that cannot be read as text")


def _text_in(record: dict[str, Any]) -> object:
    """What it has under a usual key, or else what an object inside it has; None if none does."""
    named = {plain(key): value for key, value in record.items()}
    if keys := [key for key in _TEXT_KEYS if key in named]:
        return next((named[key] for key in keys if not is_blank(named[key])), "")
    inner = (_text_in(value) for value in record.values() if isinstance(value, dict))
    return next((text for text in inner if text is not None), None)


def plain(name: str) -> str:
    """A column's or a key's name without its case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def tags_of(value: Any) -> tuple[str, ...]:
    """Tags from a list, a list written in a cell, or words between commas."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            value = unpacked(value)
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
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) is not str or not item.isascii() or depth == MAX_NESTING:
                check_row(item, depth + 1)
    elif isinstance(value, str) and (half := re.search("[\ud800-\udfff]", value)):
        raise InputError(f"{half[0]!a} is half of a character; the text was cut inside it")
