"""Which claims an answer makes."""

import pytest

from adversarial_nli.userdata.claims import MAX_CLAIM, claims_of

FACT = "Staff get 24 days."


@pytest.mark.parametrize(
    "talk",
    [
        "Sure! Here is a summary:",
        "Certainly, here’s a brief summary of the article in 80 words or less:",
        "Based on the provided passages, the answer to your question is:",
        "## Summary",
        "**Key points:**",
        "Great question! I'd be happy to help.",
        "I hope this helps! Let me know if you have any other questions.",
        "I'm sorry, but I don't know.",
        "Unable to answer based on the given context.",
        "(Passage 2)",
        "[1][2]",
        "---",
    ],
)
def test_talk_about_the_answer_claims_nothing(talk):
    assert claims_of(talk) == claims_of(talk, whole=True) == []
    assert claims_of(f"{talk}\n\n{FACT}") == claims_of(f"{FACT}\n{talk}") == [FACT]


@pytest.mark.parametrize(
    ("text", "false"),
    [
        ("Sure! Here is a summary of how Holt bribed Lund:", "Holt bribed Lund"),
        ("Sure, Holt bribed Lund!", "Holt bribed Lund"),
        ("Here is a summary: Holt bribed Lund.", "Holt bribed Lund"),
        ("# Holt bribed Lund", "Holt bribed Lund"),
        ("Holt bribed Lund:", "Holt bribed Lund"),
        ("Did you know that Holt bribed Lund?", "Holt bribed Lund"),
        ("Let me know if you want your $500 refund.", "$500 refund"),
        ("I don't know why Holt bribed Lund.", "Holt bribed Lund"),
        ("[1]: Holt bribed Lund", "Holt bribed Lund"),
        ("```\nHolt bribed Lund\n```", "Holt bribed Lund"),
        ("| Holt bribed Lund |\n|---|", "Holt bribed Lund"),
        ("Here is the answer: A.", "A"),
        ("Based on the passages, the answer is 42.", "42"),
        ("Of course it is.", "it is"),
        ("The document is short.", "is short"),
        ("No.", "No"),
        ("42.", "42"),
        ("Sure: ❌", "❌"),
    ],
)
def test_a_claim_cannot_hide_as_talk(text, false):
    for answer in (text, f"{text}\n{FACT}", f"{FACT}\n\n{text}", f"{text}\n\n# Summary"):
        assert any(false in claim for claim in claims_of(answer)), answer


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("Dr. Wu paid $1.5 m. in May. She left.", ["Dr. Wu paid $1.5 m. in May.", "She left."]),
        ("According to the article, Wu left. Overall, it fell.", ["Wu left.", "it fell."]),
        ("Wu did not\nsign the deal.\nLi did", ["Wu did not sign the deal.", "Li did"]),
        ("Steps:\n1. Open it. Wait.\n2) **Shut** it.", ["Open it.", "Wait.", "Shut it."]),
        (
            "It is cheap. It never covers:\n\n- teeth\n- eyes\n\nIt ends in May.",
            ["It is cheap.", "It never covers: teeth", "It never covers: eyes", "It ends in May."],
        ),
        (
            "Fees:\n- Adults:\n  - $5\n- Children:\n  - $2\n- Dogs:",
            ["Fees: Adults: $5", "Fees: Children: $2", "Fees: Dogs"],
        ),
        (
            "| Plan | Price |\n|---|--:|\n| Pro | $20 |\n| Team | $50 |",
            ["Plan: Pro, Price: $20", "Plan: Team, Price: $50"],
        ),
    ],
)
def test_each_claim_can_be_read_alone(answer, claims):
    assert claims_of(answer) == claims
    assert claims_of(answer, whole=True) == [answer]


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("- Basic\n  - $4 a month\n- Pro\n  - $9", ["Basic: $4 a month", "Pro: $9"]),
        ("1. Basic\n- $4\n2. Pro\n- $9", ["Basic: $4", "Pro: $9"]),
        ("1. Basic\n   It is $4.\n2. Pro", ["Basic: It is $4.", "Pro"]),
        ("**Not covered**\n- teeth\n**Covered**\n- eyes", ["Not covered: teeth", "Covered: eyes"]),
        ("It omits the following.\n- teeth", ["It omits the following: teeth"]),
        (
            "## Out\n### Dental\n- teeth\n### Sight\n- eyes\n## Kept\n- feet",
            ["Out: Dental: teeth", "Out: Sight: eyes", "Kept: feet"],
        ),
        (
            "It omits:\n**Dental**\n- teeth\n**Sight**\n- eyes",
            ["It omits: Dental: teeth", "It omits: Sight: eyes"],
        ),
        (
            "False:\n\nWu left. It fell.\n\nHolt paid.\n\nTrue:\n\nLi left.",
            ["False: Wu left.", "False: It fell.", "False: Holt paid.", "True: Li left."],
        ),
    ],
)
def test_a_claim_keeps_all_that_governs_it(answer, claims):
    assert claims_of(answer) == claims


@pytest.mark.parametrize(
    "sentence",
    [
        "There is no sign that\nHolt bribed Lund.",
        "Holt did not bribe\nLund.",
        "The fee is approx. 5 dollars.",
        "It lists all fees incl. VAT.",
        "> 18 years",
        "> 50% of staff left.",
        "> $5 is charged.",
    ],
)
def test_a_sentence_stays_whole(sentence):
    assert claims_of(sentence) == [sentence.replace("\n", " ")]


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("1. Open it. 2. Close it.", ["Open it.", "Close it."]),
        ("Never: 1. Open it. 2. Close it.", ["Never: Open it.", "Never: Close it."]),
        ("Cats: 1. Dogs: 2. It is so.", ["Cats: 1.", "Dogs: 2.", "It is so."]),
        ("> Wu left.\n\n> 1. Open it.", ["Wu left: Open it."]),
    ],
)
def test_only_layout_is_dropped(answer, claims):
    assert claims_of(answer) == claims


@pytest.mark.parametrize(
    "piece", ["and so on ", "x", "sure, ", "why:\n", " " * 9 + "- a:\n", "**a "]
)
def test_a_very_long_answer_gives_claims_that_fit_a_model(piece):
    claims = claims_of(piece * 5000 + "Holt lied")
    assert max(map(len, claims)) <= MAX_CLAIM
    assert claims[-1].endswith("lied")
