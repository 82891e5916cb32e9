"""Which sentences of a long premise are chosen for a claim."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli.evaluation.evidence import EVIDENCE_WORDS, WINDOWS, evidence

FILLER = " ".join(f"Line {n} says nothing of any use to anyone here." for n in range(30))
SENTENCES = st.lists(st.sampled_from(["ant", "bee", "cow", "dog", "elk"]), min_size=1, max_size=30)


def among_filler(*sentences):
    return f"{FILLER} {f' {FILLER} '.join(sentences)} {FILLER}"


def test_distant_sentences_are_joined_in_their_order():
    first, second = "Norvik opened a mill in Oslo.", "The mill employs ninety weavers."
    claim = "Ninety weavers are employed by Norvik."
    assert evidence(among_filler(first, second), claim) == [f"{first} {second}"]


def test_a_claim_its_reversal_and_its_negation_get_the_same_windows():
    premise = among_filler("Altera sued Norvik in 2011.", "Norvik denied it.", "Altera won.")
    claims = ["Altera sued Norvik.", "Norvik sued Altera.", "Norvik was not sued by Altera."]
    assert len({tuple(evidence(premise, claim)) for claim in claims}) == 1


def test_a_sentence_with_the_same_words_does_not_hide_the_true_one():
    decoys = ["Norvik sued Altera.", "Altera has not sued Norvik."]
    true = "Last spring, after long talks, Altera sued Norvik."
    assert true in evidence(among_filler(*decoys, true), "Altera sued Norvik.")


def test_a_pronoun_keeps_its_own_subject():
    premise = among_filler("Holt joined the firm.", "Lund left. He sailed. He was born in 1950.")
    for window in evidence(premise, "Holt was born in 1950."):
        assert window == "Holt joined the firm. Lund left. He was born in 1950."


def test_a_sentence_keeps_its_start():
    whole = "No witness has said that Supt. Holt bribed Lund."
    assert evidence(among_filler(whole), "Holt bribed Lund.") == [whole]


@pytest.mark.parametrize("space", ["\n", "\r\n", "  ", "\N{NO-BREAK SPACE}"])
def test_wrapped_lines_change_nothing(space):
    whole = "The regulator found no sign that Altera bribed Norvik."
    premise = among_filler(whole.replace("that ", f"that{space}"))
    assert evidence(premise, "Altera bribed Norvik.") == [whole]


@pytest.mark.parametrize("claim", ["Zebras graze.", "It is.", "?"])
def test_a_claim_that_shares_no_word_still_gets_a_window(claim):
    assert evidence(FILLER, claim) == ["Line 0 says nothing of any use to anyone here."]


def test_text_with_no_stops_or_no_spaces_is_searched_too():
    assert "red box" in evidence("word " * 5000 + "red box " + "word " * 5000, "A red box.")[0]
    assert evidence("天很蓝。" * 500 + "盒子是红的。", "红盒子")[0] == "盒子是红的。"


@given(st.lists(SENTENCES, min_size=1, max_size=30), SENTENCES)
def test_windows_are_few_short_and_of_whole_sentences_in_order(sentences, claim):
    sentences = [f"Item{n} {' '.join(words)}." for n, words in enumerate(sentences)]
    found = evidence(" ".join(sentences), " ".join(claim))
    assert 1 <= len(found) <= WINDOWS
    for window in found:
        assert window == " ".join(each for each in sentences if each in window)
        assert len(window.split()) <= EVIDENCE_WORDS
