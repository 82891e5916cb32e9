"""Markdown, through markdown-it, with what its dialects and site generators add."""

import re
from collections.abc import Iterator
from functools import cache
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.formats import html
from adversarial_nli.userdata.formats.plain import without_front_matter
from adversarial_nli.userdata.prose.blocks import HOLE, Block
from adversarial_nli.userdata.prose.lists import BULLET, disowns_section
from adversarial_nli.userdata.prose.speakers import split_label

MAX_DEPTH = 100  # levels, of which a list takes two
MAX_MARKS = 5_000  # of "<", "[" and "&" in one paragraph; the parser is quadratic in them

_COMPONENT = re.compile(
    r"(?m)^ {0,40}<(/?)[A-Z][a-z][\w.]*"
    r"(\s(?:[^<>{}]|\{[^{}]{0,500}\}|\{\{[^{}]{0,500}\}\}){0,500}?)?(/?)> *$"
)
_TITLE = re.compile(r"""\b(?:title|label|summary|header)=(["'])(.*?)\1""")
_CALLOUT = re.compile(r"(?m)^([ >]{0,40}):::+ ?\w*(.*)$")
# Each is replaced before parsing.
_DIALECTS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"^import (?:.{1,200} from )?['\"][^'\"\s]+['\"];? *$", ""),
        (r"^([ >]{0,40})\[![A-Za-z]+\][-+]? *$", r"\1"),
        (r"^ {0,40}(?:\{%[^{}\n]*%\}|\{\{[<%][^{}\n]*[>%]\}\}) *$", ""),
        (r'^( {0,40})=== "', r'\1!!! tab "'),
        (
            r"^```\{(?:note|tip|hint|warning|important|caution)\}.*\n((?:[^`\n].*\n|\n)*)```",
            r"\n\1",
        ),
        (r"^( {0,8})[•◦▪‣●·][ \t]+", r"\1- "),
        (r"^( {0,40}[-*+] )\[[xX]\] ", r"\1"),
        (r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\d\[\]\n][^\[\]\n]{0,200})\]\]", r"\1"),
        (r" \{#[\w-]+\}$", ""),
    ]
]
_TAG = re.compile(r"<(/?)([\w.-]+)")


def read(text: str, *, is_mdx: bool = False) -> list[Block]:
    text = "".join(_without_components(without_front_matter(text)))
    text = _CALLOUT.sub(lambda match: match[1] + _heading(match[2].strip("[] ")), text)
    for pattern, replacement in _DIALECTS:
        text = pattern.sub(replacement, text)
    return html.converted(_parser(is_mdx).render(text, {"is_mdx": is_mdx}))


def _heading(title: str) -> str:
    """A box's title is kept only if what is in the box depends on it."""
    return f"###### {title}" if disowns_section(title) else ""


def _without_components(text: str) -> Iterator[str]:
    """The text between the tags of components, less the indent of what they wrap."""
    parts = _COMPONENT.split(text)
    yield parts[0]
    depth = 0
    for closes, attributes, is_empty, part in zip(*(parts[n::4] for n in range(1, 5)), strict=True):
        title = _TITLE.search(attributes or "")
        depth = max(depth - 1, 0) if closes else depth + (not is_empty)
        yield f"\n{_heading(title[2]) if title else ''}{dedent(part) if depth else part}"


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 3})
    parser.enable(["table", "strikethrough"]).disable(["code"] if is_mdx else [])
    for plugin in (admon_plugin, deflist_plugin, footnote_plugin, myst_role_plugin):
        parser.use(plugin)
    parser.core.ruler.before("inline", "check", _check)
    parser.core.ruler.push("mend", _mend)
    parser.add_render_rule("myst_role", _role)
    return parser


def _check(state: StateCore) -> None:
    for token in state.tokens:
        if token.level > MAX_DEPTH:
            raise InputError(f"is nested over {MAX_DEPTH} levels deep")
        if token.type == "inline" and sum(map(token.content.count, "<[&")) > MAX_MARKS:
            raise InputError(f"has a paragraph with over {MAX_MARKS:,} tags, links and entities")


def _mend(state: StateCore) -> None:
    for number, token in enumerate(state.tokens):
        opening = state.tokens[number - 1]
        if token.type != "inline":
            continue
        # To Markdown, a paragraph with a rule directly under it is a heading.
        if opening.markup in ("-", "=") and token.content.endswith((".", '."', ".”")):
            opening.tag = state.tokens[number + 1].tag = "p"
        _mend_inline(token, is_mdx=state.env["is_mdx"])


def _mend_inline(inline: Token, *, is_mdx: bool) -> None:
    """Keep apart lines that only stand together, and mark the gap that a variable leaves."""
    first, *others = map(str.strip, inline.content.split("\n"))
    titled = re.fullmatch(r"\*\*[^*]+\*\*", first)
    if others and (titled or any(split_label(line)[0] or BULLET.match(line) for line in others)):
        for token in inline.children or ():
            token.type = "hardbreak" if token.type == "softbreak" else token.type
    closed = {name for end, name in _TAG.findall(inline.content) if end}
    for token in inline.children or ():
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        if tag and tag[2].lower() not in html.TAGS and tag[2] not in closed:
            token.type, token.content = "text", HOLE
        elif is_mdx and token.type == "text":
            token.content = re.sub(r"\{[^{}]*\}", HOLE, token.content)


def _role(renderer: Any, tokens: list[Token], number: int, *_: Any) -> str:
    """The words of MyST's {ref}`words <target>`."""
    words = Token("text", "", 0, content=tokens[number].content.partition(" <")[0])
    return renderer.text([words], 0, {}, {})
