"""From the text of a document to its paragraphs of prose, each on one line."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from adversarial_nli.userdata.prose.markup import plain_blocks
from adversarial_nli.userdata.prose.sentences import is_boilerplate, is_phrase, is_prose

# Colour codes, control characters, soft hyphens, zero-width spaces and marks of writing direction.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_CITATION = re.compile(
    r"""
    \ ?\[(?:
        \d{1,3}(?:\ ?[,;–-]\ ?\d{1,3})*       # [12], [3, 4], [5-7]
      | [a-z] | (?:note|nb|n)\ \d+ | [\^@][^\[\]]{1,80}  # a note, in Wikipedia or in Markdown
      | edit | sic | update | [a-z ]{1,30}(?:\?|\ needed|\ link|\ verification)
    )\](?::\ ?\d{1,4}(?:[–-]\d+)?(?=\ [A-Z]|$))?(?![a-z])  # a page number may follow
    | \ ?\((?:see\ )?https?://[^\s()]{1,500}\)
    """,
    re.VERBOSE,
)


def paragraphs_of(text: str, *, markdown: bool = False) -> list[str]:
    """The paragraphs of a text. Unless it is `markdown`, an indent does not mark code."""
    blocks = _blocks(text, markdown)
    # A text that is one line, such as a caption, often lacks its full stop.
    fits = is_phrase if len(blocks) == 1 else is_prose
    return [block for block in blocks if fits(block) and not is_boilerplate(block)]


def paragraphs_of_sentences(sentences: Iterable[str]) -> list[str]:
    """The paragraphs of a text that was cut into sentences: a run of them is one paragraph."""
    blocks = (block for sentence in sentences for block in _blocks(sentence, False) or [""])
    runs = groupby(blocks, lambda block: is_prose(block) and not is_boilerplate(block))
    return [" ".join(run) for kept, run in runs if kept]


def _blocks(text: str, markdown: bool) -> list[str]:
    text = "\n".join(text.replace("\f", "\n").splitlines())
    blocks = plain_blocks(_INVISIBLE.sub("", text), markdown=markdown)
    return [unicodedata.normalize("NFC", _tidy(block)) for block in blocks]


def _tidy(block: str) -> str:
    block = " ".join(_INVISIBLE.sub("", block).split())  # an entity can spell any character
    return _CITATION.sub("", block).strip()
