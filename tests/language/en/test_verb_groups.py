"""Verb groups, on hand-built parses."""

from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon.verbs import Agreement
from adversarial_nli.language.en.predicates import predicates_of
from adversarial_nli.language.en.verb_groups import read_verb_group

VOCABULARY = spacy.blank("en").vocab


def group_of(words):
    """That of "She ...". Its verb comes last, and is tagged as finite only if it is alone."""
    words = words.split()
    before = ["neg" if word in ("not", "n't") else "aux" for word in words[:-1]]
    doc = Doc(
        VOCABULARY,
        words=["She", *words],
        pos=["PRON", *("PART" if dep == "neg" else "AUX" for dep in before), "VERB"],
        tags=["PRP", *["VBZ"] * len(before), "VB" if before else "VBZ"],
        heads=[len(words)] * (len(words) + 1),
        deps=["nsubj", *before, "ROOT"],
    )
    [predicate] = predicates_of(doc)
    return read_verb_group(predicate, Agreement.SINGULAR)


@pytest.mark.parametrize(
    ("active", "passive"),
    [
        ("rides", "are ridden"),
        ("rode", "were ridden"),
        ("is riding", "are being ridden"),
        ("has lit", "have been lit"),
        ("will ride", "will be ridden"),
        ("does not ride", "are not ridden"),
        ("did n't ride", "were not ridden"),
        ("is not riding", "are not being ridden"),
        ("has n't lit", "have not been lit"),
        ("wo n't ride", "will not be ridden"),
        ("ca n't ride", "cannot be ridden"),
    ],
)
def test_a_verb_group_keeps_its_tense_aspect_and_negation_in_the_passive(active, passive):
    assert group_of(active).conjugate(Agreement.PLURAL, passive=True) == passive.split()


@pytest.mark.parametrize(
    ("made", "denied"),
    [
        ("rides", "does not ride"),
        ("rode", "did not ride"),
        ("has ridden", "has not ridden"),
        ("must ride", "must not ride"),
    ],
)
def test_not_comes_and_goes_with_its_do(made, denied):
    for old, new in [(made, denied), (denied, made)]:
        group = group_of(old)
        flipped = replace(group, negated=not group.negated)
        assert flipped.conjugate(Agreement.SINGULAR, passive=False) == new.split()


@pytest.mark.parametrize("words", ["is play", "are playing", "play", "do not play", "not plays"])
def test_a_broken_or_disagreeing_verb_group_is_refused(words):
    with pytest.raises(Doubt, match="irregular_verb_group"):
        group_of(words)
