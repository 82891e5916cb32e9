"""Rows of a JSON Lines file, or of a JSON file that holds a list."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import ijson

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.list_cells import MAX_NESTING
from adversarial_nli.userdata.text import MAX_LINE, lines, open_text

_CHUNK = 65_536  # characters
_LIST_OF_ROWS = re.compile(r"\s*\[\s*(\{|$)")
_Event = tuple[str, object]


def jsonl_rows(path: Path) -> Iterator[tuple[int, object]]:
    """The value on each line that has one, with the line's number."""
    for number, line in enumerate(lines(path), 1):
        if number == 1 and _LIST_OF_ROWS.match(line):
            raise InputError(f"{path} holds a JSON list, not a row a line; end its name in .json")
        if text := line.strip():
            try:
                yield number, json.loads(text)
            except RecursionError as error:
                raise InputError(f"{path}, line {number}: nested too deeply") from error
            except ValueError as error:
                cause = str(error).replace("line 1 ", "")
                raise InputError(f"{path}, line {number}: not a JSON object ({cause})") from error


def json_rows(path: Path) -> Iterator[tuple[None, object]]:
    """The items of a list, or each of a run of objects, as `Dataset.to_json` writes them."""
    count = pending = 0

    def read() -> bytes:
        """The parser's time grows with the square of a string's length, so a row's is limited."""
        nonlocal pending
        if pending > MAX_LINE:
            raise InputError(f"{path}, row {count + 1}: over {MAX_LINE:,} characters long")
        pending += _CHUNK
        return file.read(_CHUNK).encode()

    with open_text(path) as file:
        chunks = ijson.from_iter(iter(read, b""))
        events = _shallow(ijson.basic_parse(chunks, multiple_values=True, use_float=True), path)
        try:
            first = list(islice(events, 1))
            prefix = "item" if first == [("start_array", None)] else ""
            for value in ijson.items(ijson.parse(chain(first, events)), prefix):
                count, pending = count + 1, 0
                yield None, value
        except ijson.JSONError as error:
            cause = " ".join(str(error).split()).split(" (right here)")[0]
            raise InputError(f"{path}, after row {count}: not JSON ({cause})") from error


def _shallow(events: Iterable[_Event], path: Path) -> Iterator[_Event]:
    """Stop at deep nesting, for which ijson's memory grows with the square of the depth."""
    depth = 0
    for event in events:
        depth += event[0].startswith("start_") - event[0].startswith("end_")
        if depth > MAX_NESTING + 1:  # the list around the rows is one more
            raise InputError(f"{path}: nested over {MAX_NESTING} levels deep")
        yield event
