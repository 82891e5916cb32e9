"""Who speaks in a transcript or a chat."""

import re
from collections import Counter
from collections.abc import Sequence

from adversarial_nli.language.en.lexicon.features import NOUNS
from adversarial_nli.userdata.prose.sentences import ends_sentence
from adversarial_nli.userdata.prose.words import is_word

_TIME = r"[\[(]?(?:[\d/.-]{6,10},? )?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?[\])]?"
_NAME = r"[^\W\d][\w.'’@-]{0,30}(?:,? (?:[A-Z\d][\w.'’-]{0,30}|of|the|for|and|de|van|von)){0,7}"
_LABEL = re.compile(
    rf"(?:{_TIME}\s(?:- )?)?(?:>> ?)?\**(?:"
    rf"(?P<name>{_NAME})(?: [-–—]{{1,2}} {_NAME})?(?: \([^()]{{1,120}}\))?(?: {_TIME})?\**:\**"
    r"|(?P<letter>[QA]\.)"
    rf"|[\[<](?P<bracketed>{_NAME})[\]>]:?|(?P<timed>{_NAME})\s+{_TIME}$)(?:\s+|$)"
)
_ROLES = {"q", "a", "me", "agent", "customer", "user", "assistant", "speaker", "caller", "client"}
_ROLES |= {"interviewer", "operator", "chair", "host", "bot", "human", "patient", "witness"}
_ROLES |= NOUNS["human"] | NOUNS["occupation"]
# What follows one of these is not the writer's own statement, so the label stays.
_NOT_SAID = re.compile(r"(?i)myth|false|wrong|incorrect|rumou?r|claim|allegation|example|if")


def split_label(text: str) -> tuple[str, str]:
    """What may be a speaker's name at the start of the text, or "", and the rest."""
    match = _LABEL.match(text)
    name = match and (match["name"] or match["letter"] or match["bracketed"] or match["timed"])
    if not match or not name or _NOT_SAID.fullmatch(name.split()[0]):
        return "", text
    return name, text[match.end() :]


def is_transcript(texts: Sequence[str]) -> bool:
    """Whether people take turns in these paragraphs. "Note:" and "Returns:" are nobody."""
    labelled = map(split_label, texts)
    turns = Counter(name for name, said in labelled if name and _may_speak(name, said))
    if "Q." not in turns:  # "A." is then an initial, or an item's letter
        del turns["A."]
    share = turns.total() / max(len(texts), 1)
    return share >= 0.4 or (share >= 0.1 and sum(count > 1 for count in turns.values()) > 1)


def _may_speak(name: str, said: str) -> bool:
    words = re.findall(r"[^\W\d]+", name)
    # A name in lower case is a user's before a sentence, and otherwise a setting's.
    is_cased = name[0].isupper() or (said[:1].isupper() and ends_sentence(said))
    named = is_cased and (len(words) == 2 or not all(map(is_word, words)))
    return named or any(word.lower() in _ROLES for word in words)
