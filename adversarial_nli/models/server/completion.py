"""The parts of a chat completion that an answer is read from. Servers leave fields out."""

import json
import math
import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from adversarial_nli.models.replies.verdicts import Verdict
from adversarial_nli.models.replies.words import read_token

_CUT_OFF = ("length", "max_tokens", "model_length")  # values of `finish_reason`
_FILTERED = ("content_filter", "refusal", "safety", "recitation")
_SMALLEST_CONTEXT = 128  # tokens; a lower count is a placeholder, or leaves out a cached start
_LEAST_SHARE = 0.501  # of the reply's own verdict, which its probability must not turn


@dataclass(frozen=True)
class Token:
    """`odds` has each token that could have stood here, with its probability."""

    text: str
    odds: list[tuple[str, float]]


@dataclass(frozen=True)
class Completion:
    reply: str
    cut_off: bool
    refused: bool
    tokens: list[Token]
    usage: dict[str, int]

    @classmethod
    def parse(cls, text: str, limit: int) -> "Completion":
        """Raises one of Python's own errors unless `text` is a chat completion."""
        body = json.loads(text)
        [choice, *_] = body["choices"] or [{}]
        message, counts = choice.get("message") or {}, body.get("usage") or {}
        reply = message.get("content") or message.get("refusal") or ""
        if not isinstance(reply, str):
            reply = "".join(
                part.get("text", "") for part in reply if part.get("type") != "thinking"
            )
        finish = str(choice.get("finish_reason")).casefold()
        usage = {n: int(counts[n]) for n in ("prompt_tokens", "completion_tokens") if counts.get(n)}
        return cls(
            reply,
            cut_off=finish in _CUT_OFF or usage.get("completion_tokens") == limit,
            refused=finish.startswith(_FILTERED) or bool(message.get("refusal")),
            tokens=list(map(_token, (choice.get("logprobs") or {}).get("content") or ())),
            usage=usage,
        )

    @property
    def tokens_read(self) -> int:
        return self.usage.get("prompt_tokens", 0)

    @property
    def blank(self) -> bool:
        """Whether it says nothing, and gives no cause."""
        return not (self.reply.strip() or self.cut_off or self.refused)

    def truncates(self, prompt: str) -> bool:
        """Whether the server read fewer tokens than `prompt` has words."""
        return _SMALLEST_CONTEXT <= self.tokens_read < 0.9 * len(prompt.split())

    def probability(self, verdict: Verdict) -> float:
        """The share of yes among the answers that could have stood at the verdict's own token."""
        share, token = 1.0, self._token_at(verdict)
        if token and (side := read_token(token.text)) is not None:
            said, other = (
                sum(odds for text, odds in token.odds if read_token(text) is each)
                for each in (side, not side)
            )
            share = max(said / (said + other), _LEAST_SHARE) if said else share
        return share if verdict.yes else 1 - share

    def _token_at(self, verdict: Verdict) -> Token | None:
        """Counted from the end, since the tokens may start with reasoning that the reply lacks."""
        word, texts = self.reply[verdict.start : verdict.end], [t.text for t in self.tokens]
        places = [found.start() for found in re.finditer(re.escape(word), "".join(texts))]
        if len(places) < self.reply.count(word):
            return None
        place = places[-self.reply.count(word, verdict.start)]
        return self.tokens[bisect_right(list(accumulate(map(len, texts))), place)]


def _token(entry: dict[str, Any]) -> Token:
    """Two tokens may decode to one text, so the alternatives are a list."""
    others = entry.get("top_logprobs") or []
    if entry["token"] not in (each["token"] for each in others):
        others = [entry, *others]
    known = [each for each in others if each.get("logprob") is not None]
    return Token(entry["token"], [(each["token"], math.exp(each["logprob"])) for each in known])
