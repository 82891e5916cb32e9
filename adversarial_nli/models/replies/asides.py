"""Blank out what a reply holds but does not assert. Every other character keeps its place."""

import re

from adversarial_nli.models.replies.clauses import split_clauses

QUOTATION = "q"  # stands for a value that was blanked out
_THOUGHT = r"(?:\w+:)?(?:think(?:ing)?|thoughts?|reasoning|analysis|scratchpad|reflection)"
_OPENS_THOUGHT = re.compile(
    rf"[<\[◁]{_THOUGHT}[>\]▷]|<\|channel\|?>(?:analysis|thought)"
    rf"|<\|(?:begin|start)\w*_{_THOUGHT}\|>",
    re.IGNORECASE,
)
_CLOSES_THOUGHT = re.compile(
    rf"[<\[◁]/{_THOUGHT}[>\]▷]|<\|channel\|>final.{{0,40}}?<\|message\|>|<channel\|>|assistantfinal"
    rf"|<\|end\w*_{_THOUGHT}\|>",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"<\|\w+\|>|</\w+>|```\w*(?=\s)|\\(?:text|math)\w*"  # special tokens and markup
    r"|\(?\b(?:yes|true)\W{0,2}(?:/| or )\W{0,2}(?:no|false)\b\)?"  # the choice, restated
    r"|^.*(?:\[ \]|\( \)|☐).*|\[x\]|\(x\)|~~.*?~~"  # an unticked line, a tick, what is struck out
    r"|^[ \t]*(?:(?:\d+[.)]|\(?[a-d]\))(?=[ \t]+\S)|\|.*)"  # an item's mark, and a row of a table
    r"|(?<=\w )(?<!answer is )no\. ?\d+"  # a rank
    r"|\bI(?: would|['’]d) say\b",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"(?P<key>\s*:)?|“[^“”\n]*”')


def without_asides(reply: str) -> str:
    """The reply less its thoughts, quotations and markup. A thought may lack either mark."""
    kept, start = "", 0
    for close in _CLOSES_THOUGHT.finditer(reply):
        opening = _OPENS_THOUGHT.search(reply, start, close.start())
        kept = (kept + reply[start : opening.start()] if opening else "").ljust(close.end(), "\n")
        start = close.end()
    unclosed = _OPENS_THOUGHT.search(reply, start)
    kept += reply[start : unclosed.start() if unclosed else None]
    return _QUOTED.sub(_blank_quotation, _ASIDE.sub(lambda found: " " * len(found[0]), kept))


def _blank_quotation(found: re.Match[str]) -> str:
    """A key stays, and so does a single word, or a value that opens with a verdict."""
    clauses = split_clauses(found[0])
    if found["key"] or sum(len(each.words) for each in clauses) < 2:
        return found[0]
    if clauses[0].known and not clauses[0].has("report"):
        return found[0]
    # In prose it stands for the claim's words. After a name it is a value, and uses that name up.
    is_value = found.string[: found.start()].rstrip().endswith((":", "["))
    return (QUOTATION if is_value else "").ljust(len(found[0]))
