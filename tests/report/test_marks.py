"""The words that moved between a sentence and its twin."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
        ("A man sleeps.", None, [], []),
    ],
)
def test_marks(text, twin, moved, changed):
    pieces = marked(text, twin)
    assert [piece.text for piece in pieces if piece.kind == "moved"] == moved
    assert [piece.text for piece in pieces if piece.kind == "changed"] == changed


@given(st.text("ab <\n.é"), st.text("ab <\n.é"))
def test_the_pieces_are_the_whole_text(text, twin):
    assert "".join(piece.text for piece in marked(text, twin)) == text
