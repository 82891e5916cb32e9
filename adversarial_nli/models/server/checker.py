"""A model behind an OpenAI-compatible server as a `Checker`: one chat request for each pair."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.checker import FoundModel, Predictions, Traits
from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES
from adversarial_nli.models.options import CONCURRENCY, ModelOptions
from adversarial_nli.models.prompts import DEFAULT_PROMPT, fill, read_prompt
from adversarial_nli.models.replies.verdicts import Unreadable, final_verdict
from adversarial_nli.models.replies.words import yes_and_no
from adversarial_nli.models.server.client import Client
from adversarial_nli.models.server.completion import Completion
from adversarial_nli.models.server.endpoint import OPENAI_KEY, Endpoint
from adversarial_nli.models.server.refusals import Refusal, words_of
from adversarial_nli.models.server.request import Request, lacks_room
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Label

_KEPT = 500  # characters of a server's words
_BLANK_RETRIES = 3
_SURE_CONTEXT = 500  # tokens that any server is taken to read
_NEVER_THE_PAIR = (401, 402, 404, 405)


@dataclass(frozen=True)
class Answer:
    """The probability of yes, or else why there is none."""

    yes: float = math.nan
    unreadable: str | None = None
    cut: bool = False


class ServerChecker:
    """Safe to call from several threads. A user's own `prompt` decides the form of the reply."""

    warnings = ()

    def __init__(
        self, name: str, endpoint: Endpoint, prompt: str | None, labels: tuple[Label, ...]
    ) -> None:
        self.name, self.labels, self.prompt = name, labels, prompt or DEFAULT_PROMPT
        self.fingerprint = stable_hash(name, endpoint.address, prompt)
        self._endpoint, self._client = endpoint, Client(endpoint)
        self._request, self._answered = Request(form=prompt is None), False
        self._room: float = _SURE_CONTEXT  # a prompt of fewer tokens was read whole
        self._full: set[int] = set()  # counts of tokens at which the server stopped reading
        self._control = fill(self.prompt, PREMISES[0], HYPOTHESES[0])

    def answer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Predictions:
        usage: Counter[str] = Counter()
        pairs = zip(premises, hypotheses, strict=True)
        found = [self._answer(fill(self.prompt, *pair), usage) for pair in pairs]
        yes = np.array([each.yes for each in found], np.float32)
        cut = np.array([each.cut for each in found], np.bool_)
        unreadable = {row: each.unreadable for row, each in enumerate(found) if each.unreadable}
        return Predictions(np.c_[yes, 1 - yes], cut, unreadable, usage)

    def _answer(self, text: str, usage: Counter[str]) -> Answer:
        """A refusal is the pair's own if it comes again, just after an easy pair was answered."""
        found = self._ask(text, usage)
        if isinstance(found, Refusal) and self._may_blame(text, found):
            self._answer(self._control, usage)
            found = self._ask(text, usage)
        if isinstance(found, Answer):
            return found
        if not self._may_blame(text, found):
            raise self._failure(found)
        usage["requests"] += 1
        return self._unreadable(f"refused with HTTP {found.status}", found.words)

    def _may_blame(self, text: str, refusal: Refusal) -> bool:
        passing = refusal.transient and not refusal.is_crash
        return not (text == self._control or passing or refusal.status in _NEVER_THE_PAIR)

    def _ask(self, text: str, usage: Counter[str]) -> Answer | Refusal:
        """Change the request until a reply is finished, or nothing is left to try."""
        request: Request | None = self._request
        tried: dict[Request, Completion | Refusal] = {}
        while request and request not in tried:
            found = tried[request] = self._send(text, request, usage)
            if isinstance(found, Refusal):
                unexplained = None if self._answered else request.plainer(found)
                request = request.adapted(found) or unexplained
            elif cut := self._was_cut(text, request, found, usage):
                if isinstance(cut, Refusal):
                    return cut
                cause = f"too long: the server read only {found.tokens_read:,} tokens"
                return self._unreadable(cause, found.reply, cut=True)
            elif found.cut_off:
                request = request.longer()
            else:
                self._request = replace(request, limit=max(request.limit, self._request.limit))
                self._answered = True
                return self._read(found)
        return self._give_up(tried, usage)

    def _was_cut(
        self, text: str, request: Request, found: Completion, usage: Counter[str]
    ) -> bool | Refusal:
        """Whether the server cut the prompt silently: it counts as many tokens in a longer one."""
        count = found.tokens_read
        if found.truncates(text) or count in self._full:
            return True
        if not self._room <= count <= len(text.encode()):
            return False
        quarter = len(text) // 4
        longer = self._send(text[:-quarter] + text[quarter:], request, usage)
        if isinstance(longer, Refusal):
            if lacks_room(longer):  # so it refuses what does not fit
                self._room = math.inf
            return longer if longer.transient else False
        if math.isclose(longer.tokens_read, count, rel_tol=0.01):
            self._full.add(count)
            return True
        self._room = max(self._room, 0.99 * longer.tokens_read)
        return False

    def _give_up(
        self, tried: dict[Request, Completion | Refusal], usage: Counter[str]
    ) -> Answer | Refusal:
        """Why no try gave a finished reply."""
        refusals = [each for each in tried.values() if isinstance(each, Refusal)]
        if refusals and refusals[-1].transient:
            return refusals[-1]
        if refusal := next(filter(lacks_room, refusals), None):
            usage["requests"] += 1
            return self._unreadable(f"too long, HTTP {refusal.status}", refusal.words, cut=True)
        for request, found in reversed(tried.items()):
            if isinstance(found, Completion):
                if not (found.reply or found.usage.get("completion_tokens")):
                    return self._unreadable("too long: no room for a reply", "", cut=True)
                return self._unreadable(f"cut off at {request.limit:,} tokens", found.reply)
        return refusals[-1]

    def _send(self, text: str, request: Request, usage: Counter[str]) -> Completion | Refusal:
        """A blank reply is asked for again, since it is most often a passing fault."""
        for _ in range(1 + _BLANK_RETRIES):
            found = self._send_once(text, request, usage)
            if isinstance(found, Refusal) or not found.blank:
                break
        return found

    def _send_once(self, text: str, request: Request, usage: Counter[str]) -> Completion | Refusal:
        body = {"model": self.name, "messages": [{"role": "user", "content": text}]}
        response = self._client.post(body | request.keywords())
        if isinstance(response, Refusal):
            return response
        try:
            completion = Completion.parse(response, request.limit)
        except (ValueError, LookupError, TypeError, AttributeError):
            hint = "" if self._answered else " (an --endpoint often ends in /v1)"
            raise ModelError(
                f"{self._endpoint.address} did not answer with a chat completion{hint}: "
                f"{self._shown(words_of(response))!r}"
            ) from None
        usage.update(completion.usage, requests=1)
        return completion

    def _read(self, completion: Completion) -> Answer:
        if completion.refused:
            return self._unreadable("refused or filtered", completion.reply)
        try:
            verdict = final_verdict(
                completion.reply, self.prompt, yes_supports=self.labels[0] == Label.ENTAILMENT
            )
        except Unreadable as cause:
            return self._unreadable(str(cause), completion.reply)
        return Answer(completion.probability(verdict))

    def _unreadable(self, cause: str, words: str, *, cut: bool = False) -> Answer:
        return Answer(unreadable=f"{cause}: {self._shown(words)}" if words else cause, cut=cut)

    def _failure(self, refusal: Refusal) -> ModelError:
        status, variable = refusal.status, self._endpoint.key_variable
        said = f"{self._endpoint.address} answered HTTP {status}"
        no_key = f"name its key's variable with --api-key-env, as {OPENAI_KEY} goes to OpenAI alone"
        sent = f"the key in {variable}" if variable else "the login (user:password@) in --endpoint"
        if status == 401:  # its message may quote a part of the key
            cause = f"it refuses {sent}" if self._endpoint.headers else no_key
            return ModelError(f"{said}: {cause}")
        said += f", {self._shown(refusal.words)!r}"
        if refusal.transient:
            advice = "check the server" if status >= 500 else "lower --concurrency, or wait"
            return ModelError(f"{said}, at every try: {advice}; the same command goes on from here")
        advice = f"check the model's name {self.name!r}, and the address"
        if not self._endpoint.headers and (status == 403 or refusal.says("key|auth")):
            advice = no_key
        return ModelError(f"{said}: {advice}")

    def _shown(self, text: str) -> str:
        """A server's words, fit for a file or a message. The end of a reply matters most."""
        text = self._endpoint.redact(text).encode(errors="replace").decode()
        return text if len(text) <= _KEPT else f"{text[: _KEPT // 2]} ... {text[-_KEPT // 2 :]}"


def find_server(options: ModelOptions) -> FoundModel:
    options.refuse("a server's model", "revision", "device", "precision", "trust_remote_code")
    if not isinstance(options.model, str):
        raise UsageError("with --endpoint, --model is the name that the server gives a model")
    concurrency = CONCURRENCY if options.concurrency is None else options.concurrency
    if concurrency < 1:
        raise UsageError(f"--concurrency must be 1 or more, not {concurrency}")
    endpoint = Endpoint(str(options.endpoint), options.api_key_env)
    labels = yes_and_no(options.label_order)
    checker = ServerChecker(options.model, endpoint, read_prompt(options.prompt), labels)
    details = {"kind": "server", "model": checker.name, "endpoint": endpoint.address}
    traits = Traits(
        part=1, concurrency=concurrency, metered=True, details=details | {"prompt": checker.prompt}
    )
    return FoundModel(None, lambda: checker, traits)
