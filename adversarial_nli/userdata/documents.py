"""A user's unlabelled text, from files, folders, tables or strings, as named documents."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

from adversarial_nli.errors import InputError
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.userdata.cells import check_row, text_of, texts_of
from adversarial_nli.userdata.columns import TEXT, candidates, missing_column
from adversarial_nli.userdata.folders import document_files
from adversarial_nli.userdata.formats.readers import NAMES, READERS, file_blocks, text_blocks
from adversarial_nli.userdata.hub_data import is_saved_dataset, names_dataset
from adversarial_nli.userdata.in_memory import is_table
from adversarial_nli.userdata.logs import log_contexts
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.prose.blocks import Block, Kind
from adversarial_nli.userdata.prose.paragraphs import Setting, prose_of
from adversarial_nli.userdata.prose.sentences import ends_sentence
from adversarial_nli.userdata.rows import (
    SUFFIXES,
    Data,
    filled_rows,
    name_and_suffix,
    names_sheet,
    open_rows,
)
from adversarial_nli.userdata.tally import Tally
from adversarial_nli.userdata.text import lines

logger = logging.getLogger(__name__)

Documents: TypeAlias = "Data | Iterable[Data]"
# Documents, each as a name, a longer name for when that one is taken, and its blocks; or why not.
_Found: TypeAlias = Iterator[tuple[str, str, list[Block]] | InputError]
_Source: TypeAlias = Callable[[], _Found]

_FILE_NAME = re.compile(
    rf"(?:{'|'.join(map(re.escape, (*READERS, *SUFFIXES)))}|\.doc|\.gz|\.xlsx:.+)$"
)


@dataclass(frozen=True, slots=True)
class Document:
    """A paragraph is whole sentences on one line, in NFC. A document with no prose has none.

    `settings` has one for each paragraph, or none if they simply follow one another.
    """

    name: str
    paragraphs: list[str]
    settings: Sequence[Setting] = field(default=(), compare=False, repr=False)


def read_documents(
    documents: Documents, options: ReadOptions = ReadOptions(), *, split: str | None = None
) -> DocumentReader:
    """Each document in turn, under a name of its own. A path that is not there fails at once.

    A file that cannot be read is named in a warning, unless nothing else can be read either.
    `split` picks among the splits of a Hub dataset or a dataset folder.
    """
    single = isinstance(documents, str | os.PathLike | Mapping) or is_table(documents)
    given: Any = [documents] if single or not isinstance(documents, Iterable) else documents
    return DocumentReader(given, options, split)


class DocumentReader:
    """Gives the documents once. By then it has logged its `tally`, which is complete."""

    def __init__(self, given: Iterable[Any], options: ReadOptions, split: str | None) -> None:
        self.tally = Tally()
        self._options, self._split = options, split
        self._contexts: set[str] = set()  # a log has the same one in many rows
        self._sources: dict[object, _Source] = {}  # a file that is given twice is read once
        for number, item in enumerate(given, 1):
            for key, source in self._sources_of(item, str(number)):
                self._sources.setdefault(key, source)

    def __iter__(self) -> Iterator[Document]:
        taken: set[str] = set()
        failures: list[str] = []

        def warn() -> None:
            for failure in failures:
                logger.warning("%s; going on without it", failure)
            self.tally.unread += failures
            failures.clear()

        for found in self._found():
            if isinstance(found, InputError):
                failures.append(_valid(str(found)))
                continue
            short, long, blocks = found
            name = long if short in taken else short
            while name in taken:
                name = f"{name}#{len(taken) + 1}"
            taken.add(name)
            warn()
            if scans := sum(block.kind is Kind.SCAN for block in blocks):
                failures.append(f"{long} has {scans:,} scanned page(s), with no text to read")
            prose = prose_of(blocks)
            self.tally.add(prose)
            yield Document(name, prose.paragraphs, prose.settings)
        if not taken:
            last = failures.pop() if failures else None
            warn()
            cause = f"no document could be read: {last}" if self.tally.unread else last
            raise InputError(cause or "there are no documents")
        warn()
        logger.info("%s", "\n".join(self.tally.lines()))

    def _found(self) -> _Found:
        for source in self._sources.values():
            rest = ""
            try:
                for found in source():
                    yield found
                    rest = ", so the rest of the table is unread"
            except (InputError, OSError) as error:
                yield InputError(f"{error}{rest}")

    def _sources_of(self, item: Any, number: str) -> Iterator[tuple[object, _Source]]:
        """What one of the things given holds, each under a key that tells it from the others."""
        if isinstance(item, str) and not _is_path(item):
            yield number, partial(_string, item, number)
        elif not isinstance(item, str | os.PathLike):
            table = [item] if isinstance(item, Mapping) else item
            if not is_table(table):
                kind = type(item).__name__
                raise InputError(f"document {number} is {kind}; expected text, a path or a table")
            yield number, partial(self._table, table)
        elif (path := Path(item).expanduser()).is_dir() and not is_saved_dataset(path):
            files, others = document_files(path, self._options)
            self.tally.other_files += others
            for file in files:
                read = _file if name_and_suffix(file)[1] in READERS else self._table
                yield os.path.realpath(file), partial(read, file, file.relative_to(path).as_posix())
        elif (path.is_file() and _holds_prose(path, self._options)) or _is_broken_link(path):
            yield os.path.realpath(path), partial(_file, path, path.name)
        elif path.exists() or names_sheet(item) or names_dataset(str(item)):
            yield os.path.realpath(path), partial(self._table, str(item))
        else:
            raise InputError(f"no such file or folder: {item}")

    def _table(self, data: Data, file: str = "") -> _Found:
        """A document for each row. If the table is a `file` in a folder, their names say which."""
        options = self._options
        rows = open_rows(data, self._split, options, needs=(TEXT,))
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
                logger.info(
                    "%s: reading column %r; --text-column picks another", rows.title, column
                )
            if options.id_column and not found["id"]:
                raise InputError(f"{rows.title}: {missing_column('id', tuple(values), options)}")
            read = True
            try:
                key = "".join(text_of(values[c], c) for c in found["id"][:1]) or str(number)
                for part, text in self._texts(values, column):
                    long = _valid(f"{file or rows.name}:{key}{part}")
                    yield long if file else key + part, long, text_blocks(text, "its text")
            except InputError as error:
                yield InputError(f"{rows.title}, {place}: {error}")
        if not read:
            cause = missing_column(TEXT, tuple(columns), options) if columns else "it has no rows"
            raise InputError(f"{rows.title}: {cause}")

    def _texts(self, row: Mapping[str, Any], column: str) -> Iterator[tuple[str, str]]:
        """A row's text, or each new context of a log's row, after what to add to the row's name."""
        contexts = log_contexts(row, self._options)
        if contexts is None:  # a list is a page's sentences, of which a run is a paragraph
            runs = groupby(texts_of(row[column], column), ends_sentence)
            yield "", "\n\n".join((" " if ended else "\n\n").join(run) for ended, run in runs)
        for number, context in enumerate(contexts or (), 1):
            if (key := stable_hash(context)) not in self._contexts:
                self._contexts.add(key)
                yield f"/{number}", context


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
    return suffix in READERS or suffix not in SUFFIXES


def _is_broken_link(path: Path) -> bool:
    return path.is_symlink() and not path.exists()


def _string(text: str, name: str) -> _Found:
    check_row({TEXT: text})
    yield name, name, text_blocks(text, f"document {name}")


def _file(path: Path, name: str) -> _Found:
    if not path.is_file():
        raise InputError(f"{path} is a broken link, a pipe or a device")
    if (suffix := name_and_suffix(path)[1]) not in READERS:
        raise InputError(f"{path} is not a table, or {NAMES}; save it as one of those")
    yield _valid(name), _valid(path.as_posix()), file_blocks(path, suffix)


def _valid(text: str) -> str:
    """A file's name need not be valid Unicode."""
    return text.encode(errors="replace").decode()
