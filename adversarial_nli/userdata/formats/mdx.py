"""MDX: Markdown with JavaScript's imports, exports, comments and expressions in it."""

import re

from adversarial_nli.userdata.formats import markdown
from adversarial_nli.userdata.prose.blocks import Block

# A statement runs to the next blank line. A wrapped line of prose may start with the same word.
_SCRIPT = re.compile(
    r"^(?:import (?:[\w\s{},*$]{1,2000}?\sfrom )?['\"][^'\"\s]+['\"](?=;| *$| //)"
    r"|(?<![a-z,] \n)(?<![a-z,]\n)export (?:const|default|function|let)\b).*\n?(?:[^`\n].*\n?)*"
    r"|\{/\*(?s:.{0,2000}?)\*/\}",
    re.MULTILINE,
)


def read(text: str) -> list[Block]:
    return markdown.read(_SCRIPT.sub("", text), is_mdx=True)
