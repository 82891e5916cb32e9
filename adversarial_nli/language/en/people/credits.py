"""Two people whom a claim credits with different work: "directed by A and written by B"."""

import re

from adversarial_nli.language.en.lexicon.features import NAME_CUES
from adversarial_nli.language.en.people.names import Name
from adversarial_nli.language.en.people.relations import Relation

# The first group is filled where one person has several credits: "written and directed by".
_CREDIT = re.compile(r"(?:(?<=\s)|^)(?:(\w+ed|written),? (?:and )?)?([\w-]+) by $")
_CAST = re.compile(r"\bstar(?:s|red|ring) $")
_FILM = r"['’]s? (?:[\w-]+ ){0,3}(?:film|movie|drama|comedy|thriller)\b"
_FILM_STARS = re.compile(rf"{_FILM}(?: [A-Z\d][\w:'’]*)* (?:stars|starred|features|featured) ")
_ACTS_IN = re.compile(r" (?:has )?(?:stars|starred|acts|acted|appears|appeared) in ")


def credit_before(text: str) -> str | None:
    """The one credit that `text` ends by giving, such as "directed" or "starring"."""
    if _CAST.search(text):
        return None if re.search(r"\bby,? (?:and )?\w+ $", text) else "starring"
    match = _CREDIT.search(text)
    return match[2] if match and not match[1] and match[2] in NAME_CUES["credit"] else None


def credit_relation(claim: str, first: Name, second: Name) -> Relation | None:
    """The tie between two names, if each has a credit of its own."""
    between, after = claim[first.end : second.start], claim[second.end :]
    if _FILM_STARS.fullmatch(between) and not after.startswith(("'", "’")):
        return Relation(first, second, ("made", "starring"), "film_of", None, personal=False)
    if _ACTS_IN.fullmatch(between) and re.match(_FILM, after):
        return Relation(first, second, ("starring", "made"), "film_of", None, personal=False)
    one, other = (credit_before(claim[: name.start]) for name in (first, second))
    if not one or not other or one == other:
        return None
    return Relation(first, second, (one, other), "credit", None, personal=False)
