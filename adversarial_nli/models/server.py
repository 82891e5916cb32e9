"""A model behind an OpenAI-compatible server as a `Checker`: one chat request for each pair."""

import math
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.checker import FoundModel, Predictions, Traits
from adversarial_nli.models.options import CONCURRENCY, ModelOptions
from adversarial_nli.models.prompts import DEFAULT_PROMPT, fill, read_prompt
from adversarial_nli.models.replies import END_OF_THOUGHT, read_reply, read_token, yes_and_no
from adversarial_nli.runtime.extras import import_extra
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Label

KEY_VARIABLE = "OPENAI_API_KEY"
SHORT_REPLY, SHORTEST_LONG_REPLY, LONG_REPLY = 16, 256, 4096  # tokens
RETRIES = 12  # the SDK waits from half a second up to eight, or as long as the server asks
FIRST_RETRIES = 2  # until the server has been reached once, since its address may be mistyped
TIMEOUT = 300  # seconds
_REPLY_KEPT = 500  # characters
_ABOUT_THE_PAIR = re.compile(
    r"context.(?:length|size|window)|maximum.{0,20}length|too (?:long|large)"
    r"|content.(?:filter|policy|management)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Request:
    """What is sent besides the prompt. Servers differ in what they take, and say so by refusing."""

    top_logprobs: int = 20
    temperature: bool = True
    limit_name: str = "max_tokens"
    limit: int = SHORT_REPLY

    def keywords(self) -> dict[str, Any]:
        keywords: dict[str, Any] = {self.limit_name: self.limit}
        if self.top_logprobs:
            keywords |= {"logprobs": True, "top_logprobs": self.top_logprobs}
        return keywords | ({"temperature": 0} if self.temperature else {})

    def without(self, complaint: str) -> "Request":
        """A request that meets the server's complaint; the same one if that is about none of it."""
        if _ABOUT_THE_PAIR.search(complaint):  # the limit counts against the context too
            return (
                replace(self, limit=self.limit // 2) if self.limit > SHORTEST_LONG_REPLY else self
            )
        if self.top_logprobs and re.search(r"log.?prob", complaint, re.IGNORECASE):
            return replace(self, top_logprobs=5 if self.top_logprobs > 5 else 0)
        if self.temperature and "temperature" in complaint:
            return replace(self, temperature=False)
        if "max_completion_tokens" in complaint:
            return replace(self, limit_name="max_completion_tokens")
        return self


class ServerChecker:
    """Safe to call from several threads."""

    warnings = ()

    def __init__(self, name: str, endpoint: str, prompt: str, labels: tuple[Label, ...]) -> None:
        self._sdk = import_extra("openai", extra="server", purpose="--endpoint")
        self.name, self.labels, self.address = name, labels, _address(endpoint)
        self.fingerprint = stable_hash(name, self.address, prompt)
        self._prompt, self._request, self._reached = prompt, Request(), False
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{KEY_VARIABLE} holds a line break or a character that no key has")
        self._client = self._sdk.OpenAI(
            base_url=endpoint.rstrip("/").removesuffix("/chat/completions"),
            api_key=self._key or "none",  # the SDK needs one, and a local server does not
            timeout=TIMEOUT,
            max_retries=RETRIES,
        )

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        usage: Counter[str] = Counter()
        pairs = zip(premises, hypotheses, strict=True)
        found = [self._ask(fill(self._prompt, *pair), usage) for pair in pairs]
        yes = np.array([math.nan if isinstance(each, str) else each for each in found], np.float32)
        unreadable = {row: self._shown(r) for row, r in enumerate(found) if isinstance(r, str)}
        return Predictions(np.c_[yes, 1 - yes], np.zeros(len(yes), np.bool_), unreadable, usage)

    def _ask(self, text: str, usage: Counter[str]) -> float | str:
        """The probability of yes, or a reply that cannot be read."""
        request = self._request
        while True:
            try:
                completion = self._send(text, request)
            except self._sdk.APIStatusError as error:
                complaint = error.response.text
                if error.status_code not in (400, 413, 422):
                    raise self._failure(error) from None
                if (other := request.without(complaint)) != request:
                    request, self._request = other, replace(other, limit=self._request.limit)
                    continue
                if error.status_code != 413 and not _ABOUT_THE_PAIR.search(complaint):
                    raise self._failure(error) from None
                usage["requests"] += 1
                return f"HTTP {error.status_code}: {complaint}"
            except self._sdk.APIError as error:
                raise ModelError(
                    f"cannot reach {self.address} ({self._shown(str(error.__cause__ or error))}): "
                    "once it answers, the same command goes on from here"
                ) from None
            try:
                found, cut_off = _read(completion.json(), usage)
            except (ValueError, LookupError, TypeError, AttributeError):
                raise ModelError(
                    f"{self.address} did not answer with a chat completion (an --endpoint often "
                    f"ends in /v1): {self._shown(completion.text)[:200]!r}"
                ) from None
            if not (cut_off and isinstance(found, str) and request.limit == SHORT_REPLY):
                return found
            request = self._request = replace(request, limit=LONG_REPLY)  # it reasons first

    def _send(self, text: str, request: Request) -> Any:
        """The HTTP response. Its JSON is read as it is, since servers leave fields out."""

        def send(client: Any) -> Any:
            messages = [{"role": "user", "content": text}]
            create = client.chat.completions.with_raw_response.create
            return create(model=self.name, messages=messages, **request.keywords()).http_response

        if not self._reached:
            try:
                response = send(self._client.with_options(max_retries=FIRST_RETRIES))
            except (self._sdk.RateLimitError, self._sdk.InternalServerError):
                self._reached = True
            else:
                self._reached = True
                return response
        return send(self._client)

    def _failure(self, error: Any) -> ModelError:
        status = error.status_code
        said = f"{self.address} answered HTTP {status}"
        if status == 401:  # its message may quote a part of the key
            cause = f"it refuses the key in {KEY_VARIABLE}" if self._key else f"set {KEY_VARIABLE}"
            return ModelError(f"{said}: {cause}")
        said += f", {self._shown(error.response.text)[:300]!r}"
        if status == 429 or status >= 500:
            advice = "lower --concurrency, or wait" if status == 429 else "check the server"
            return ModelError(f"{said}, at every try: {advice}; the same command goes on from here")
        return ModelError(f"{said}: check the model's name {self.name!r}, and the address")

    def _shown(self, text: str) -> str:
        """A server's words, fit for a file or a message."""
        text = text.replace(self._key, f"${KEY_VARIABLE}") if self._key else text
        return text[:_REPLY_KEPT].encode(errors="replace").decode()


def find_server(options: ModelOptions) -> FoundModel:
    options.refuse("a server's model", "revision", "device", "precision", "trust_remote_code")
    if not isinstance(options.model, str):
        raise UsageError("with --endpoint, --model is the name that the server gives a model")
    concurrency = CONCURRENCY if options.concurrency is None else options.concurrency
    if concurrency < 1:
        raise UsageError(f"--concurrency must be 1 or more, not {concurrency}")
    prompt = read_prompt(options.prompt) or DEFAULT_PROMPT
    labels = yes_and_no(options.label_order)
    checker = ServerChecker(options.model, str(options.endpoint), prompt, labels)
    details = {"kind": "server", "model": checker.name, "endpoint": checker.address}
    traits = Traits(
        part=1, concurrency=concurrency, metered=True, details=details | {"prompt": prompt}
    )
    return FoundModel(None, lambda: checker, traits)


def _address(endpoint: str) -> str:
    """The endpoint without a password or a query, either of which may be a secret."""
    try:
        url = urlsplit(endpoint)
        valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UsageError("--endpoint must be an address such as http://localhost:8000/v1")
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}"


def _read(completion: dict[str, Any], usage: Counter[str]) -> tuple[float | str, bool]:
    """The probability of yes or else the reply, and whether the token limit cut the reply off."""
    [choice, *_] = completion["choices"] or [{}]
    usage["requests"] += 1
    for name in ("prompt_tokens", "completion_tokens"):
        if count := (completion.get("usage") or {}).get(name):
            usage[name] += count
    message, cut_off = choice.get("message") or {}, choice.get("finish_reason") == "length"
    reply = message.get("content") or message.get("refusal") or ""
    if isinstance(reply, list):
        reply = "".join(part.get("text", "") for part in reply)
    if (yes := read_reply(reply, whole=not cut_off)) is None:
        return reply, cut_off
    tokens = (choice.get("logprobs") or {}).get("content") or []
    return _probability(tokens, yes), cut_off


def _probability(tokens: list[dict[str, Any]], yes: bool) -> float:
    """The share of yes among the answers that could have stood where the reply's answer does."""
    thought = max((n + 1 for n, t in enumerate(tokens) if END_OF_THOUGHT in t["token"]), default=0)
    words = [token for token in tokens[thought:] if re.search(r"[^\W_]", token["token"])]
    for token in (*words[:1], *reversed(words)):  # an answer opens a reply, or else closes it
        if read_token(token["token"]) is yes:
            odds = {t["token"]: t["logprob"] for t in (token, *(token.get("top_logprobs") or ()))}
            said, other = (
                sum(math.exp(value) for text, value in odds.items() if read_token(text) is side)
                for side in (True, False)
            )
            return said / (said + other) if said + other else float(yes)
    return float(yes)
