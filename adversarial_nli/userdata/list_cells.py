"""A list that was saved in a table's cell, as JSON or as Python or NumPy prints it.

`ast.literal_eval` will not do. NumPy puts no comma between items, so it would join them unseen.
"""

import json
import re
import warnings
from ast import literal_eval
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from adversarial_nli.errors import InputError

MAX_NESTING = 30

may_be_packed = re.compile(r"""\s*(?:\[|\{\s*['"]|array\()""").match
_TOKEN = re.compile(
    r"""[\s,]*+(?:
        (?P<text>u?'(?:[^'\\]++|\\.)*+'|u?"(?:[^"\\]++|\\.)*+")
      | (?P<open>[\[{]|[\w.]*+\()
      | (?P<close>[\]})])
      | (?P<key>[:=])
      | (?P<word>[\w.+-]++|<[^<>]*+>)
    )""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_MISSING = ("None", "null", "nan", "NaN", "<NA>")


@dataclass(frozen=True)
class Bare:
    """What stood outside quotes: a number, a name or a keyword."""

    word: str


def unpacked(cell: Any) -> Any:
    """The list or object that the whole of a cell spells, or else the cell as it is.

    A call, such as `Document(page_content='...')`, is an object, and `array([...])` is its list.
    """
    if not (isinstance(cell, str) and may_be_packed(cell)):
        return cell
    tokens = _tokens(cell.strip())
    try:
        value = _container(next(tokens)[1], tokens, 1)
        if next(tokens, None):
            return cell
    except InputError:
        raise
    except (ValueError, SyntaxError):
        return cell
    if isinstance(value, list) and Bare("...") in value[1:-1] and _is_quoted(value[0]):
        raise InputError("a list was saved with '...' for most of its items; save it as JSON Lines")
    return value if _is_quoted(value) and value != [None] else cell


def _is_quoted(value: object) -> bool:
    """As "[1]" and "[citation needed]" are not. An inner list may pair a text with its score."""
    if not isinstance(value, list):
        return not isinstance(value, Bare)
    return all(_is_quoted(item[:1] if isinstance(item, list) else item) for item in value)


def _tokens(cell: str) -> Iterator[tuple[str, str]]:
    place = 0
    while place < len(cell):
        if not (token := _TOKEN.match(cell, place)):
            raise ValueError(place)
        place, kind = token.end(), str(token.lastgroup)
        yield kind, token[kind]


def _container(opener: str, tokens: Iterator[tuple[str, str]], depth: int) -> object:
    if depth > MAX_NESTING:
        raise InputError(f"a list in a cell is nested over {MAX_NESTING} levels deep")
    items: list[object] = []
    named: dict[str, object] = {}
    key = None
    for kind, token in tokens:
        if kind == "close" and token == _CLOSERS[opener[-1]] and key is None:
            break
        if kind == "key" and items and opener != "[":
            name = items.pop()
            key = name.word if isinstance(name, Bare) else str(name)
        elif kind in ("close", "key"):
            raise ValueError(token)
        else:
            value = _container(token, tokens, depth + 1) if kind == "open" else _atom(kind, token)
            if key is None:
                items.append(value)
            else:
                named[key], key = value, None
    else:
        raise ValueError(opener)
    if len(opener) > 1 and len(items) == 1:
        return items[0]
    return named or items


def _atom(kind: str, token: str) -> object:
    if kind == "word":
        return None if token in _MISSING else Bare(token)
    if "\\" not in token:
        return token.removeprefix("u")[1:-1]
    try:
        return json.loads(token, strict=False)
    except ValueError:
        with warnings.catch_warnings(action="ignore"):  # of an escape that Python does not know
            return literal_eval(token.replace("\r", "\\r").replace("\n", "\\n"))
