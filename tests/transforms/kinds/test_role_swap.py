"""The sentences are model-written, and each stands for its kind."""

from dataclasses import replace

import pytest

from adversarial_nli.schema import Skip
from adversarial_nli.transforms.kinds.role_swap import KIND
from tests.transforms.kinds.cases import check_given

# Every sound set that the large parser finds, of which the transform keeps one.
EVERY = replace(KIND, parsers=("large",), select=lambda p, _: [p.focus], choose=lambda s, *_: s)


@pytest.mark.parametrize(
    "case",
    [
        "voice | Two officers stopped a cyclist. | A cyclist was stopped by two officers. | Two officers were stopped by a cyclist.",
        "voice | Norvik was bought by Altera Foods in 2011. | Altera Foods bought Norvik in 2011. | Norvik bought Altera Foods in 2011.",
        "shortened | A tall man is pushing a muddy pony up a ramp. | A man is pushing a pony. | A pony is pushing a man.",
        "recipient | A vendor hands a girl a balloon. | A vendor hands a balloon to a girl. | A girl hands a balloon to a vendor.",
        "attachment | The nurse behind the pilot is waving. | The nurse is waving. | The pilot is waving.",
        "attachment | A boy who is chasing a goose falls. | A boy falls. | A goose falls.",
        "relative_clause | Norvik, which owns Altera Foods, cut prices. | Altera Foods is owned by Norvik. | Norvik is owned by Altera Foods.",
        "voice | Acme acquired Beta, the company said. | Beta was acquired by Acme, the company said. | Acme was acquired by Beta, the company said.",
        "voice | She founded Norvik in 2011. | Norvik was founded by her in 2011. | She was founded by Norvik in 2011.",
        "infinitive | Acme has agreed to buy Beta. | Acme has agreed to buy Beta. | Beta has agreed to buy Acme.",
        "relation | Acme is a subsidiary of Beta. | Acme is a subsidiary of Beta. | Beta is a subsidiary of Acme.",
        "parties | Acme sells to Beta. | Acme sells to Beta. | Beta sells to Acme.",
    ],
)  # fmt: skip
def test_each_kind(outcomes, contrast, case):
    kind, premise, *hypotheses = case.split(" | ")
    assert (kind, *hypotheses) in {(s.tag, *s.hypotheses) for s in outcomes(EVERY, premise)}
    assert len(contrast("role_swap", premise)) == 4


@pytest.mark.parametrize(
    "case",
    [
        "The theory contradicts the report. | symmetric_verb",
        "The garden abuts the orchard. | symmetric_verb",
        "A man with a woman is walking. | nothing_to_edit",
        "A group of boys runs. | nothing_to_edit",
        "A man on a bike goes downhill. | nothing_to_edit",
        "If Acme buys Beta, prices will rise. | nothing_to_edit",
        "Norvik denied that Acme bought Beta. | nothing_to_edit",
        "Norvik hopes that Acme buys Beta. | nothing_to_edit",
        "Acme may buy Beta. | nothing_to_edit",
        "Acme did not buy Beta. | nothing_to_edit",
        "Did Acme buy Beta? | nothing_to_edit",
        "Acme sued Beta, and Beta sued Acme. | premise_repeats_the_verb",
        "Salt damages the pipes when the water is warm. | nothing_to_edit",
    ],
)
def test_a_swap_that_could_stay_true_or_is_not_asserted_is_skipped(contrast, case):
    sentence, reason = case.split(" | ")
    assert contrast("role_swap", sentence) == reason


def test_a_set_crosses_two_premises_with_two_hypotheses(contrast):
    rows = contrast("role_swap", "Beta was acquired by Acme.")
    premises = ["Beta was acquired by Acme.", "Acme was acquired by Beta."]
    true, false = "Acme acquired Beta.", "Beta acquired Acme."
    assert [(row.premise, row.hypothesis, row.label, row.contrast_hypothesis) for row in rows] == [
        (premises[0], true, "entailment", false),
        (premises[0], false, "not_entailment", true),
        (premises[1], true, "not_entailment", false),
        (premises[1], false, "entailment", true),
    ]
    assert {row.set_id for row in rows} == {"1:role_swap:1"}
    tags = ("role_swap", "voice", "reversed_order", "reworded", "reversible")
    assert [row.tags for row in rows] == [tags] * 2 + [(*tags, "counterfactual")] * 2


def test_the_edited_premise_is_mended(contrast):
    rows = contrast("role_swap", "The courts have fined Norvik.")
    assert rows[2].premise == "Norvik has fined the courts."
    rows = contrast("role_swap", "A boy who is chasing a goose falls.")
    assert rows[2].premise == "A goose which is chasing a boy falls."


def test_names_trade_places_in_the_whole_passage_or_the_passage_ends_short(contrast):
    sentence = "Norvik was bought by Altera Foods."
    rows = contrast(
        "role_swap", f"Altera grew fast. {sentence} Norvik then moved to Oslo.", sentence
    )
    assert rows[0].premise == f"{sentence} Norvik then moved to Oslo."
    assert rows[2].premise == "Altera Foods was bought by Norvik. Altera Foods then moved to Oslo."


def test_a_long_page_gives_a_set_from_the_sentence_most_like_its_claim(contrast):
    sentence = "Norvik was bought by Altera Foods in 2011."
    page = f"{'It is far. ' * 4}{sentence}{' A cat chased a dog.' * 4}"
    assert contrast("role_swap", page, "The sale of Norvik was in 2011.")[0].premise == sentence


@pytest.mark.parametrize(
    ("sentence", "is_reversible"),
    [
        ("Mr Velt rejected an offer from Mr Barrow.", True),
        ("A woman is chasing a boy.", True),
        ("The tenant must notify the landlord.", True),
        ("The lender must pay the borrower.", False),
        ("A woman is carrying a baby.", False),
        ("A man is riding a horse.", False),
    ],
)
def test_a_set_is_reversible_if_either_could_have_the_others_part(
    contrast, sentence, is_reversible
):
    assert ("reversible" in contrast("role_swap", sentence)[0].tags) == is_reversible


@pytest.mark.parametrize(
    "sentence",
    [
        "She saw the allergist.",
        "The march came to an end.",
        "He was put on light duty.",
        "The limits apply to the extent permitted by law.",
        "The firm has a rule regarding the landlord.",
        "Norvik bought the following firms:",
    ],
)
def test_a_set_phrase_or_a_lead_in_gives_no_set(outcomes, sentence):
    assert isinstance(outcomes("role_swap", sentence)[0], Skip)


def test_a_supported_claim_is_edited_with_its_premise(outcomes):
    case = (
        "The landlord emails the tenant. | The tenant gets messages from the landlord. | "
        "The tenant emails the landlord. | The landlord gets messages from the tenant."
    )
    check_given(outcomes, "role_swap", case)
