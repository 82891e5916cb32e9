"""Which reader a file or a string needs."""

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.prose.blocks import HOLE, Block
from adversarial_nli.userdata.text import whole_bytes, whole_text

# By suffix, the module whose `read` takes the file's text, or the bytes of one that is binary.
READERS = {
    **dict.fromkeys((".txt", ".text", ".srt", ".vtt"), "plain"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    ".mdx": "mdx",
    ".rst": "rst",
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".pdf": "pdf",
    ".docx": "word",
}
NAMES = "text, Markdown, MDX, reStructuredText, HTML, PDF or Word (.docx)"
_BINARY = ("pdf", "word")
# A string has no suffix, so only marks that plain text would not have can tell.
_HTML = re.compile(r"(?i)\s*<(?:!doctype html|(?:html|body|div|p|h[1-6]|[uo]l|table|article)[ >])")
_MARKDOWN = re.compile(r"(?m)^#{1,6} \w|^```|\w\]\(\S|\*\*\w|\w\\\.|</(?:p|a|b|i|s|em|del|sup)>")


def file_blocks(path: Path, suffix: str) -> list[Block]:
    reader = READERS[suffix]
    if path.name.lower().removesuffix(".gz").endswith(".rst.txt"):  # as Sphinx saves its sources
        reader = "rst"
    content = whole_bytes(path) if reader in _BINARY else whole_text(path)
    return _blocks(reader, content, str(path))


def text_blocks(text: str, title: str) -> list[Block]:
    reader = "html" if _HTML.match(text) else "markdown" if _MARKDOWN.search(text) else "plain"
    return _blocks(reader, text, title)


def _blocks(reader: str, content: str | bytes, title: str) -> list[Block]:
    """A reader's error says what is wrong with the document, and this says which one it is."""
    if isinstance(content, str):
        content = re.sub("\r\n?|[\x0b\x85\u2028\u2029]", "\n", content)
        # A NUL is padding after a sentence, and elsewhere a character that was lost.
        content = re.sub(r"(?<=[.!?])\0+", "", content).replace("\0", HOLE)
    try:
        blocks: Iterable[Block] = import_module(f"{__package__}.{reader}").read(content)
        return list(blocks)
    except RecursionError:
        raise InputError(f"{title} is nested too deeply to read") from None
    except InputError as error:
        raise InputError(f"{title} {error}") from error
