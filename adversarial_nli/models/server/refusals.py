"""What a failed request means. Servers agree on neither the status nor the words."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_BUSY = re.compile(
    r"queue|overload|busy|at capacity|rate.?limit|too many requests|quota|temporar|deadline"
    r"|per.(?:min|day|month)|daily|monthly|timed?.?out|\b(?:un|re)?load(?:ing|ed)\b"
    r"|(?:again|retry) (?:later|shortly|in \d)",
    re.IGNORECASE,
)
_SIZE = r"(?:context|prompt|input|token|message|payload|sequence|string|text|request|character)"
_TOO_LONG = re.compile(
    rf"context.(?:length|size|window|limit)|too.(?:long|large|big|many.(?:\w+.)?tokens)"
    rf"|(?:max\w*|reduce|range of).{{0,20}}(?:length|len\b)|token.limit"
    rf"|{_SIZE}.{{0,60}}(?:exceed|longer than|(?:less|fewer|more) than|<=|overflow)"
    rf"|exceed.{{0,60}}{_SIZE}",
    re.IGNORECASE,
)
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")  # values of `finish_reason`


@dataclass(frozen=True)
class Refusal:
    """`words` are the server's own, so they may repeat a secret."""

    status: int
    words: str

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.words, re.IGNORECASE))

    @property
    def too_long(self) -> bool:
        if self.status == 413 or (self.status == 429 and self.says("request too large")):
            return True  # the second is a single request above the limit for a whole minute
        other_cause = self.status in (401, 402, 408, 429) or _BUSY.search(self.words)
        return not other_cause and bool(_TOO_LONG.search(self.words))

    @property
    def transient(self) -> bool:
        """Whether the same request may do better later."""
        busy = self.status in (408, 409, 429) or self.status >= 500 or _BUSY.search(self.words)
        return bool(busy) and not self.too_long

    @property
    def is_crash(self) -> bool:
        """Whether it is a server's error with no sign of load, which one prompt may cause."""
        return self.status == 500 and not _BUSY.search(self.words)


def refusal_in(status: int, text: str, *, proven: bool) -> Refusal | None:
    """The failure in a response, if any. A gateway may report one under HTTP 200.

    Once the address is `proven` right, a page in place of JSON is such a failure.
    """
    body = _parsed(text)
    if status >= 300:
        return Refusal(status, words_of(text))
    if not isinstance(body, dict):
        return Refusal(502, "a page in place of a chat completion") if proven else None
    choices = body.get("choices")
    first = choices[0] if isinstance(choices, list) and choices else None
    choice = first if isinstance(first, dict) else {}
    error = body.get("error") or choice.get("error") or (body.get("object") == "error" and body)
    if not error and choice.get("finish_reason") in _BROKEN_OFF:
        error = f"the reply ended with finish_reason {choice['finish_reason']}"
    if not error:
        return None
    code = str(error.get("code")) if isinstance(error, dict) else ""
    words = "; ".join(_strings(error))
    about_request = re.search("invalid.(?:prompt|request)|content.filter|moderation", words)
    usual = 400 if about_request else 502
    return Refusal(int(code) if re.fullmatch(r"[45]\d\d", code) else usual, words)


def words_of(text: str) -> str:
    """A response's body as plain text."""
    return "; ".join(_strings(_parsed(text))) or text


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _strings(value: Any) -> Iterator[str]:
    """Less any echo of the request, whose words would be taken for the server's."""
    if isinstance(value, dict):
        value = [each for key, each in value.items() if not key.endswith(("input", "body"))]
    if isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str) and value:
        yield value
