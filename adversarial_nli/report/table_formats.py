"""The table of runs as text, CSV, Markdown or LaTeX. In each, users' names stay text."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from adversarial_nli.report.table import METRICS, Line, Metric, ModelTable, RunTable, best_rule_of
from adversarial_nli.report.words import printable

# An underscore between two letters or digits starts no emphasis.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # or the line's `\\` would take them
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
    }
)


def as_text(table: RunTable) -> str:
    lines = ["  ".join(row) for row in _aligned(table, printable)]
    return "\n".join([*lines, *(printable(f"Note: {note}") for note in table.notes)])


def as_markdown(table: RunTable) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", printable(text))

    head, *body = _aligned(table, escaped)
    rule = [
        ("" if number < table.TEXT_COLUMNS else ":").rjust(len(cell), "-")
        for number, cell in enumerate(head)
    ]
    lines = [f"| {' | '.join(row)} |" for row in (head, rule, *body)]
    return "\n".join([*lines, *(f"\nNote: {escaped(note)}" for note in table.notes), ""])


def as_latex(table: RunTable) -> str:
    """A `tabular` that needs no package. The notes are comments."""
    rows = _aligned(table, lambda text: printable(text).translate(_LATEX))
    head, *body = (f"{' & '.join(row)} \\\\" for row in rows)
    columns = ("l" * table.TEXT_COLUMNS).ljust(len(rows[0]), "r")
    lines = [f"\\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    notes = (f"% {printable(note)}" for note in table.notes)
    return "\n".join([*lines, r"\end{tabular}", *notes, ""])


def as_csv(table: RunTable) -> str:
    """For programs: figures are named as in `results.json`, and nothing is rounded."""
    from adversarial_nli.userdata.tables import guard_cell

    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    records = _by_model(table) if isinstance(table, ModelTable) else map(_record, table.lines)
    for number, record in enumerate(records):
        if not number:
            writer.writerow(map(guard_cell, record))
        writer.writerow(guard_cell(v) if isinstance(v, str) else v for v in record.values())
    return file.getvalue()


FORMATS = {".csv": as_csv, ".md": as_markdown, ".tex": as_latex}


def _record(line: Line) -> dict[str, object]:
    record: dict[str, object] = {"set": line.name, "slice": line.tag, "model": line.group.label}
    record["runs"] = len(line.figures)
    record |= {key: line.mean(key) for key in ("n", "n_pairs", "n_sets", "n_unreadable")}
    for metric in METRICS:
        record |= _figure(metric.key, line, metric)
    results = (run.configs[line.name] for run in line.group.runs.values())
    digests = dict.fromkeys(result.rows_digest for result in results if result.rows_digest)
    return record | {"folders": "; ".join(line.group.runs), "rows_digest": "; ".join(digests)}


def _by_model(table: ModelTable) -> Iterator[dict[str, object]]:
    for metric, present, lines in table.by_set():
        record: dict[str, object] = {"set": present[0].name, "slice": present[0].tag}
        record["measure"] = metric.key
        for group, line in zip(table.groups, lines, strict=True):
            record |= _figure(group.label, line, metric)
        yield record | {"best_shortcut": best_rule_of(present)}


def _figure(column: str, line: Line | None, metric: Metric) -> dict[str, object]:
    cells: dict[str, object] = {column: line and line.mean(metric.key)}
    cells[f"{column}_sd"] = line and line.deviation(metric.key)
    if metric.interval:
        ends = line and line.interval(metric.interval)
        cells[f"{column}_low"], cells[f"{column}_high"] = ends or (None, None)
    return cells


def _aligned(table: RunTable, escaped: Callable[[str], str]) -> list[list[str]]:
    rows = [list(map(escaped, row)) for row in table.cells()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        [
            cell.ljust(width) if number < table.TEXT_COLUMNS else cell.rjust(width)
            for number, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        for row in rows
    ]
