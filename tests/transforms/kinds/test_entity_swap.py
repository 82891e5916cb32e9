"""The sentences are model-written, about invented people, and each stands for its kind."""

import pytest

from adversarial_nli.schema import Skip
from tests.transforms.kinds.cases import made_of


@pytest.mark.parametrize(
    "case",
    [
        "amount | The film earned $48 million against a budget of $9 million. | The film made $48 million. | The film made $9 million. | The film earned $9 million against a budget of $48 million.",
        "person | Ines Barrow wrote the play. It was directed by Nora Velt. | Nora Velt directed the play. | Ines Barrow directed the play. | Nora Velt wrote the play. It was directed by Ines Barrow.",
        "date | The mill opened in 1921 and closed in 1990. | The mill opened in 1921. | The mill opened in 1990. | The mill opened in 1990 and closed in 1921.",
        "place | She moved from Oslo to Bergen. | She left Oslo for Bergen. | She left Bergen for Oslo. | She moved from Bergen to Oslo.",
        "organisation | The album was recorded by Norvik Records and distributed by Altera Media. | Altera Media distributed the album. | Norvik Records distributed the album. | The album was recorded by Altera Media and distributed by Norvik Records.",
        "date | [Ines Barrow] Ines Barrow (May 3, 1921 – June 9, 1990) was a poet. | Ines Barrow died in June. | Ines Barrow died in May. | [Ines Barrow] Ines Barrow (June 3, 1921 – May 9, 1990) was a poet.",
        "person | [Ines Barrow] In 1990, Barrow taught Nora Velt to paint. | Ines Barrow taught Nora Velt. | Nora Velt taught Ines Barrow. | [Nora Velt] In 1990, Velt taught Ines Barrow to paint.",
        "place | The ship was built in the Netherlands and sold to Spain. | The ship was sold to Spain. | The ship was sold to the Netherlands. | The ship was built in Spain and sold to the Netherlands.",
        "place | An Italian crew rescued a Danish sailor. | A Danish sailor was rescued by an Italian crew. | An Italian sailor was rescued by a Danish crew. | A Danish crew rescued an Italian sailor.",
    ],
)  # fmt: skip
def test_each_kind(contrast, case):
    kind, premise, true, false, edited = case.split(" | ")
    rows = contrast("entity_swap", premise, true)
    assert not isinstance(rows, str), rows
    assert [(row.premise, row.hypothesis) for row in rows] == [
        (premise, true),
        (premise, false),
        (edited, true),
        (edited, false),
    ]
    assert rows[0].tags[:2] == ("entity_swap", kind)


@pytest.mark.parametrize(
    "case",
    [
        "Alma Reed, known as Nora Velt, recorded the song. | Alma Reed recorded the song. | name_has_an_alias",
        "The Port Authority (PA) built the bridge. | The Port Authority built the bridge. | name_has_an_alias",
        "The band opened for Nora Velt, Ines Barrow and Kofi Osei. | The band opened for Nora Velt. | members_of_one_list",
        "Nora Velt directed the play. Ines Barrow also directed it. | Nora Velt directed the play. | same_role",
        "She was born in Lyon, France. | She was born in Lyon. | nothing_to_edit",
        "She was born in England and died in Britain. | She was born in England. | one_inside_the_other",
        "The song was released by Norvik Records, a label owned by Altera Media. | Norvik Records released the song. | one_inside_the_other",
        "Nora Velt hired Ines Barrow. | Nora Velt is a person. | claim_may_hold_of_anyone",
        "The firm hired more than 5 clerks and fired 3 clerks. | The firm hired more than 5 clerks. | value_is_a_limit",
        "She ran the mill from 1921 to 1990. | She ran the mill in 1921. | value_is_a_limit",
        "The rate rose from 3% to 5%. | The rate rose to 5%. | value_is_a_limit",
        "Nora Velt married Ines Barrow in 1990. | Nora Velt married in 1990. | mention_in_a_mutual_role",
        "Ines Barrow hired Nora Velt, whom Tom Barrow had trained. | Ines Barrow hired Nora Velt. | part_of_a_longer_name",
        "The film premiered in 2006 and was released in 2007. | The film was released in 2007. | claim_is_not_tied_to_mention",
        "She returned to England in 1522 and was betrothed in 1523. | She was in England in 1522. | state_may_hold_of_both",
        "Her 1971 recording was praised. She released an album in 2007. | She released a record in 2007. | claim_has_a_word_of_the_rival",
        "Nora Velt, better known by a stage name, hired Ines Barrow. | Ines Barrow was hired by Nora Velt. | name_has_an_alias",
        "The film opened in 1921 and was lost in 1990. | The film opened worldwide in 1921. | claim_goes_beyond_premise",
        "The mill opened in 1921 and closed in 1990. | The Norwegian mill opened in 1921. | claim_goes_beyond_premise",
    ],
)  # fmt: skip
def test_a_doubtful_exchange_is_skipped(contrast, case):
    premise, hypothesis, reason = case.split(" | ")
    assert contrast("entity_swap", premise, hypothesis) == reason


def test_a_form_of_address_moves_with_its_name(contrast):
    rows = contrast("entity_swap", "Pope Francis praised Ines Barrow.")
    assert rows[2].premise == "Ines Barrow praised Pope Francis."


def test_a_sentence_of_a_passage_is_reworded_and_may_find_its_rival_next_door(contrast):
    sentence = "In 1921, the town built a mill."
    rows = contrast("entity_swap", f"{sentence} A flood came in 1990.", sentence)
    assert [row.hypothesis for row in rows[:2]] == [
        "The town built a mill in 1921.",
        "The town built a mill in 1990.",
    ]
    assert rows[2].premise == "In 1990, the town built a mill. A flood came in 1921."
    assert "verbatim" not in rows[0].tags


def test_a_hypothesis_that_is_a_piece_of_its_premise_is_tagged(contrast):
    rows = contrast("entity_swap", "Nora Velt complained to Ines Barrow.")
    assert {"verbatim", "same_order"} <= set(rows[0].tags)


def test_a_claim_about_a_long_page_keeps_the_whole_page_as_its_premise(contrast):
    filler = " ".join(f"Visitors like room number {n} very much." for n in range(2, 200))
    page = f"The town was flooded in 1990. {filler} The mill opened in 1921."
    rows = contrast("entity_swap", page, "A mill was opened in 1921.")
    assert rows[2].premise == f"The town was flooded in 1921. {filler} The mill opened in 1990."


@pytest.mark.parametrize(
    "passage",
    [
        "She was hired in June vs July.",
        "Velt won in 1874 and again in 1876 and in 1877.",
        "*She had a fever on each of the last four days.* She coughed for two days.",
        "*The party needs 3 tickets.* Actually, the party needs 4 tickets.",
        "The Port Authority (PA) owns the quay. *Norvik runs the ferry.*",
        "The risk fell (95% CI, 12 to 45). *Nausea affected 8% of patients.*",
        "*Eggs cost $1.40.* The farm earned $137 million.",
    ],
)
def test_lists_corrections_acronyms_and_unlike_amounts_give_no_set(outcomes, passage):
    assert isinstance(made_of(outcomes, "entity_swap", passage), Skip)


def test_a_claim_loses_life_dates_whole(outcomes):
    text = "Ines Barrow (May 1921 – June 1990; born Reed) won the prize in 1950 and moved in 1961."
    for claim in made_of(outcomes, "entity_swap", text).hypotheses:
        assert ("1990" in claim) == ("– June 1990; born" in claim)
