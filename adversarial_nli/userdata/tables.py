"""Rows of a CSV or TSV file, and the mark that keeps a spreadsheet from running a cell."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.header import MAX_TITLE_LINES, Header, Line, find_header, named_rows
from adversarial_nli.userdata.labels import LabelReader
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.text import MAX_LINE, lines

_DELIMITERS = "\t;|,"  # the least likely to be part of the text comes first
# Cells that already start with the mark get one more, so that reading can always take one off.
_FORMULA = re.compile(r"'*\s*(?![-+]?[\d.]+\Z)[=+@-]")
_QUOTING = 'wrap the cell in double quotes and write "" for each one inside it'


def guard_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def table_rows(
    path: Path, options: ReadOptions, needs: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with the line it starts on. Every cell is text, even `NA`."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    top = list(islice(lines(path), MAX_TITLE_LINES + 1))
    readings = {each: [_cut(line, each) for line in top] for each in _DELIMITERS}
    header = find_header(str(path), readings, options, needs)
    if header.delimiter == "\t":
        rows = _cells(path, header, quoted=_quotes_wrap_cells(path, header))
    else:
        rows = _checked_cells(path, header, LabelReader(options.data_labels))
    return named_rows(str(path), header, rows, options)


def _cut(line: str, delimiter: str) -> list[str]:
    return _unguard(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))


def _unguard(cells: list[str]) -> list[str]:
    return [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]


def _quotes_wrap_cells(path: Path, header: Header) -> bool:
    """Whether a tab-separated file quotes as spreadsheets do; in SNLI's, a quote is only text.

    It does not if quotes would join cells or lines that make whole rows as they stand.
    """
    width = len(header.names)
    try:
        for _, cells in _cells(path, header, quoted=True):
            raw = _raw_lines(cells, "\t")
            joined = len(raw) > 1 or len(cells) < width
            if raw and joined and all(len(line) >= width for line in raw):
                return False
    except InputError:
        return False
    return True


def _checked_cells(path: Path, header: Header, labels: LabelReader) -> Iterator[Line]:
    """The rows, unless two stray quotes have made one cell of several."""
    width, label, delimiter = len(header.names), header.places.get("label"), header.delimiter
    unspaced = re.compile(rf"{re.escape(delimiter)}(?! |\d{{3}})")  # as prose never has it
    for line, cells in _cells(path, header, quoted=True):
        raw = _raw_lines(cells, delimiter)
        if len(raw) > 1 and label is not None:
            joined = all(len(each) == width and labels.resembles(each[label]) for each in raw)
        else:
            short = width - len(cells)
            joined = short > 0 and sum(len(unspaced.findall(cell)) for cell in cells) == short
        if joined:
            what = f"{len(raw):,} rows" if len(raw) > 1 else "cells"
            raise InputError(
                f"{path}, line {line}: a stray double quote joins {what} into one; {_QUOTING}"
            )
        yield line, cells


def _raw_lines(cells: list[str], delimiter: str) -> list[list[str]]:
    """The lines and cells that a row would be if its quotes were only text."""
    pieces = delimiter.join(cells).replace("\r", "\n").split("\n")
    return [piece.split(delimiter) for piece in pieces if piece]


def _cells(path: Path, header: Header, *, quoted: bool) -> Iterator[Line]:
    reader = csv.reader(
        islice(lines(path), header.line, None),
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = header.line + 1
    try:
        for cells in reader:
            if cells:
                yield line, _unguard(cells)
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        cause = f"a double quote is out of place ({error})"
        raise InputError(f"{path}, line {line}: {cause}; {_QUOTING}") from error
