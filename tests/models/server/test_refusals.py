"""A refusal is about a setting, the pair's length, the pair, the moment or the whole run."""

import pytest

from adversarial_nli import score
from adversarial_nli.errors import ModelError
from tests.chat_server import chat_server, completion, failure, judge, on_rows
from tests.claims import claims

TOO_LONG = [
    (400, "This model's maximum context length is 8192 tokens. However, you requested 9000."),
    (400, "The input token count (9000) exceeds the maximum number of tokens allowed (8192)."),
    (400, "prompt is too long: 9000 tokens > 8192 maximum"),
    (400, "the request exceeds the available context size, try increasing it"),
    (400, "'max_tokens' is too large: 256. This model's maximum context length is 8192 tokens"),
    (400, "Please reduce the length of the messages or completion."),
    (400, "Range of input length should be [1, 8192]"),
    (400, "too many tokens: total number of tokens in the prompt cannot exceed 8192"),
    (422, "`inputs` tokens + `max_new_tokens` must be <= 8192. Given: 9000 `inputs` tokens"),
    (422, "`inputs` must have less than 8192 tokens. Given: 9000"),
    (400, "max_tokens must be at least 1, got -312."),
    (413, ""),
    (429, "Request too large for judge on tokens per min (TPM): Limit 8000, Requested 9000."),
    (500, "input is too large to process"),
    (200, "This endpoint's maximum context length is 8192 tokens."),
]
TRANSIENT = [
    (200, {"error": {"message": "Provider returned error", "code": 502}}),
    (200, {"error": "upstream failed"}),
    completion("Yes", finish="error"),
    completion("", finish="abort"),
    failure(400, "Request queue too long"),
    failure(400, "Model is currently loading"),
    failure(400, "Model unloaded."),
    (200, "<html>gateway</html>"),
    failure(422, "Model is overloaded"),
    failure(429, "Too many tokens, please wait"),
    failure(403, "Daily token limit exceeded"),
    failure(500, "context deadline exceeded"),
]


@pytest.mark.parametrize(("status", "words"), TOO_LONG)
def test_a_pair_that_is_too_long_is_unreadable_and_cut(ask, status, words):
    found, requests = ask(on_rows(lambda *_: failure(status, words)))
    assert found.cut.tolist() == [False, True]
    assert found.unreadable[1].startswith("too long") and words in found.unreadable[1]
    assert len(requests) == 3


def test_a_prompt_that_leaves_room_for_a_short_reply_gets_one(ask):
    def respond(request, _):
        return "No" if request["max_tokens"] < 100 else failure(*TOO_LONG[0])

    found, _ = ask(on_rows(respond))
    assert (found.probabilities[1, 0], found.cut.any()) == (0, False)


@pytest.mark.parametrize(
    "refusal",
    [
        failure(400, "Invalid prompt: it was flagged. Please try again with a different prompt."),
        (
            403,
            {"error": {"message": "flagged", "metadata": {"flagged_input": "a queue, too long"}}},
        ),
        (200, {"error": {"message": "flagged", "code": 403}}),
        failure(500, "flagged"),
        failure(451, "flagged for reasons of our own"),
    ],
)
def test_a_pair_that_alone_is_refused_is_unreadable(ask, refusal):
    found, _ = ask(on_rows(lambda *_: refusal))
    assert "flagged" in found.unreadable[1]
    assert not found.cut.any()


def test_a_login_that_is_refused_is_named():
    with chat_server(lambda _: failure(401, "no")) as server:
        endpoint = server.url.replace("//", "//ann:made-up@")
        with pytest.raises(ModelError, match="refuses the login"):
            score("judge", endpoint=endpoint, dataset=claims(2))


@pytest.mark.parametrize("status", [400, 500])
def test_a_refusal_of_every_pair_from_some_point_on_stops_the_run(ask, status):
    answers = ["Yes"]
    with pytest.raises(ModelError, match="Your credit has run out"):
        ask(lambda _: answers.pop() if answers else failure(status, "Your credit has run out"))


@pytest.mark.parametrize("fault", TRANSIENT)
def test_a_transient_failure_is_retried_and_never_saved(ask, tmp_path, fault):
    faults = [fault] * 3
    found, _ = ask(on_rows(lambda *_: faults.pop() if faults else "No"))
    assert (found.probabilities[1, 0], found.unreadable, faults) == (0, {}, [])
    with chat_server(on_rows(lambda request, row: fault if row else judge(request))) as server:
        options = {"endpoint": server.url, "dataset": claims(2), "output": tmp_path}
        with pytest.raises(ModelError, match="at every try"):
            score("judge", **options)
        server.respond = judge
        assert score("judge", **options).configs["dataset"].accuracy == 1


@pytest.mark.parametrize(
    ("dislikes", "refusal"),
    [
        (lambda r: "logprobs" in r, (403, "You are not allowed to request logprobs")),
        (lambda r: r.get("top_logprobs", 0) > 5, (422, "`top_n_tokens` must be >= 0 and <= 5")),
        (lambda r: r["max_tokens"] < 2000, (400, "max_tokens or model output limit was reached")),
        (lambda r: r["max_tokens"] < 1000, (400, "max_tokens must be at least 1000")),
        (lambda r: r["max_tokens"] > 100, (400, "max_tokens is too large: at most 100")),
        (lambda r: "response_format" in r, (400, "This model has no structured outputs")),
        (lambda r: "response_format" in r, (500, "response_format: should be 'text'")),
        (lambda r: "response_format" in r, (400, "Bad request")),
        (lambda r: "response_format" in r, (500, "Internal error")),
        (lambda r: "logprobs" in r, (422, "Unprocessable")),
    ],
)
def test_a_setting_that_is_refused_is_changed(ask, dislikes, refusal):
    found, _ = ask(lambda request: failure(*refusal) if dislikes(request) else judge(request))
    assert found.probabilities[:, 0].tolist() == [1, 0]


def test_a_premise_that_does_not_fit_is_judged_by_its_evidence():
    def respond(request):
        return failure(*TOO_LONG[1]) if len(request["text"]) > 2000 else judge(request)

    filler = " ".join(f"The shelf numbered {n} stands by the door." for n in range(100))
    rows = [row | {"premise": f"{filler} {row['premise']}"} for row in claims(2)]
    with chat_server(respond) as server:
        found = score("judge", endpoint=server.url, dataset=rows).configs["dataset"]
    assert (found.accuracy, found.n_unreadable) == (1, 0)
