"""The engine, with kinds that use `Replace`. The sentences are model-written."""

import pytest

from adversarial_nli.errors import UsageError
from adversarial_nli.language.edits import Replace
from adversarial_nli.schema import Label
from adversarial_nli.transforms.kind import Kind

CLOSED = "The mill closed after the flood."


def replacing(new, **keywords):
    """A kind that gives these words new ones, wherever they are in the passage."""

    def edits(context):
        sentences = (context.sentence, *context.others)
        found = {part: new[old] for old in new for each in sentences for part in each.find(old)}
        if found:
            yield Replace(found)

    return Kind("own", edits, select=lambda passage, quick: passage.sentences, **keywords)


@pytest.mark.parametrize(
    ("new", "premise", "edited", "true", "false"),
    [
        (
            {"after": "before"},
            "After the flood, the mill closed.",
            "Before the flood, the mill closed.",
            "The mill closed after the flood.",
            "The mill closed before the flood.",
        ),
        (
            {"new": "old"},
            "Acme sold a new mill.",
            "Acme sold an old mill.",
            "A new mill was sold by Acme.",
            "An old mill was sold by Acme.",
        ),
        (
            {"at least": "exactly"},
            "The room holds at least four desks.",
            "The room holds exactly four desks.",
            "The room holds at least four desks.",
            "The room holds exactly four desks.",
        ),
        (
            {"must": "may"},
            "Owners must sign the form.",
            "Owners may sign the form.",
            "Owners must sign the form.",
            "Owners may sign the form.",
        ),
    ],
)
def test_words_are_replaced_in_the_premise_and_its_claim(
    contrast, new, premise, edited, true, false
):
    rows = contrast(replacing(new), premise)
    assert not isinstance(rows, str), rows
    assert [(row.premise, row.hypothesis) for row in rows] == [
        (premise, true),
        (premise, false),
        (edited, true),
        (edited, false),
    ]


def test_one_edit_reaches_two_sentences(contrast):
    kind = replacing({"after": "before", "before": "after"})
    rows = contrast(kind, f"{CLOSED} The school opened before the war.", CLOSED)
    assert rows[2].premise == "The mill closed before the flood. The school opened after the war."


def test_the_premise_ends_short_of_a_neighbour_that_may_say_it_again(contrast):
    premise = f"It rained. {CLOSED} It was closed in the spring."
    rows = contrast(replacing({"after": "before"}), premise, CLOSED)
    assert rows[0].premise == f"It rained. {CLOSED}"


@pytest.mark.parametrize(
    ("new", "premise", "reason"),
    [
        ({"during": "before"}, CLOSED, "nothing_to_edit"),
        ({"after": "after"}, CLOSED, "edit_changes_nothing"),
        ({"old": "new"}, "Acme, an old firm, cut prices.", "claim_lacks_the_replaced_words"),
        ({"rise": "fall"}, "Acme will buy Beta if prices rise.", "under_condition"),
        ({"after": "before"}, f"{'Very ' * 100}{CLOSED}", "sentence_too_long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_edit_that_makes_no_sound_set_says_why(contrast, new, premise, reason):
    assert contrast(replacing(new), premise) == reason


def test_a_given_claim_must_be_supported(contrast):
    kind = replacing({"after": "before"}, sources=("claim",))
    assert contrast(kind, CLOSED, "The mill is old.", Label.NEUTRAL) == "not_an_entailment"


def test_a_kind_must_yield_edits(contrast):
    with pytest.raises(UsageError, match="the edits of own must be Swap, Rename, Negate, Oppose"):
        contrast(Kind("own", lambda context: ["before"]), CLOSED)
