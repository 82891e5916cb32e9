"""Rows of a JSON Lines file, or of a JSON file that holds a list."""

import codecs
import json
from collections.abc import Iterator
from pathlib import Path

import ijson

from adversarial_nli.errors import InputError
from adversarial_nli.sources.user_text import lines, open_bytes

_PEEK = 4096  # bytes


def jsonl_rows(path: Path) -> Iterator[tuple[int, object]]:
    """The value on each line that has one, with the line's number."""
    for number, line in enumerate(lines(path), 1):
        if text := line.lstrip("\ufeff").strip():  # joined files have a mark at each seam
            try:
                yield number, json.loads(text)
            except RecursionError as error:
                raise InputError(f"{path}, line {number}: nested too deeply") from error
            except ValueError as error:
                cause = str(error).replace("line 1 ", "")
                raise InputError(f"{path}, line {number}: not a JSON object ({cause})") from error


def json_rows(path: Path) -> Iterator[tuple[None, object]]:
    """The items of a list, or each of a run of objects, as `Dataset.to_json` writes them."""
    with open_bytes(path) as file:
        head = file.read(_PEEK)
        body = head.removeprefix(codecs.BOM_UTF8)
        file.seek(len(head) - len(body))
        prefix = "item" if body.lstrip().startswith(b"[") else ""
        count = 0
        try:
            for value in ijson.items(file, prefix, multiple_values=True, use_float=True):
                count += 1
                yield None, value
        except (ijson.JSONError, UnicodeDecodeError) as error:
            cause = " ".join(str(error).split()).split(" (right here)")[0]
            raise InputError(f"{path}, after row {count}: not UTF-8 JSON ({cause})") from error
