"""Send chat requests through OpenAI's SDK, which retries them."""

from typing import Any

from adversarial_nli.errors import ModelError
from adversarial_nli.models.server.endpoint import Endpoint
from adversarial_nli.models.server.refusals import Refusal, refusal_in
from adversarial_nli.runtime.extras import import_extra

RETRIES = 12  # the SDK waits from half a second up to eight, or as long as the server asks
FIRST_RETRIES = 2  # until the server has been reached once, since its address may be mistyped
TIMEOUT = 300  # seconds
# The SDK makes further headers of the OPENAI_* variables, which are for OpenAI alone.
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-length", "content-type"}


class Client:
    """Safe to call from several threads."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._sdk = import_extra("openai", extra="server", purpose="--endpoint")
        self._http = import_extra("httpx2", extra="server", purpose="--endpoint")
        self._endpoint, self._reached, self._proven = endpoint, False, False
        hooks = {"request": [self._set_headers], "response": [self._set_status]}
        self._client = self._sdk.OpenAI(
            base_url=endpoint.address,
            api_key="none",  # the SDK needs one, and `_set_headers` replaces it
            timeout=TIMEOUT,
            max_retries=RETRIES,
            http_client=self._sdk.DefaultHttpxClient(event_hooks=hooks),
        )
        endpoint.redact_logs("openai", "httpx", "httpcore")

    def post(self, body: dict[str, Any]) -> str | Refusal:
        """The response's text, or the refusal that was left after any retries."""
        if not self._reached:
            response = self._post(body, FIRST_RETRIES)
            self._reached = True
            if not (isinstance(response, Refusal) and response.transient):
                return response
        return self._post(body, RETRIES)

    def _post(self, body: dict[str, Any], retries: int) -> str | Refusal:
        endpoint = self._endpoint
        try:
            response = self._client.post(
                endpoint.url,
                body=body,
                cast_to=self._http.Response,
                options={"max_retries": retries},
            )
        except self._sdk.APIStatusError as error:
            response = error.response
        except (self._sdk.APIError, self._http.InvalidURL) as error:
            cause = endpoint.redact(str(error.__cause__ or error))
            raise ModelError(
                f"cannot reach {endpoint.address} ({cause}): "
                "once it answers, the same command goes on from here"
            ) from None
        if refusal := self._refusal(response):
            return refusal
        self._proven = True
        return str(response.text)

    def _refusal(self, response: Any) -> Refusal | None:
        return refusal_in(response.status_code, response.text, proven=self._proven)

    def _set_headers(self, request: Any) -> None:
        """Called for each request, so a redirect to another server gets no key either."""
        own, url = self._http.URL(self._endpoint.url), request.url
        at_home = (url.scheme, url.host, url.port) == (own.scheme, own.host, own.port)
        if not (at_home and self._endpoint.is_openai):
            for name in set(request.headers) - _PLAIN_HEADERS:
                del request.headers[name]
            request.headers["User-Agent"] = self._client.user_agent
        if at_home:
            request.headers.update(self._endpoint.headers)

    def _set_status(self, response: Any) -> None:
        """Have the SDK retry just the transient failures, whatever status they came with."""
        response.read()
        if not response.is_redirect and (found := self._refusal(response)):
            response.status_code = found.status
            response.headers["x-should-retry"] = "true" if found.transient else "false"
