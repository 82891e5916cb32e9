"""The words that moved between a sentence and its twin."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli.report.excerpts import LONG, closest, edited
from adversarial_nli.report.marks import marked


@pytest.mark.parametrize(
    ("text", "twin", "moved", "changed"),
    [
        ("A man is worn by a hat.", "A hat is worn by a man.", ["man", "hat"], []),
        ("Ann Lee met Bo Day.", "Bo Day met Ann Lee.", ["Ann Lee", "Bo Day"], []),
        ("Hats are worn by men.", "Men wear hats.", ["Hats", "men"], ["are worn by"]),
        ("Ann was born in May.", "Ann was born in June.", [], ["May"]),
        ("It made $4.8 million.", "It made $9.8 million.", [], ["4.8"]),
        ("The nurse by the pilot waves.", "The pilot by the nurse waves.", ["nurse", "pilot"], []),
        ("Ann wrote it. Bo sang it.", "Bo wrote it. Ann sang it.", [], ["Ann", "Bo"]),
        ("It rained. " * 99 + "Al met Bo.", "It rained. " * 99 + "Bo met Al.", ["Al", "Bo"], []),
        ("Acme Inc. sued Bo today.", "Bo sued Acme Inc today.", ["Acme Inc", "Bo"], ["."]),
        ("Men are held by a dog.", "A dog is held by men.", ["Men", "a dog"], []),
        ("A man rides two bulls.", "Two bulls ride a man.", ["A man", "two bulls"], []),
        ("Ann carries the twins.", "The twins carry Ann.", ["Ann", "the twins"], []),
        ("Banks have sued Bo.", "Bo has sued banks.", ["Banks", "Bo"], []),
        ("An owl saw a cat.", "A cat saw an owl.", ["owl", "cat"], []),
        ("Adams Lee met Adam Fox.", "Adam Fox met Adams Lee.", ["Adams Lee", "Adam Fox"], []),
        ("He sold the car.", "He sold the cars.", [], ["car"]),
        ("A man sleeps.", None, [], []),
    ],
)
def test_marks(text, twin, moved, changed):
    pieces = marked(text, twin)
    assert [piece.text for piece in pieces if piece.kind == "moved"] == moved
    assert [piece.text for piece in pieces if piece.kind == "changed"] == changed


@pytest.mark.parametrize("filler", ["It rained all day. ", "and it rained all day, "])
def test_a_long_premise_is_shortened_to_its_edit(filler):
    premise, twin = (filler * 80 + each + filler * 80 for each in ("Al met Bo. ", "Bo met Al. "))
    for pieces in edited(premise, twin), closest(premise, "Bo was met by Al."):
        text = "".join(piece.text for piece in pieces)
        assert ("Al met Bo." in text, text.count("…"), len(text) < 2 * LONG) == (True, 2, True)


@given(st.text("ab <\n.é"), st.text("ab <\n.é"))
def test_the_pieces_are_the_whole_text(text, twin):
    assert "".join(piece.text for piece in marked(text, twin)) == text
