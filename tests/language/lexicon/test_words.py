import re
from pathlib import Path

import pytest

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import features, nouns
from adversarial_nli.language.lexicon.verbs import Agreement, read_verb_group


@pytest.mark.parametrize(
    "table", sorted(Path(features.__file__).parent.glob("*.tsv")), ids=lambda t: t.stem
)
def test_a_table_defines_each_of_its_features_and_lists_an_entry_once(table):
    text = table.read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^# (\w+):", text)) == set(getattr(features, table.stem.upper()))
    entries = re.findall(r"(?m)^([^#].*)\t", text)
    assert entries == sorted(set(entries))


@pytest.mark.parametrize(
    ("active", "passive"),
    [
        ("rides", "are ridden"),
        ("rode", "were ridden"),
        ("is riding", "are being ridden"),
        ("has lit", "have been lit"),
        ("will ride", "will be ridden"),
    ],
)
def test_a_verb_group_keeps_its_tense_and_aspect_in_the_passive(active, passive):
    group = read_verb_group(active.split(), Agreement.SINGULAR, tagged_past=False)
    assert group.conjugate(Agreement.PLURAL, passive=True) == passive.split()


@pytest.mark.parametrize("words", ["is play", "are playing", "play"])
def test_a_broken_or_disagreeing_verb_group_is_refused(words):
    with pytest.raises(Doubt, match="irregular_verb_group"):
        read_verb_group(words.split(), Agreement.SINGULAR, tagged_past=False)


def test_only_a_mass_noun_or_a_game_stands_bare():
    words = ("water", "bike", "tennis", "dog")
    assert [word for word in words if nouns.can_stand_bare(word)] == ["water", "tennis"]
