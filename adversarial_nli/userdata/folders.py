"""The documents in a user's folder."""

import json
import logging
import os
from collections import Counter
from pathlib import Path

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.columns import candidates, column_called
from adversarial_nli.userdata.formats.readers import NAMES, READERS
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.own_output import is_report, own_output
from adversarial_nli.userdata.rows import name_and_suffix
from adversarial_nli.userdata.tally import suffixes
from adversarial_nli.userdata.text import lines

logger = logging.getLogger(__name__)

_TEXT_COLUMNS = ("text", "content", "page_content", "body")


def document_files(folder: Path, options: ReadOptions) -> tuple[list[Path], Counter[str]]:
    """The files to read, in order, and a count of the others by suffix.

    Links are followed, but no folder is entered twice. What is hidden, or ours, is passed by.
    """
    found: list[Path] = []
    others: Counter[str] = Counter()
    entered: set[str] = set()
    walk = os.walk(folder, onerror=lambda error: logger.warning("%s", error), followlinks=True)
    above = {str(parent) for parent in folder.resolve().parents}
    for parent, folders, names in walk:
        if (real := os.path.realpath(parent)) in entered or real in above:
            logger.warning("%s leads back to %s; going on without it", parent, real)
            folders.clear()
            continue
        entered.add(real)
        ours = own_output(Path(parent), folders + names)
        for listed in folders, names:  # Word keeps a "~$" file beside one that is open
            listed[:] = sorted(n for n in listed if not n.startswith((".", "~$")) and n not in ours)
        for path in (Path(parent, name) for name in names):
            suffix = name_and_suffix(path)[1]
            if suffix in READERS or (suffix in (".jsonl", ".ndjson") and _has_texts(path, options)):
                found += [] if is_report(path) else [path]
            else:
                others[suffix] += 1
    if not found:
        hint = f" (it has {suffixes(others)}); give a table by its own name" if others else ""
        raise InputError(f"{folder} holds no file of {NAMES}{hint}")
    return sorted(found), others


def _has_texts(path: Path, options: ReadOptions) -> bool:
    """Whether its first row has a text, and no claim or answer as all the rows that we write do."""
    try:
        filled = (line for line in lines(path) if line.strip()) if path.is_file() else iter(())
        row = json.loads(next(filled, ""))
    except (InputError, OSError, ValueError, RecursionError):
        return False
    columns = list(row) if isinstance(row, dict) else []
    wanted = [options.text_column] if options.text_column else _TEXT_COLUMNS
    is_judged = candidates(columns, options)["hypothesis"] or "supported" in columns
    return not is_judged and any(column_called(name, columns) for name in wanted)
