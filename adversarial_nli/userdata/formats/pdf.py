"""PDF, through PDFium: the words of each page, gathered into lines by where they stand."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median, median_low
from typing import Any

import pypdfium2
from pypdfium2 import raw

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.formats.layout import Line, blocks_of
from adversarial_nli.userdata.prose.blocks import HOLE, Block, Kind
from adversarial_nli.userdata.prose.tidy import superscript
from adversarial_nli.userdata.text import MAX_DOCUMENT

MAX_PAGES = 5_000

_HYPHENS = "\ufffe\x02"  # PDFium's marks for one at the end of a line
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?")
_FIXED_WIDTH = re.compile(rb"(?i)mono|courier|consol|menlo|cmtt|sftt|txtt|nimbusmon")
# All in ems.
_SAME_LINE, _RAISED, _COLUMN_GAP = 0.7, 0.2, 1.0


@dataclass(slots=True)
class _Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    index: int


@dataclass(frozen=True, slots=True)
class _Row:
    """A line, and its place on the page."""

    text: str
    left: float
    baseline: float
    size: float
    is_fixed_width: bool


def read(data: bytes) -> Iterator[Block]:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(f"has over {MAX_PAGES:,} pages; cut it into parts")
            pages = list(_pages(pdf))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("is locked with a password; save a copy without one") from error
        raise InputError("is a damaged PDF, or none") from error
    if not any(pages):
        raise InputError("has no text, only pictures as a scan does; run OCR on it first")
    return blocks_of(_laid_out(pages))


def _pages(pdf: Any) -> Iterator[list[_Row] | None]:
    """The rows of each page; None for a scan, which has a picture and hardly a word."""
    characters = 0
    for page in pdf:
        text = page.get_textpage()
        if (characters := characters + text.count_chars()) > MAX_DOCUMENT:
            raise InputError(f"is over {MAX_DOCUMENT:,} characters long; cut it into parts")
        words = list(_words(text))
        has_spaces = sum(_has_space(text.raw, word) for word in words[:60]) > len(words[:60]) / 4
        rows = [_row(text.raw, line, has_spaces=has_spaces) for line in _by_line(words)]
        few = sum(len(row.text.split()) for row in rows) < 3
        yield None if few and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) else rows
        page.close()


def _words(page: Any) -> Iterator[_Word]:
    """Each word, and by itself any smaller end of one, which may be a note's number."""
    text, count = page.get_text_range(), page.count_chars()
    if len(text) != count:  # the offsets would not be PDFium's own
        codes = (raw.FPDFText_GetUnicode(page, n) for n in range(count))
        text = "".join(chr(c) if 0 < c < 0xD800 or 0xDFFF < c < 0x110000 else HOLE for c in codes)
    handle, matrix, box = page.raw, raw.FS_MATRIX(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()

    def size_at(index: int) -> float:
        raw.FPDFText_GetMatrix(handle, index, matrix)
        return abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d) or 1.0

    def word(start: int, end: int, size: float) -> _Word:
        raw.FPDFText_GetCharOrigin(handle, start, x, y)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        return _Word(text[start:end], x.value, box.right, y.value, size, start)

    for match in _WORD.finditer(text):
        start, end = match.span()
        size = size_at(start)
        if not match[0].isalpha():
            for index in range(start + 1, end):
                if not 0.85 < (other := size_at(index)) / size < 1.18:
                    yield word(start, index, size)
                    start, size = index, other
        yield word(start, end, size)


def _by_line(words: list[_Word]) -> Iterator[list[_Word]]:
    line: list[_Word] = []
    for word in words:
        if line and abs(word.baseline - line[0].baseline) > _SAME_LINE * max(
            word.size, line[0].size
        ):
            yield line
            line = []
        line.append(word)
    if line:
        yield line


def _has_space(page: Any, word: _Word) -> bool:
    """Whether the file has a space before it, and not only a gap that PDFium took for one."""
    space = raw.FPDFText_GetUnicode(page, word.index - 1) in (0x20, 0xA0)
    return space and not raw.FPDFText_IsGenerated(page, word.index - 1)


def _row(page: Any, words: list[_Word], *, has_spaces: bool) -> _Row:
    """On a page that `has_spaces`, any other gap in a short line parts two cells."""
    size = median(word.size for word in words)
    baseline = median_low(word.baseline for word in words)
    gaps = [(b.left - a.right) / size for a, b in pairwise(words)]
    # A justified line's spaces are wide, but all alike.
    is_justified = len(gaps) > 2 and max(gaps) < 1.3 * min(gaps)
    wide = _COLUMN_GAP * (2 if is_justified else 1)
    parts = [words[0].text]
    for (before, word), gap in zip(pairwise(words), gaps, strict=True):
        if word.size < 0.9 * before.size and word.baseline - before.baseline > _RAISED * size:
            parts.append(superscript(word.text))
        elif word.index == before.index + len(before.text) or (gap < 0.1 and word.text[0] in ".,;"):
            parts.append(word.text)
        else:
            is_apart = gap > wide or (has_spaces and len(words) < 12 and not _has_space(page, word))
            parts.append(("\t" if is_apart and before.text[-1] not in ".:" else " ") + word.text)
    text = re.sub(f"[{_HYPHENS}]", "-", "".join(parts))
    is_fixed_width = all(_is_fixed_width(page, word.index) for word in words)
    return _Row(text, words[0].left, baseline, round(size, 1), is_fixed_width)


def _is_fixed_width(page: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    return _FIXED_WIDTH.search(name.value) is not None


def _laid_out(pages: list[list[_Row] | None]) -> list[list[Line]]:
    """Each row as a line, by how it differs from the body of the text."""
    styles: Counter[tuple[float, bool]] = Counter()
    for row in (row for rows in pages for row in rows or ()):
        styles[row.size, row.is_fixed_width] += len(row.text)
    [((size, is_typewritten), _)] = styles.most_common(1)
    leading = _leading(pages, size)
    laid_out = []
    for number, rows in enumerate(pages, 1):
        lines = [Line(HOLE, number, 0, True, Kind.SCAN)] if rows is None else []
        margin = min((row.left for row in rows or ()), default=0)
        for above, row in pairwise(rows[:1] + rows if rows else []):
            kind = Kind.HEADING if row.size > 1.15 * size else Kind.TEXT
            if row.is_fixed_width and not is_typewritten:
                kind = Kind.CODE
            drop = above.baseline - row.baseline
            gap = drop > 1.15 * leading * row.size or abs(above.size - row.size) > 1
            lines.append(Line(row.text, number, round(2 * (row.left - margin) / size), gap, kind))
        laid_out.append(_with_footnotes(lines, rows or [], size))
    return laid_out


def _leading(pages: list[list[_Row] | None], size: float) -> float:
    """How far apart the lines of a paragraph are, in ems."""
    pairs = [(a, b) for rows in pages for a, b in pairwise(rows or ()) if a.size == b.size == size]
    drops = [(a.baseline - b.baseline) / size for a, b in pairs if b.text[0].islower()]
    return median([drop for drop in drops if 0.9 < drop < 2.6] or [1.3])


def _with_footnotes(lines: list[Line], rows: list[_Row], size: float) -> list[Line]:
    """Small print under the body of a page, from its first note's mark, is its footnotes."""
    body = [n for n, row in enumerate(rows) if row.size > 0.93 * size and len(row.text) > 60]
    for start in range(body[-1] + 1 if body else len(rows), len(rows)):
        if rows[start].size <= 0.93 * size and re.match(r"[\d*†‡⁰¹²³⁴-⁹]", rows[start].text):
            small = (n for n in range(start, len(rows)) if rows[n].size <= 0.93 * size)
            for n in small:
                lines[n] = replace(lines[n], kind=Kind.NOTE)
            break
    return lines
