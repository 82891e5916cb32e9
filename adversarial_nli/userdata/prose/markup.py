"""The blocks of a text without their Markdown and HTML. Plain text often holds some of both."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from adversarial_nli.userdata.prose.wrapping import Unwrapper

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("inline")
_PLAIN = MarkdownIt("commonmark").enable("table").disable(["inline", "code"])
_INLINE = MarkdownIt("commonmark").enable("strikethrough")

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?= *[\w\"#-]+ ?[:= ]).*?\n(?:\1|\.\.\.) *$", re.S | re.M
)
# Each is replaced before parsing: what Markdown's dialects and site generators add to it.
_DIALECTS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"^[ >]{0,8}(?::::|!!! |\?\?\? |\[![A-Z]+\]|\[\^[^\]\n]{1,40}\]:|\.\. |\{[%{]).*$", ""),
        (r"^( {0,8})[•◦▪‣●·][ \t]+", r"\1- "),
        (r"^( {0,8}[-*+] )\[[ xX]\] ", r"\1"),
        (r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\d\[\]\n][^\[\]\n]{0,200})\]\]", r"\1"),
        (r"(?<=[^\w\s])<sup\b[^>]{0,200}>.{0,200}?</sup>", ""),  # a note's number, not a power
    ]
]
_LINE_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)
_NOT_PROSE_TAGS = re.compile(
    "h[1-6r]|head|title|script|style|pre|table|t[rdh]|nav|header|footer|aside|form|button|"
    "figure|figcaption|summary|noscript|svg"
)
_BLOCK_TAGS = re.compile("p|div|li|d[dt]|blockquote|section|article|main|details")


def plain_blocks(text: str, *, markdown: bool) -> Iterator[str]:
    """Each paragraph, list item and stray line, on one line. Headings, code and tables give ""."""
    text = _FRONT_MATTER.sub("", text, 1)
    for pattern, replacement in _DIALECTS:
        text = pattern.sub(replacement, text)
    unwrapper = Unwrapper(text, markdown=markdown)
    links: dict[str, Any] = {}
    opening = Token("", "", 0)
    for token in (_MARKDOWN if markdown else _PLAIN).parse(text, links):
        if token.type == "html_block":
            for block in _HtmlBlocks().read(token.content):
                yield from unwrapper.unwrap(block)
        elif token.type == "inline" and _is_paragraph(opening, token.content):
            for line in unwrapper.unwrap(_LINE_BREAK.sub("\n", token.content)):
                yield "".join(_words(_INLINE.parseInline(line, links)[0].children or []))
        elif token.content:
            yield ""
        opening = token


def _is_paragraph(opening: Token, content: str) -> bool:
    # To Markdown, a paragraph with a rule directly under it is a heading.
    ruled_off = opening.markup in ("-", "=") and content.endswith((".", '."', ".”"))
    return opening.type == "paragraph_open" or ruled_off


def _words(tokens: list[Token]) -> Iterator[str]:
    """Code within a sentence stays, since the sentence needs it. Struck-out words go."""
    struck = 0
    for token in tokens:
        struck += token.nesting if token.tag == "s" else 0
        if token.type in ("text", "code_inline") and not struck:
            yield token.content


class _HtmlBlocks(HTMLParser):
    def read(self, html: str) -> list[str]:
        self._blocks: list[list[str]] = [[]]
        self._hidden_by: str | None = None
        self.feed(html.replace("<![", "<!-["))  # older Pythons fail on an unknown <![section
        self.close()
        return [text for block in self._blocks if (text := "".join(block).strip())]

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if not self._hidden_by and tag != "hr" and _NOT_PROSE_TAGS.fullmatch(tag):
            self._hidden_by = tag
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self._blocks[-1].append(data)

    def _separate(self, tag: str) -> None:
        if tag == "br":
            self._blocks[-1].append("\n")
        elif _BLOCK_TAGS.fullmatch(tag) or _NOT_PROSE_TAGS.fullmatch(tag):
            self._blocks.append([])
