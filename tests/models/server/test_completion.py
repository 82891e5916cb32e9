"""Only a finished reply is read, and its probability is that of its verdict."""

import pytest

from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.server.checker import find_server
from tests.chat_server import chat_server, completion, judge, on_rows

NO = ("No", [("No", 0.6), (" no", 0.15), ("Yes", 0.15), ("It", 0.1)])
DECOY = [("Yes", 0.5), ("No", 0.4)]


@pytest.mark.parametrize(
    ("tokens", "support"),
    [
        ([NO], 1 / 6),
        (["**", NO, "**"], 1 / 6),
        (["<think>", ("No", DECOY), "</think>", NO], 1 / 6),
        ([("Yes", DECOY), ", but not all.\nAnswer: ", NO], 1 / 6),
        (['{"verdict": "', NO, '", "why": "', ("No", DECOY), ' date is given"}'], 1 / 6),
        (["The claim is", (" not", [(" not", 0.8), (" supported", 0.2)]), " supported"], 0.2),
        (["Hallucinated:", (" true", [(" true", 0.9), (" false", 0.1)])], 0.1),
        ([("Yes", [("Yes", 0.85), ("No", 0.1), ("Yes", 0.05)])], 0.9),
        ([("No", [("No", 0.4), ("Yes", 0.3), ("yes", 0.3)])], 0.499),
        ([("Un", [("Un", 0.6), ("Supported", 0.4)]), "supported"], 0),
    ],
)
def test_the_probability_is_read_at_the_verdict_and_never_turns_it(ask, tokens, support):
    odds = [(each, []) if isinstance(each, str) else each for each in tokens]
    found, _ = ask(lambda _: completion("".join(text for text, _ in odds), odds))
    assert found.probabilities[1, 0] == pytest.approx(support)


def test_tokens_may_hold_reasoning_that_the_reply_lacks(ask):
    found, _ = ask(lambda _: completion("No", [("No", DECOY), ("</think>", []), NO]))
    assert found.probabilities[1, 0] == pytest.approx(1 / 6)


@pytest.mark.parametrize("finish", ["length", "MAX_TOKENS", "stop"])
def test_a_reply_that_was_cut_off_is_asked_for_again(ask, finish):
    def respond(request, _):
        if request["max_tokens"] > 2000:
            return "Yes, both are named. The colours differ.\nAnswer: No"
        status, body = completion("Yes, both are named.", finish=finish)
        used = request["max_tokens"] if finish == "stop" else 5
        return status, body | {"usage": {"completion_tokens": used}}

    found, _ = ask(on_rows(respond))
    assert (found.probabilities[1, 0], found.unreadable) == (0, {})


@pytest.mark.parametrize(
    ("finish", "cause"),
    [("length", "cut off at 4,096 tokens"), ("content_filter", "refused or filtered")],
)
def test_a_reply_that_never_ends_is_unreadable(ask, finish, cause):
    found, _ = ask(on_rows(lambda *_: completion("Yes, it", finish=finish)))
    assert (found.unreadable, found.cut.any()) == ({1: f"{cause}: Yes, it"}, False)


def reading(most):
    """A server that reads at most so many tokens of a prompt."""

    def respond(request, _):
        status, body = completion("Yes")
        return status, body | {"usage": {"prompt_tokens": min(most, len(request["text"]) // 3)}}

    return on_rows(respond)


@pytest.mark.parametrize(
    ("most", "cut"),
    [(300, True), (2000, True), (2048, True), (2050, True), (2500, False), (10, False)],
)
def test_a_server_that_silently_cuts_the_prompt_is_noticed(ask, most, cut):
    found, _ = ask(reading(most), "Box 1 is red. " * 500)
    assert (found.cut[1], 1 in found.unreadable) == (cut, cut)


def test_a_length_is_checked_once():
    premises = ["Box 1 is red. " * n for n in (300, 310, 320, 600, 700)]
    with chat_server(reading(2500)) as server:
        checker = find_server(ModelOptions("judge", endpoint=server.url)).load()
        found = checker.answer(premises, ["Box 1 is red."] * 5)
    assert (found.cut.tolist(), len(server.requests)) == ([False] * 3 + [True] * 2, 5 + 2)


def test_a_prompt_that_leaves_no_room_for_a_reply_is_cut(ask):
    status, body = completion("", finish="length")
    found, _ = ask(on_rows(lambda *_: (status, body | {"usage": {"completion_tokens": 0}})))
    assert (found.cut[1], found.unreadable) == (True, {1: "too long: no room for a reply"})


def test_a_blank_reply_is_asked_for_again(ask):
    replies = ["No", "", ""]
    found, _ = ask(on_rows(lambda *_: replies.pop()))
    assert (found.probabilities[1, 0], found.unreadable) == (0, {})


def test_a_form_is_asked_for_unless_the_prompt_is_the_users(ask):
    found, requests = ask(on_rows(lambda *_: '{"answer": "no"}'))
    schema = requests[1]["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["answer"]["enum"] == ["yes", "no"]
    assert found.probabilities[:, 0].tolist() == [1, 0]
    _, requests = ask(judge, prompt="Text: {premise}\nClaim: {hypothesis}\nReason, then answer.")
    assert not any("response_format" in request for request in requests)
