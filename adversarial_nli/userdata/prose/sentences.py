"""Tell sentences that say something from menus, headings, code and a web page's notices."""

import re

from adversarial_nli.language.segment import split_sentences

# A stop, then any closing quotes, brackets, emphasis, tags and citation marks. "..." is a teaser.
_END = re.compile(
    r"""(?<!\.)[.!?。！？।؟](?:["'”’»」)*_]|\[[^\[\]]{1,40}\]|</\w+>|\]?\(\S+\))*$"""  # noqa: RUF001
)
_CODE = re.compile(r"^(?:>>>|\$|//|/\*|#!?) |[{};]$|^[\w.]+ ?[-+]?= ?\S")
_LONGEST_NOTICE = 500  # characters; a longer paragraph that mentions cookies is about them
_NOTICE = re.compile(
    r"""
    © | ^copyright\ (?:\(c\)|\d{4}) | \ball\ rights\ reserved
    | \b(?:we|(?:this|our)\ (?:web)?site)\b[^.]{0,40}\b(?:uses?|sets?)\b[^.]{0,30}\bcookies\b
    | \b(?:use\ of|accept(?:\ all)?|enable)\ (?:cookies|javascript)\b
    | \b(?:our|your)\ (?:\w+\ )?(?:browser|inbox|newsletters?|privacy\ policy|e-?mail\ address
                                |cookie\ \w+|terms\ of\ \w+|ad\ ?blocker)\b
    | \b(?:click|tap)\ here\b
    | ^by\ (?:continuing|clicking|signing\ up|subscribing|using\ (?:this|our))\b
    | ^this\ (?:page|article|entry|post)\ was\ (?:last|posted|originally)\b
    # A button or a link: it tells the reader what to do with the page.
    | ^(?:please\ )?(?:
        click | subscribe | (?:sign|log)\ (?:up|in|out)
        | (?:skip|jump|back)\ to\ (?:main|content|top|nav\w*)
        | (?:follow|like|contact|e-?mail|join)\ us | follow\ .{0,60}\bon\ (?:twitter|facebook)
        | (?:share|tweet|print|e-?mail)\ (?:this|on|via)
        | (?:read|learn|see|find\ out)\ (?:more|also)
        | leave\ a\ (?:comment|reply) | continue\ reading
      )\b
    # A field of the page, such as a byline or a picture's credit.
    | ^(?:\([\w ]{1,20}\)\ )?(?:title|author|published|updated|tags?|tagged|source|related
                             |(?:photo|image)(?:\ credit)?|credit)\ ?:
    """,
    re.IGNORECASE | re.VERBOSE,
)


def ends_sentence(text: str) -> bool:
    return _END.search(text[-300:]) is not None


def is_phrase(text: str) -> bool:
    """Whether it is made of words, cased as a sentence is and not as a title or as code."""
    letters = sum(map(str.isalpha, text))
    if letters * 2 <= len(text) - text.count(" ") - sum(map(str.isdigit, text)) or _CODE.search(
        text
    ):
        return False
    if text.lower() == text.upper():  # a script with no capitals, and perhaps no spaces
        return letters > 5
    return any(word.islower() for word in text.split()[1:])


def is_prose(text: str) -> bool:
    """Whether it holds a sentence. Menus, headings and captions seldom end as one does."""
    words = text.split()
    leads_in = text.endswith(":") and len(words) > 5
    unpunctuated = len(words) > 30 and sum(map(str.islower, words)) > 0.75 * len(words)
    whole = leads_in or unpunctuated or any(map(ends_sentence, split_sentences(text)))
    return whole and is_phrase(text)


def is_boilerplate(text: str) -> bool:
    """Whether it is about the web page itself: its rights, its cookies or its buttons."""
    return len(text) <= _LONGEST_NOTICE and _NOTICE.search(text) is not None
