"""reStructuredText, through docutils, with the roles and directives that Sphinx adds."""

import re

from docutils.core import publish_parts

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.formats import html
from adversarial_nli.userdata.prose.blocks import HOLE, Block

MAX_CHARACTERS = 2_000_000
MAX_MARKS = 5_000  # of "`" and "*" in one paragraph; the parser is quadratic in them

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,  # a document may not pull in other files, or addresses
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "traceback": True,
    "doctitle_xform": False,
    "syntax_highlight": "none",
    "embed_stylesheet": False,
    "line_length_limit": MAX_CHARACTERS,
}
_ROLE = re.compile(r":([a-z][\w:-]{0,30}):`[~!]?([^`<]{0,500})(?:<[^`]{0,500})?`")
_DIRECTIVE = re.compile(r"^( *)\.\. ([\w:-]+)::(.*)$", re.MULTILINE)
_DOCUTILS = re.compile(
    "note|tip|hint|warning|important|caution|attention|danger|error|admonition|topic|rubric"
    "|image|figure|(?:list-|csv-)?table|contents|role"
)
_NOT_PROSE = re.compile(
    r".*code.*|.*include|.*test.*|.*literal|toctree|index|math|raw|highlight|graphviz|mermaid|todo"
    r"|productionlist|autosummary|meta|ipython|plot"
)


def read(text: str) -> list[Block]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"is over {MAX_CHARACTERS:,} characters long; cut it into parts")
    if any(sum(map(part.count, "`*")) > MAX_MARKS for part in re.split(r"\n\s*\n", text)):
        raise InputError(f"has a paragraph with over {MAX_MARKS:,} backticks and asterisks")
    text = _DIRECTIVE.sub(_directive, _ROLE.sub(_role, text))
    try:
        body = publish_parts(text, writer="html5", settings_overrides=_SETTINGS)["body"]
    except RecursionError:
        raise
    except Exception as error:  # docutils has no class of its own for these
        raise InputError(f"cannot be read as reStructuredText: {error}") from error
    # A variable that is defined elsewhere leaves a gap, and a link to elsewhere its words.
    body = re.sub(r"\|[\w -]{1,40}\|_{0,2}", HOLE, body)
    body = re.sub(r"`([^`<>]{1,200})`__?|(?<=[^\W_]|\])__?(?=[\s.,;:)<])", r"\1", body)
    return html.converted(body)


def _role(match: re.Match[str]) -> str:
    words = " ".join(match[2].split())
    if match[1] in ("sup", "superscript", "sub", "subscript"):
        return match[0]
    # A reference with no words of its own would be given a title from another file.
    is_target = match[1] in ("ref", "doc", "numref") and "<" not in match[0]
    return HOLE if is_target or not words else f"``{words}``"


def _directive(match: re.Match[str]) -> str:
    """One that docutils does not know becomes code, or else leaves its body as a quotation."""
    indent, name = match[1], match[2].lower()
    if _DOCUTILS.fullmatch(name):
        return match[0]
    if _NOT_PROSE.fullmatch(name):
        return f"\n{indent}..\n\n{indent}::\n"
    return f"\n{indent}..\n"
