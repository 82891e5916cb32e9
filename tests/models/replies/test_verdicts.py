"""A reply is read rightly or not at all."""

from pathlib import Path

import pytest

from adversarial_nli.models.prompts import DEFAULT_PROMPT
from adversarial_nli.models.replies.verdicts import Unreadable, final_verdict

LINES = Path(__file__).with_name("replies.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.replace("\\n", "\n").split(" ", 1) for line in LINES if not line.startswith("#")]
ALLOWED = {"yes": [True], "no": [False], "yes?": [True, None], "no?": [False, None], "?": [None]}


def read(reply, prompt=DEFAULT_PROMPT, **settings):
    try:
        return final_verdict(reply, prompt, **settings).yes
    except Unreadable:
        return None


@pytest.mark.parametrize("kind", ALLOWED)
def test_a_reply_is_never_read_as_its_opposite(kind):
    found = {reply: read(reply) for each, reply in CASES if each == kind}
    assert found
    assert {reply: yes for reply, yes in found.items() if yes not in ALLOWED[kind]} == {}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(" ", "an empty reply"), ("Hmm.", "no clear verdict"), ("Yes\nNo", "verdicts that disagree")],
)
def test_an_unreadable_reply_has_its_cause(reply, cause):
    with pytest.raises(Unreadable, match=cause):
        final_verdict(reply)


def test_the_prompt_says_whether_a_digit_is_an_answer():
    assert [read(f"Score: {n}", "Score it 0 or 1.") for n in (0, 1)] == [False, True]
    assert read("1", "Rate it from 1 to 5.") is None


def test_a_named_verdict_keeps_its_meaning_when_yes_means_unsupported():
    unsupported = [
        "Yes",
        '{"hallucinated": true}',
        "Supported: no",
        "FAIL",
        "Yes, it is unfaithful.",
    ]
    supported = ["No", '{"hallucinated": false}', "The claim is supported."]
    assert {read(reply, yes_supports=False) for reply in unsupported} == {True}
    assert {read(reply, yes_supports=False) for reply in supported} == {False}
