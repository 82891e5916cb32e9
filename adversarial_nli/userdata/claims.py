"""The claims that an answer makes, each worded so that it can be judged alone.

Text is passed over only if all of it is in the closed vocabulary of `talk.tsv`. So where a sentence
stands, or how it starts, can hide nothing.
"""

import math
import re
import textwrap
from pathlib import Path

from adversarial_nli.language.segment import split_sentences
from adversarial_nli.userdata.answer_lines import BOLD_LEVEL, Line, lines_of
from adversarial_nli.userdata.prose.sentences import is_doubtful_split

MAX_CLAIM = 600  # characters; a longer sentence would leave a model no room for its evidence
_MAX_LEAD_IN = 200  # characters; a longer one is judged once, and not again with each item
_MAX_TALK = 300  # characters

_LINES = Path(__file__).with_name("talk.tsv").read_text(encoding="utf-8").splitlines()
_TALK = {
    tuple(phrase.split()): line.startswith("courtesy")
    for line in _LINES
    if not line.startswith("#")
    for phrase in line.partition("\t")[2].split(", ")
}
_LONGEST_PHRASE = max(map(len, _TALK))
_IN_FULL = {
    "can't": "cannot",
    "n't": " not",
    "'s": " is",
    "'m": " am",
    "'re": " are",
    "'d": " would",
}
_SHORT_FORM = re.compile("|".join(_IN_FULL))
# A sign such as a tick or a currency's is a word, since it can be all that an answer says.
_WORD = re.compile(r"""[^\W_]+|[^\w\s.,:;!?'"“”‘’()\[\]*#`~|=…–—-]""")
_CITATION = re.compile(r"(?:\s*\[\^?\d{1,3}\])+\W*")
_OPENING = re.compile(r"[^,:!]+[,:!]\s+")


def claims_of(answer: str, *, whole: bool = False) -> list[str]:
    """Each sentence that claims something. One that follows a lead-in starts with it.

    With `whole`, it is the answer as it stands, unless that claims nothing.
    """
    claims: list[str] = []
    lead_ins: list[Line] = []  # those that are open, the outermost first
    is_unused = False  # whether the last lead-in has yet to be joined to anything
    in_list = False  # whether the line before is part of a list
    for line in lines_of(answer):
        if is_unused and line.level and lead_ins[-1].level in (0, BOLD_LEVEL):
            # What stands right over a heading is over the other headings of that level too.
            lead_ins[-1] = lead_ins[-1]._replace(level=line.level - 0.5)
        while lead_ins and not _governs(lead_ins[-1], line, is_unused, in_list):
            if is_unused:
                claims.append(_joined(lead_ins))
            lead_ins.pop()
            is_unused = False
        in_list = line.is_item or (in_list and line.indent > 0)
        sentences = _sentences(line.text)
        last = _claim_in(sentences.pop(), leads_in=True) if line.leads_in and sentences else ""
        said = [claim for claim in map(_claim_in, sentences) if claim]
        if len(_joined(lead_ins, last)) > _MAX_LEAD_IN and last:
            said, last = [*said, last], ""
        if said:
            claims += [_joined(lead_ins, claim) for claim in said]
            is_unused = False
        if last:
            lead_ins.append(line._replace(text=last.removesuffix(":").removesuffix(".") + ":"))
            is_unused = True
    if is_unused:
        claims.append(_joined(lead_ins))
    if whole and claims:
        return [answer]
    return [piece for claim in claims for piece in _pieces(claim)]


def _governs(lead_in: Line, line: Line, is_unused: bool, in_list: bool) -> bool:
    """A heading holds for its section, and an item for what is indented under it.

    Any other lead-in holds for its list, or for the paragraphs up to the next lead-in.
    """
    if line.level:
        return 0 < lead_in.level < line.level
    if 0 < lead_in.level <= BOLD_LEVEL - 1 or line.indent > lead_in.indent:
        return True
    if lead_in.is_item:
        return is_unused and not line.is_item
    if is_unused or line.indent < lead_in.indent - 1:
        return is_unused
    return line.is_item or not (in_list or line.leads_in)


def _sentences(text: str) -> list[str]:
    """Two that may be one stay together, since half a sentence can say what the whole denies."""
    groups: list[list[str]] = []
    for sentence in split_sentences(text):
        if groups and is_doubtful_split(groups[-1][-1], sentence):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return [" ".join(group) for group in groups]


def _joined(lead_ins: list[Line], text: str = "") -> str:
    return " ".join([*(each.text for each in lead_ins), text]).strip().removesuffix(":")


def _claim_in(sentence: str, *, leads_in: bool = False) -> str:
    """The sentence without any opening such as "Based on the passages,"; empty if all is such."""
    start = 0
    while start < _MAX_TALK and (opening := _OPENING.match(sentence, start)):
        if not _is_talk(opening[0], opening[0].rstrip().endswith(":")):
            break
        start = opening.end()
    rest = sentence[start:]
    return "" if _CITATION.fullmatch(rest) or _is_talk(rest, leads_in) else rest


def _is_talk(text: str, leads_in: bool) -> bool:
    """Whether it is all phrases of the table, one of them a courtesy unless it `leads_in`."""
    if len(text) > _MAX_TALK:
        return False
    text = _SHORT_FORM.sub(lambda short: _IN_FULL[short[0]], text.casefold().replace("’", "'"))
    text = re.sub(r" (?:is|are)(?: as follows)?:\s*$", "", text)  # as in "The answer is:"
    words = tuple("N" if word.isdecimal() else word for word in _WORD.findall(text))
    # For each number of words that phrases can cover, whether a courtesy can be among those.
    covered = {0: False}
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            if start in covered and (is_courtesy := _TALK.get(words[start:end])) is not None:
                covered[end] = covered.get(end, False) or covered[start] or is_courtesy
    return len(words) in covered and (covered[len(words)] or leads_in or not words)


def _pieces(claim: str) -> list[str]:
    """The claim, or if it is too long, parts of about equal length."""
    if len(claim) <= MAX_CLAIM:
        return [claim]
    width = len(claim) // math.ceil(len(claim) / (0.9 * MAX_CLAIM)) + MAX_CLAIM // 10
    return textwrap.wrap(claim, width, break_on_hyphens=False)
