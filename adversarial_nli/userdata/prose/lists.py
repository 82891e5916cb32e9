"""What a list's items owe to the words that lead in to them."""

import re
from collections.abc import Sequence

from adversarial_nli.userdata.prose.sentences import (
    denies,
    ends_sentence,
    has_verb,
    is_unfinished,
    leads_on,
    starts_low,
)

BULLET = re.compile(
    r"(?:[-*+–•◦▪■‣●○·\uf0a7\uf0b7](?: \[[xX]\])?|(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]"
    r"|\((?:\d{1,2}|[a-z]|[ivx]{2,4})\))\s+"
)
_POINTS_ON = re.compile(r"(?i)\b(?:following|follows?|below|these)\b")
_UNTRUE = re.compile(
    r"(?i)\b(?:myths?|misconceptions?|false(?:ly|hoods?)?|untrue|wrong|incorrect|rumou?rs?|hoax"
    r"|fictional|hypothetical|unproven|alleg\w+|den(?:y|ie[sd])|(?:refut|disput|retract)\w+)\b"
)
# Narrower, since "Dispute resolution" and "False alarms" head text that the writer stands by.
_DISOWNING_TITLE = re.compile(
    r"(?i)\b(?:myths?|misconceptions?|false(?:ly|hoods?)|untrue|rumou?rs?|hoax(?:es)?|debunked"
    r"|allegations?|misinformation)\b|(?:\bnot|\bnever|\bnone|n['’]t)\b.{0,30}\btrue\b"
    r"|\b(?:false|wrong|incorrect|unproven) (?:claims?|statements?|beliefs?|reports?)\b"
    r"|(?:^|\b(?:be|is|are|was|were) )(?:false|wrong|incorrect|fiction)(?: that)?\W*$"
)
_UNSURE = re.compile(
    r"(?i)\b(?:if|unless|whether|when|only|except|any|one|either|some|may|might|would|could|suppose"
    r"|assum\w+|imagine|claim\w*|sa(?:ys?|id)|believe\w*|propos\w+|plan\w*|possible|potential)\b"
)
_PRESENTS_FACTS = re.compile(
    r"(?i)\b(?:notes?|in mind|remember|aware|facts|features|benefits|advantages|changes|events"
    r"|highlights|points|steps|rules|terms|considerations|limitations|restrictions|differences"
    r"|findings|results|summary|details|happened|apply|applies)\b"
)
_MARK = re.compile(r"(?:[,;.]|[,;]? (and|or|and/or))$")


def leads_in(sentence: str) -> bool:
    """Whether a list directly after it may depend on it."""
    unended = sentence.endswith(":") or is_unfinished(sentence)
    points_on = _POINTS_ON.search(sentence) is not None
    return unended or (points_on and casts_doubt(sentence)) or calls_untrue(sentence)


def introduces(sentence: str) -> bool:
    """Whether even a plain paragraph after it depends on it. One after "Background:" does not."""
    return sentence.endswith(":") and (
        casts_doubt(sentence) or has_verb(sentence) or sentence.count(" ") > 2
    )


def calls_untrue(text: str) -> bool:
    return _UNTRUE.search(text) is not None


def disowns_what_follows(sentence: str) -> bool:
    """Whether it is like "None of the following is true", after which no list need be marked."""
    points = re.search(r"(?i)\b(?:the following|follows?|below)\b|\bthese\b.*:", sentence[:500])
    untrue = calls_untrue(sentence) or (denies(sentence) and " true" in sentence)
    return untrue and (bool(points) or sentence.endswith(":"))


def disowns_section(title: str) -> bool:
    """Whether it is like "Myth" or "We found no sign that", under which nothing is asserted."""
    opens_clause = title.rstrip(":. …").lower().endswith(" that") and casts_doubt(title)
    return opens_clause or disowns_what_follows(title) or bool(_DISOWNING_TITLE.search(title))


def disowns_paragraph(sentence: str) -> bool:
    """Whether it is like "Myth: Holt is corrupt.", whose lead-in covers the next sentences too."""
    lead_in, colon, _ = sentence[:500].partition(": ")
    return bool(colon) and disowns_section(lead_in + ":")


def number_of(bullet: str) -> int:
    """An item's place in its list: 2 for "2." or "(b)", and 0 for "-"."""
    mark = bullet.strip().strip("().")
    return int(mark) if mark.isdecimal() else ord(mark) - 96 if re.fullmatch("[a-z]", mark) else 0


def presents_facts(lead_in: str) -> bool:
    """Whether each item holds by itself, as after "Note the following:". In doubt, it does not."""
    return not casts_doubt(lead_in) and _PRESENTS_FACTS.search(lead_in) is not None


def casts_doubt(lead_in: str) -> bool:
    return denies(lead_in) or calls_untrue(lead_in) or _UNSURE.search(lead_in) is not None


def completes(lead_in: str, items: Sequence[str]) -> bool:
    """Whether the items are phrases that finish the lead-in's sentence."""
    if ends_sentence(lead_in) or any(re.search(r"[.!?:]\s|:$", item) for item in items):
        return False
    return all(starts_low(item) or not (ends_sentence(item) or has_verb(item)) for item in items)


def one_sentence(lead_in: str, items: Sequence[str]) -> str:
    """The lead-in and its items. The colon goes if the sentence reads on without it."""
    marks = [_MARK.search(item) for item in items[:-1]]
    link = next((f"{mark[1]} " for mark in marks if mark and mark[1]), "")
    *others, last = (_MARK.sub("", item) for item in items)
    lead_in = lead_in.rstrip(": ")
    colon = "" if leads_on(lead_in) and (link or not others) else ":"
    comma = "; " if any("," in item for item in (*others, last)) else ", "
    return f"{lead_in}{colon} {comma.join([*others, link + last])}."
