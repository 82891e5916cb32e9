"""A user's unlabelled text, from files, folders, tables or strings, as named documents."""

from __future__ import annotations

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeAlias

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.cells import check_row, text_of
from adversarial_nli.userdata.columns import TEXT, candidates, missing_column
from adversarial_nli.userdata.hub_data import is_saved_dataset, names_dataset
from adversarial_nli.userdata.in_memory import is_table
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.own_output import own_output
from adversarial_nli.userdata.prose.paragraphs import paragraphs_of, paragraphs_of_sentences
from adversarial_nli.userdata.rows import (
    SUFFIXES,
    Data,
    filled_rows,
    name_and_suffix,
    names_sheet,
    open_rows,
)
from adversarial_nli.userdata.text import lines, whole_text

logger = logging.getLogger(__name__)

Documents: TypeAlias = "Data | Iterable[Data]"
# Documents, each as a name, a longer name for when that one is taken, and its paragraphs.
_Found: TypeAlias = Iterator[tuple[str, str, list[str]]]
_Source: TypeAlias = Callable[[], _Found]

_MARKDOWN = (".md", ".markdown")
_PROSE = (".txt", *_MARKDOWN)
_FILE_NAME = re.compile(
    r"\.(?:md|markdown|txt|pdf|docx?|html?|rst|[ct]sv|jsonl?|parquet|xlsx(?::.+)?|gz)$"
)


@dataclass(frozen=True, slots=True)
class Document:
    """A paragraph is running prose on one line, in NFC. A document with no prose has none."""

    name: str
    paragraphs: list[str]


def read_documents(
    documents: Documents, options: ReadOptions = ReadOptions(), *, split: str | None = None
) -> Iterator[Document]:
    """Each document in turn, under a name of its own. A path that is not there fails at once.

    A file that cannot be read is named in a warning, unless nothing else can be read either.
    `split` picks among the splits of a Hub dataset or a dataset folder.
    """
    single = isinstance(documents, str | os.PathLike | Mapping) or is_table(documents)
    given: Any = [documents] if single or not isinstance(documents, Iterable) else documents
    sources: dict[object, _Source] = {}  # a file that is given twice is read once
    for number, item in enumerate(given, 1):
        for key, source in _sources(item, str(number), options, split):
            sources.setdefault(key, source)
    return _read(sources.values())


def _read(sources: Iterable[_Source]) -> Iterator[Document]:
    taken: set[str] = set()
    failures: list[str] = []

    def warn() -> None:
        while failures:
            logger.warning("%s; going on without it", failures.pop(0))

    for source in sources:
        try:
            for short, long, paragraphs in source():
                name = long if short in taken else short
                while name in taken:
                    name = f"{name}#{len(taken) + 1}"
                taken.add(name)
                warn()
                yield Document(name, paragraphs)
        except (InputError, OSError) as error:
            failures.append(str(error))
    if not taken:
        last = failures.pop() if failures else "there are no documents"
        cause = f"no document could be read: {last}" if failures else last
        warn()
        raise InputError(cause)
    warn()


def _sources(
    item: Any, number: str, options: ReadOptions, split: str | None
) -> Iterator[tuple[object, _Source]]:
    """What one of the things given holds, each under a key that tells it from the others."""
    if isinstance(item, str) and not _is_path(item):
        yield number, partial(_string, item, number)
    elif not isinstance(item, str | os.PathLike):
        table = [item] if isinstance(item, Mapping) else item
        if not is_table(table):
            kind = type(item).__name__
            raise InputError(f"document {number} is {kind}; expected text, a path or a table")
        yield number, partial(_table, table, options, split)
    elif (path := Path(item).expanduser()).is_dir() and not is_saved_dataset(path):
        for file in _prose_files(path):
            yield file.resolve(), partial(_file, file, file.relative_to(path).as_posix())
    elif path.is_file() and _holds_prose(path, options):
        yield path.resolve(), partial(_file, path, path.name)
    elif path.exists() or names_sheet(item) or names_dataset(str(item)):
        yield path.resolve(), partial(_table, str(item), options, split)
    else:
        raise InputError(f"no such file or folder: {item}")


def _is_path(text: str) -> bool:
    """Whether a string names a file or folder, or was meant to. If not, it is a document."""
    if not text.strip() or "\n" in text or len(text) > 1000:
        return False
    if os.path.exists(os.path.expanduser(text)):  # noqa: PTH110, PTH111 (`Path` fails on long text)
        return True
    words = text.split()
    if not text.isascii() and len(words) == 1 and not re.search(r"[/\\.]", text):
        return False  # a script that has no spaces
    unended = re.search(r"[.!?。]\W*$", text) is None
    filed = re.search(r"[/\\]", text) or _FILE_NAME.search(text.lower())
    return unended and (len(words) == 1 or (len(words) <= 6 and bool(filed)))


def _holds_prose(path: Path, options: ReadOptions) -> bool:
    """A .txt file is a table only if its first line holds the column that was named."""
    suffix = name_and_suffix(path)[1]
    if suffix == ".txt" and options.text_column:
        try:
            header = re.split(r'[\t,;|"]', next(lines(path), ""))
        except (InputError, OSError):
            return True  # reading it will say why
        return not candidates(header, options)[TEXT]
    return suffix in _PROSE or suffix not in SUFFIXES


def _prose_files(folder: Path) -> list[Path]:
    found: list[Path] = []
    others: Counter[str] = Counter()
    for parent, folders, names in os.walk(folder, onerror=lambda e: logger.warning("%s", e)):
        ours = own_output(Path(parent), folders + names)
        for listed in folders, names:
            listed[:] = [n for n in listed if not n.startswith(".") and n not in ours]
        for path in (Path(parent, name) for name in names):
            if (suffix := name_and_suffix(path)[1]) in _PROSE:
                found.append(path)
            else:
                others[suffix or "with no suffix"] += 1
    kinds = ", ".join(f"{count:,} {suffix}" for suffix, count in others.most_common(8))
    if not found:
        hint = f" (it has {kinds}); give a table by its own name" if others else ""
        raise InputError(f"{folder} holds no .txt or .md file{hint}")
    if others:
        logger.warning("%s: only .txt and .md files are read; left out %s", folder, kinds)
    return sorted(found)


def _string(text: str, name: str) -> _Found:
    check_row({TEXT: text})
    yield name, name, paragraphs_of(text)


def _file(path: Path, name: str) -> _Found:
    if (suffix := name_and_suffix(path)[1]) not in _PROSE:
        raise InputError(f"{path} is not .txt, .md or a table; save its text as one of those")
    if not path.is_file():
        raise InputError(f"{path} is a broken link, a pipe or a device")
    paragraphs = paragraphs_of(whole_text(path), markdown=suffix in _MARKDOWN)
    # A file's name need not be valid Unicode.
    short, long = (each.encode(errors="replace").decode() for each in (name, path.as_posix()))
    yield short, long, paragraphs


def _table(data: Data, options: ReadOptions, split: str | None) -> _Found:
    rows = open_rows(data, split, options, needs=(TEXT,))
    match = lru_cache(lambda columns: candidates(columns, options))
    columns: dict[str, None] = {}
    read = False
    for number, place, values in filled_rows(rows):
        found = match(tuple(values))
        if not found[TEXT]:
            columns |= dict.fromkeys(values)
            continue
        column = found[TEXT][0]
        if not read and len(found[TEXT]) > 1:
            logger.info("%s: reading column %r; --text-column picks another", rows.title, column)
        if options.id_column and not found["id"]:
            raise InputError(f"{rows.title}: {missing_column('id', tuple(values), options)}")
        read, cell = True, values[column]
        try:
            text = text_of(cell, column, limit=None)
            name = "".join(text_of(values[c], c) for c in found["id"][:1]) or str(number)
        except InputError as error:
            logger.warning("%s, %s: %s; going on without it", rows.title, place, error)
            continue
        sentences = [item or "" for item in cell] if isinstance(cell, list) else None
        paragraphs = paragraphs_of_sentences(sentences) if sentences else paragraphs_of(text)
        yield name, f"{rows.name}:{name}", paragraphs
    if not read:
        cause = missing_column(TEXT, tuple(columns), options) if columns else "it has no rows"
        raise InputError(f"{rows.title}: {cause}")
