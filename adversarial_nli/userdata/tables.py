"""Rows of a CSV or TSV file, and the mark that keeps a spreadsheet from running a cell."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.columns import candidates, missing_column
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.text import MAX_LINE, lines

MAX_TITLE_LINES = 50
_DELIMITERS = ",\t;|"
# Cells that already start with the mark get one more, so that reading can always take one off.
_FORMULA = re.compile(r"'*\s*(?![-+]?[\d.]+\Z)[=+@-]")


def guard_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def table_rows(
    path: Path, options: ReadOptions, needs: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with the line it starts on. Every cell is text, even `NA`."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    start, delimiter, header = _find_header(path, options, needs)
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{path}, line {start}: two columns are called {repeated[0]!r}")
    quoted = delimiter != "\t" or _quotes_wrap_cells(path, start, len(header))
    for line, cells in _cells(path, start, delimiter, quoted=quoted):
        if [cell.strip() for cell in cells] == header:  # files joined end to end
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under {len(header)} column names; "
                f"put double quotes around text that holds {delimiter!r}"
            )
        row = {name: _unguard(cell) for name, cell in zip(header, cells, strict=False) if name}
        yield line, dict.fromkeys(filter(None, header), "") | row


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _find_header(
    path: Path, options: ReadOptions, needs: Sequence[str]
) -> tuple[int, str, list[str]]:
    """The first line, and the delimiter, that give columns for a premise and a hypothesis."""
    tried = []
    for number, line in enumerate(islice(lines(path), MAX_TITLE_LINES + 1), 1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            header = [_unguard(cell).strip() for cell in cells]
            found = candidates(header, options)
            missing = [role for role in needs if not found[role]]
            if set(missing) <= {"label"}:
                return number, delimiter, header
            if any(header):
                tried.append((len(missing), number, -len(header), missing[0], header))
    if not tried:
        raise InputError(f"{path} has no rows")
    *_, role, header = min(tried)
    raise InputError(f"{path}: {missing_column(role, header, options)}")


def _quotes_wrap_cells(path: Path, start: int, width: int) -> bool:
    """Whether a tab-separated file quotes as spreadsheets do; in SNLI's, a quote is only text."""
    try:
        return not any(
            cell.count("\t") >= width - 1 and ("\n" in cell or "\r" in cell)  # a swallowed row
            for _, cells in _cells(path, start, "\t", quoted=True)
            for cell in cells
        )
    except InputError:
        return False


def _cells(
    path: Path, start: int, delimiter: str, *, quoted: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        islice(lines(path), start, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = start + 1
    try:
        for cells in reader:
            yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {line}: a double quote is out of place ({error}); "
            'wrap the cell in double quotes and write "" for each one inside it'
        ) from error
