"""What is sent besides the prompt, and how it changes to suit a server that refuses it."""

from dataclasses import dataclass, replace
from typing import Any

from adversarial_nli.models.server.refusals import Refusal

LIMITS = (32, 256, 1024, 4096)  # tokens in a reply
_FORM = {
    "type": "json_schema",
    "json_schema": {
        "name": "verdict",
        "strict": True,
        "schema": {
            "type": "object",
            "properties": {"answer": {"type": "string", "enum": ["yes", "no"]}},
            "required": ["answer"],
            "additionalProperties": False,
        },
    },
}
_LIMIT = r"max.(?:\w+.)?tokens|output.(?:token.)?limit"
_TOO_SMALL = r"higher|increase|too (?:small|low)|at least|greater than|minimum|>=|was reached"
_PROMPT = r"context|input|prompt|messages"
_NO_SUCH_MODEL = r"(?:bad|invalid|unknown|such|valid) model|model.{0,80}not.(?:found|exist)"


@dataclass(frozen=True)
class Request:
    """With `form`, the server is asked to hold the reply to a yes or a no in JSON."""

    form: bool
    top_logprobs: int = 20
    temperature: bool = True
    limit_name: str = "max_tokens"
    limit: int = LIMITS[1]

    def keywords(self) -> dict[str, Any]:
        keywords: dict[str, Any] = {self.limit_name: self.limit}
        if self.form:
            keywords["response_format"] = _FORM
        if self.top_logprobs:
            keywords |= {"logprobs": True, "top_logprobs": self.top_logprobs}
        return keywords | ({"temperature": 0} if self.temperature else {})

    def longer(self) -> "Request":
        return replace(self, limit=min((n for n in LIMITS if n > self.limit), default=self.limit))

    def shorter(self) -> "Request":
        return replace(self, limit=max((n for n in LIMITS if n < self.limit), default=self.limit))

    def adapted(self, refusal: Refusal) -> "Request | None":
        """A request that meets the refusal, or None if that names none of its settings."""
        if self.top_logprobs and refusal.says(r"log.?prob|top.n.tokens"):
            return replace(self, top_logprobs=5 if self.top_logprobs > 5 else 0)
        if self.temperature and refusal.says("temperature"):
            return replace(self, temperature=False)
        if lacks_room(refusal):
            return self.shorter()  # the limit counts against the context too
        if refusal.says(_LIMIT) and refusal.status != 429:
            if refusal.says(_TOO_SMALL):
                return self.longer()
            if self.limit_name == "max_tokens" and refusal.says("max_completion_tokens"):
                return replace(self, limit_name="max_completion_tokens")
            return self.shorter()
        if self.form and refusal.says(r"response.?format|json|schema|grammar|guided|structured"):
            return replace(self, form=False)
        return None

    def plainer(self, refusal: Refusal) -> "Request | None":
        """One with a setting fewer, for a server that does not say what it dislikes."""
        if refusal.status not in (400, 422, 500, 501) or refusal.says(_NO_SUCH_MODEL):
            return None
        if self.form:
            return replace(self, form=False)
        return replace(self, top_logprobs=0) if self.top_logprobs else None


def lacks_room(refusal: Refusal) -> bool:
    """Whether the prompt is too long, as opposed to the limit on the reply alone."""
    if refusal.says(rf"(?:{_LIMIT}).{{0,60}}[\s=(]-\d"):  # the room that the prompt leaves
        return True
    return refusal.too_long and (refusal.says(_PROMPT) or not refusal.says(_LIMIT))
