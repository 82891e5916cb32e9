"""Rows of an Excel workbook, named as `FILE.xlsx`, or as `FILE.xlsx:SHEET` for one of several."""

import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.header import MAX_TITLE_LINES, Header, Line, find_header, named_rows
from adversarial_nli.userdata.options import ReadOptions

MAX_UNPACKED = 500_000_000  # bytes; a workbook's text is all held in memory
_MAX_ROWS = 1_048_576  # Excel's own limit


def workbook_rows(
    path: Path, sheet: str | None, options: ReadOptions, needs: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row of the one sheet that has the columns in `needs`, after its number there."""
    with closing(_load(path)) as book:
        sheets = {each.title: each for each in book.worksheets}
        if sheet is not None and sheet not in sheets:
            known = ", ".join(map(repr, sheets))
            raise InputError(f"{path} has no sheet {sheet!r}; its sheets are {known}")
        shown = [name for name, each in sheets.items() if each.sheet_state == "visible"]
        headers: dict[str, Header] = {}
        failures: list[tuple[bool, InputError]] = []
        for name in [sheet] if sheet else shown:
            top = [cells for _, cells in islice(_cells(path, sheets[name]), MAX_TITLE_LINES + 1)]
            try:
                headers[name] = find_header(f"{path}:{name}", {"": top}, options, needs)
            except InputError as error:
                failures.append((any(top), error))
        if len(headers) > 1:
            raise InputError(
                f"{path} has data in sheets {', '.join(map(repr, headers))}; "
                f"choose one, as in {path}:{next(iter(headers))}"
            )
        if not headers:
            filled = (error for has_cells, error in failures if has_cells)
            raise next(filled, InputError(f"{path} has no rows"))
        [(name, header)] = headers.items()
        rows = islice(_cells(path, sheets[name]), header.line, None)
        yield from named_rows(f"{path}:{name}", header, rows, options)


def _load(path: Path) -> Any:
    import openpyxl

    with _explained(path), warnings.catch_warnings(action="ignore"):  # of styles that it drops
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
        if size <= MAX_UNPACKED:
            return openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)
    raise InputError(f"{path} unpacks to over {MAX_UNPACKED:,} bytes; save it as CSV")


def _cells(path: Path, sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would hide rows
    with _explained(path):
        for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _MAX_ROWS), 1):
            yield line, list(map(_text, values))


def _text(value: object) -> str:
    """A cell as a CSV would hold it. A formula gives the value that Excel last showed."""
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)  # a carriage return is saved as _x000D_
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else str(value)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the zip and XML readers and openpyxl each raise their own
        raise InputError(
            f"{path} cannot be read as a workbook ({error}); "
            "save it again as .xlsx with no password, or as CSV"
        ) from error
