"""The one form that every format is read into: a document is a sequence of blocks."""

from dataclasses import dataclass
from enum import StrEnum

HOLE = "\ufffd"  # stands where a sentence had a picture, a variable or a lost character
LOWEST = 7  # the level of a heading whose format gives it none


class Kind(StrEnum):
    """What a block is, or why words were left out. Each value is how the count names it."""

    TEXT = "text that is no sentence"
    HEADING = "headings"
    TABLE = "tables that are not simple"
    CODE = "code"
    FURNITURE = "menus, headers and footers"
    NOTE = "footnotes and captions"
    STRUCK = "struck-out text"
    HIDDEN = "hidden text"
    TASK = "tasks that are not done"
    SCAN = "scanned pages"
    CUT = "sentences that may be cut"
    DAMAGED = "sentences with a gap"


# A sentence may go on after one of these.
ASIDES = (Kind.FURNITURE, Kind.NOTE, Kind.STRUCK, Kind.HIDDEN)


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a heading, a table or something to leave out.

    `depth` counts the lists and quotations around it, and `is_item` says that it opens a list's
    item. `page` is where it starts, or 0; a form feed in `text` is a turn of the page.
    A table that may be simple has `rows`, and `has_header` if its format marks the first as one.
    A heading has a `level`, and a numbered item its `number`.
    """

    kind: Kind
    text: str
    depth: int = 0
    page: int = 0
    is_item: bool = False
    rows: tuple[tuple[str, ...], ...] = ()
    has_header: bool = False
    level: int = LOWEST
    number: int = 0
