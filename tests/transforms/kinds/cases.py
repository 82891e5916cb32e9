"""The form of the kinds' cases: fields between " | ", with a "*" before the sentence to edit."""


def made_of(outcomes, kind, passage, claim=None):
    """The first set of the starred sentence, of a passage's only one, or of a given claim."""
    starred = next((part for part in passage.split("*")[1:2]), passage)
    return outcomes(kind, passage.replace("*", ""), claim or starred)[0]


def check_set(outcomes, kind, case):
    """The tag, the passage, both premises ("=" for the passage itself) and both claims."""
    tag, passage, *expected = case.split(" | ")
    made = made_of(outcomes, kind, passage)
    assert not hasattr(made, "reason"), made
    expected = [passage.replace("*", "") if text == "=" else text for text in expected]
    assert [made.tag, *made.premises, *made.hypotheses] == [tag, *expected]


def check_given(outcomes, kind, case):
    """The passage, a claim that it supports, the edited premise and the claim that that supports."""
    passage, claim, edited, other = case.split(" | ")
    made = made_of(outcomes, kind, passage, claim)
    assert made.is_given
    assert (made.premises[1], *made.hypotheses) == (edited, claim, other)


def check_skipped(outcomes, kind, case):
    passage, reason = case.split(" | ")
    assert made_of(outcomes, kind, passage).reason == reason
