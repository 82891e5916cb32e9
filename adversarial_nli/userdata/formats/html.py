"""HTML, through lxml. Markdown, reStructuredText and Word come here too, once they are HTML."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lxml import etree
from lxml.html import defs

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.prose.blocks import HOLE, LOWEST, Block, Kind
from adversarial_nli.userdata.prose.lists import BULLET, disowns_section, number_of
from adversarial_nli.userdata.prose.sentences import ends_sentence, is_unfinished, runs_on
from adversarial_nli.userdata.prose.tidy import superscript

MAX_DEPTH = 250  # elements inside one another
TAGS = defs.tags
_UNSEEN = {"head", "script", "style", "template", "noscript", "select", "textarea", "rt"}
_PICTURES = {"img", "svg", "math", "video", "audio", "iframe", "object", "canvas", "input"}
_BLOCKS = (defs.block_tags - {"del", "ins"}) | {"html", "body", "main", "article", "section"}
_BLOCKS |= {"aside", "header", "footer", "nav", "figure", "figcaption", "details", "summary"}
# By an element's tag, its role, or a word of its class or its id.
_KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary"), Kind.HEADING),
    **dict.fromkeys(("del", "s", "strike"), Kind.STRUCK),
    **dict.fromkeys(("figcaption", "caption", "doc-footnote", "doc-endnotes"), Kind.NOTE),
    **dict.fromkeys(("nav", "footer", "dialog", "navigation", "banner"), Kind.FURNITURE),
    **dict.fromkeys(("contentinfo", "complementary", "search", "alertdialog"), Kind.FURNITURE),
    "pre": Kind.CODE,
}
_NOTES = re.compile(r"(?i)^(?:(?:foot|end)notes?|references|reflist)\b")
_TITLES = {"admonition-title", "topic-title"}
_FURNITURE = re.compile(
    r"(?i)(?:^|[-_])(?:cookies?|consent|nav(?:bar|header|footer|igation)?|menu|breadcrumbs?|toc"
    r"|(?:sphinx)?sidebar|footer|share|social|newsletter|subscribe|advert\w*|ads?|promo|related"
    r"|comments|copyright)(?:$|[-_])"
)
_HIDDEN = re.compile(r"display: *none|visibility: *hidden")


def read(text: str) -> list[Block]:
    """The blocks of a web page, without what surrounds its content."""
    return _Walker(text, is_page=True).blocks


def converted(text: str) -> list[Block]:
    """The blocks of HTML that was made from another format, and so is all content."""
    return _Walker(text, is_page=False).blocks


class _Walker:
    def __init__(self, text: str, *, is_page: bool) -> None:
        self.blocks: list[Block] = []
        self._parts: list[str] = []
        self._linked = 0  # characters of those parts that are in links
        self._depth, self._is_item, self._is_page = 0, False, is_page
        self._content: set[Any] = set()
        self._items: Counter[Any] = Counter()  # met so far, by numbered list
        self._number = 0
        parser = etree.HTMLParser(
            encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
        )
        root = etree.fromstring(text.encode(errors="replace"), parser)
        if root is None:
            return
        roots = [root, *root.itersiblings("*")]  # there may be more after </html>
        for each in roots:
            _check_depth(each)
        # These hold the content, whatever their classes say.
        self._mains = {each for each in root.iter("*") if "main" in (each.tag, each.get("role"))}
        for held in (*self._mains, *root.iter("h1")):
            self._content.update(held.iterancestors(), [held])
        self._size = len(_text(root))
        for each in roots:
            self._walk(each, in_main=not (is_page and self._mains))

    def _walk(self, element: Any, *, in_main: bool) -> None:
        tag = element.tag
        in_main = in_main or element in self._mains
        if tag in _UNSEEN:
            return
        if _is_unseen(element):
            self.blocks.append(Block(Kind.HIDDEN, _text(element)))
        elif not in_main and element not in self._content:
            self._add(Kind.FURNITURE, element)
        elif kind := self._kind(element):
            self._add(kind, element)
        elif tag in _PICTURES:
            self._parts.append(HOLE)
        elif tag == "sup" or "footnote-ref" in element.get("class", ""):
            self._parts.append(_raised(element))
        elif tag == "br":
            self._parts.append("\v")
        elif tag == "table" and not _is_for_layout(element):
            self._flush()
            self.blocks.append(_table(element, self._depth))
        else:
            is_block, nests = tag in _BLOCKS, tag in ("li", "dd", "blockquote")
            if is_block:
                self._flush()
            self._depth += nests
            if tag == "li":
                self._is_item, self._number = True, self._count(element.getparent())
            self._linked += len(_text(element)) if tag == "a" and element.get("href") else 0
            self._parts.append(element.text or "")
            for child in element:
                self._walk(child, in_main=in_main)
                self._parts.append(child.tail or "")
            if is_block:
                self._flush()
            self._depth -= nests
            self._is_item &= tag != "li"

    def _count(self, parent: Any) -> int:
        """The number of a list's next item, or 0 if it has bullets."""
        if parent is None or parent.tag != "ol":
            return 0
        self._items[parent] += 1
        start = re.match(r"\d{1,9}", parent.get("start", ""))
        return self._items[parent] + (int(start[0]) - 1 if start else 0)

    def _kind(self, element: Any) -> Kind | None:
        if kind := _KINDS.get(element.tag) or _KINDS.get(element.get("role")):
            return kind
        if "line-through" in element.get("style", ""):
            return Kind.STRUCK
        if element.tag not in _BLOCKS or element in self._content:
            return None
        # A section's id is often made from its heading, and so says nothing of its job.
        titled = len(element) and _KINDS.get(element[0].tag) is Kind.HEADING
        named = "" if titled or element.tag == "section" else element.get("id", "")
        names = f"{element.get('class', '')} {named}".split()
        if _TITLES.intersection(names):
            return Kind.HEADING if disowns_section(_text(element)) else Kind.NOTE
        if any(map(_NOTES.match, names)):
            return Kind.NOTE
        beside = element.tag in ("aside", "header") and "admonition" not in names
        is_named = self._is_page and (beside or any(map(_FURNITURE.search, names)))
        return Kind.FURNITURE if is_named and len(_text(element)) < self._size * 0.7 else None

    def _add(self, kind: Kind, element: Any) -> None:
        if element.tag in _BLOCKS:
            self._flush()
        level = int(element.tag[1]) if re.fullmatch("h[1-6]", element.tag) else LOWEST
        self.blocks.append(Block(kind, _text(element), self._depth, level=level))

    def _flush(self) -> None:
        """End the paragraph. One that is all links and no sentence is part of a menu."""
        text = "".join(self._parts)
        is_menu = self._is_page and self._linked > 0.9 * len(" ".join(text.split()))
        self._parts, self._linked = [], 0
        for line in _lines(text):
            kind = Kind.FURNITURE if is_menu and not ends_sentence(line) else Kind.TEXT
            typed = None if self._is_item else BULLET.match(line)
            text, depth = (line[typed.end() :], self._depth + 1) if typed else (line, self._depth)
            is_item = self._is_item or bool(typed)
            number = number_of(typed[0]) if typed else self._number * is_item
            self.blocks.append(Block(kind, text, depth, is_item=is_item, number=number))
            self._is_item = False


def _check_depth(root: Any) -> None:
    depth = 0
    for event, _ in etree.iterwalk(root, ("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH:
            raise InputError(f"is nested over {MAX_DEPTH} elements deep; close its tags")


def _lines(text: str) -> Iterator[str]:
    """A paragraph's parts between its <br>s, but for those inside a sentence."""
    held: list[str] = []
    for line in text.replace("\f", " ").split("\v"):
        line = " ".join(line.split())
        if not line.strip(f"{HOLE} "):  # a picture by itself is part of no sentence
            continue
        if held and (
            BULLET.match(line) or not (runs_on(held[-1], line) or is_unfinished(held[-1]))
        ):
            yield " ".join(held)
            held = []
        held.append(line)
    if held:
        yield " ".join(held)


def _is_unseen(element: Any) -> bool:
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return element.tag in _UNSEEN or bool(hidden)


def _raised(element: Any) -> str:
    """A raised link is a note's mark, and is written as one that `tidy` removes."""
    is_link = element.xpath("ancestor-or-self::a|.//a")
    return "[1]" if is_link else superscript("".join(element.itertext()))


def _text(element: Any) -> str:
    """All the words that an element shows."""
    parts = [element.text or ""]
    for child in element:
        space = " " if child.tag in _BLOCKS or child.tag == "br" else ""
        if child.tag == "sup":
            parts.append(_raised(child))
        elif not _is_unseen(child) and _KINDS.get(child.tag) is not Kind.STRUCK:
            parts += [space, _text(child), space]
        parts.append(child.tail or "")
    return "".join(parts)


def _rows(table: Any) -> list[list[Any]]:
    return [row.xpath("td|th") for row in table.xpath("tr|thead/tr|tbody/tr|tfoot/tr")]


def _is_for_layout(table: Any) -> bool:
    """Whether it only places paragraphs on the page, as in an old site or an email."""
    rows = _rows(table)
    if table.get("role") == "presentation" or len(rows) < 2 or max(map(len, rows)) < 2:
        return True
    headed = any(cell.tag == "th" for cell in rows[0])
    return not headed and bool(table.xpath(".//table|.//h1|.//h2|.//td/p[2]"))


def _table(table: Any, depth: int) -> Block:
    cells = _rows(table)
    spans = (
        cell.get(name, "1") for row in cells for cell in row for name in ("colspan", "rowspan")
    )
    has_header = all(cell.tag == "th" or cell.xpath(".//b|.//strong") for cell in cells[0][1:])
    is_sideways = not has_header and all(row and row[0].tag == "th" for row in cells)
    is_plain = set(spans) == {"1"} and not is_sideways and table.find("caption") is None
    rows = tuple(tuple(map(_text, row)) for row in cells) if is_plain else ()
    return Block(Kind.TABLE, _text(table), depth, rows=rows, has_header=has_header)
