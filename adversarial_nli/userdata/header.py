"""Find the header among a table's first lines, and put the cells under it to their names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.cells import check_width
from adversarial_nli.userdata.columns import REQUIRED, candidates, missing_column, named_columns
from adversarial_nli.userdata.labels import LabelReader
from adversarial_nli.userdata.options import ReadOptions

MAX_TITLE_LINES = 50
Line = tuple[int, list[str]]  # a line's number, and the cells of the row that starts on it


@dataclass(frozen=True)
class Header:
    """`line` is 0 if the table has no header. `delimiter` is empty in a workbook.

    `names` has one for each cell of the header, even an empty one. `places` says where our
    required columns are among them.
    """

    line: int
    delimiter: str
    names: list[str]
    places: dict[str, int]


def find_header(
    title: str,
    readings: Mapping[str, Sequence[list[str]]],
    options: ReadOptions,
    needs: Sequence[str],
) -> Header:
    """The first line that names the columns in `needs`. It need not name a label.

    `readings` holds the cells of the first lines, as each delimiter would cut them.
    """
    given = [named_columns(options).get(role, "") for role in needs if role != "label"]
    numbers = [int(name) for name in given if re.fullmatch(r"[1-9]\d{0,4}", name)]
    numbered = len(numbers) == len(given)
    tried = []
    for line, cuts in enumerate(zip(*readings.values(), strict=True), 1):
        for delimiter, cells in zip(readings, cuts, strict=True):
            names = [cell.strip() for cell in cells]
            check_width(sum(map(bool, names)), f"{title}, line {line}: ")
            missing = _missing(names, options, needs)
            # Numbers can be names, as pandas writes them, but a row's id and label are not.
            if not missing and not (numbered and any(map(_is_sentence, names))):
                return _header(title, line, delimiter, names, options)
            if any(names):
                tried.append((len(missing), line, -len(names), missing, names))
    if not tried:
        raise InputError(f"{title} has no rows")
    if numbered:
        return _numbered(title, readings, max(numbers), options, needs)
    *_, missing, names = min(tried)
    if len(missing) == len(given) and sum(map(_is_sentence, names)) >= len(given):
        flags = " ".join(f"--{role}-column {n}" for n, role in enumerate(needs, 1))
        raise InputError(
            f"{title} seems to have no header; add a first line that names its columns, or give "
            f"their numbers, as in {flags}"
        )
    raise InputError(f"{title}: {missing_column(missing[0], names, options)}")


def named_rows(
    title: str, header: Header, rows: Iterable[Line], options: ReadOptions
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not blank. Text that no column has a name for must be harmless."""
    names, labels = header.names, LabelReader(options.data_labels)
    width = max(place for place, name in enumerate(names, 1) if name)
    empty = dict.fromkeys(filter(None, names), "")
    ends_in_label = header.places.get("label") == width - 1
    # A stray delimiter can push an optional last column's empty cell off the end unnoticed.
    watched = header.delimiter and width - 1 not in header.places.values()
    lengthened, exact = None, False
    for line, cells in rows:
        if not "".join(cells).strip():
            continue
        if cells[0].strip() == names[0] and [cell.strip() for cell in cells] == names:
            continue  # files joined end to end
        if spare := [cell for cell in cells[width:] if cell.strip()]:
            labelled = ends_in_label and labels.resembles(cells[width - 1])
            if labelled and all(map(labels.resembles, spare)):
                raise InputError(
                    f"{title}, line {line}: more labels follow column {names[width - 1]!r}, as if "
                    "from annotators that the header leaves out, so the gold label is in doubt; "
                    "remove the extra cells, or give every row the same named columns"
                )
            # A workbook's cells cannot slip, and a label in its place shows that none did.
            if header.delimiter and not (labelled and len(cells) <= len(names)):
                raise _too_many(title, line, cells, width, header.delimiter)
        if watched:
            exact |= len(cells) == len(names)
            if not lengthened and len(cells) > len(names) and cells[width - 1].strip():
                lengthened = (line, cells)
            if exact and lengthened:
                raise _too_many(title, *lengthened, width, header.delimiter)
        yield line, empty | {name: cell for name, cell in zip(names, cells, strict=False) if name}


def _too_many(title: str, line: int, cells: list[str], width: int, delimiter: str) -> InputError:
    return InputError(
        f"{title}, line {line}: {len(cells)} cells under {width} column names; put double quotes "
        f"around text that holds {delimiter!r}, or give each column a name"
    )


def _numbered(
    title: str,
    readings: Mapping[str, Sequence[list[str]]],
    least: int,
    options: ReadOptions,
    needs: Sequence[str],
) -> Header:
    """Columns called 1, 2, 3. If the table has a header of the usual names, it is passed over."""
    for delimiter, rows in readings.items():
        widths = [len(cells) for cells in rows if "".join(cells).strip()]
        # A workbook leaves out a row's last cells if they are empty.
        width = Counter(widths).most_common(1)[0][0] if delimiter else max(widths)
        if width >= least:
            usual = (n for n, row in enumerate(rows, 1) if not _missing(row, ReadOptions(), needs))
            names = [str(number) for number in range(1, width + 1)]
            return _header(title, next(usual, 0), delimiter, names, options)
    raise InputError(f"{title} has no column {least}; columns are numbered from 1")


def _header(
    title: str, line: int, delimiter: str, names: list[str], options: ReadOptions
) -> Header:
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise InputError(f"{title}, line {line}: two columns are called {repeated[0]!r}")
    found = candidates(names, options)
    places = {role: names.index(found[role][0]) for role in REQUIRED if found[role]}
    return Header(line, delimiter, names, places)


def _missing(names: Sequence[str], options: ReadOptions, needs: Sequence[str]) -> list[str]:
    found = candidates(names, options)
    return [role for role in needs if role != "label" and not found[role]]


def _is_sentence(cell: str) -> bool:
    spaces = cell.count(" ")
    return spaces >= 3 or (spaces > 0 and cell.rstrip(' "').endswith((".", "!", "?")))
