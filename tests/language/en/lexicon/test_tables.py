import re
from pathlib import Path

import pytest

from adversarial_nli.language.en.lexicon import features, nouns


@pytest.mark.parametrize(
    "table", sorted(Path(features.__file__).parent.glob("*.tsv")), ids=lambda t: t.stem
)
def test_a_table_defines_each_of_its_features_and_lists_an_entry_once(table):
    text = table.read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^# (\w+):", text)) == set(getattr(features, table.stem.upper()))
    entries = re.findall(r"(?m)^([^#].*)\t", text)
    assert entries == sorted(set(entries))


def test_only_a_mass_noun_or_a_game_stands_bare():
    words = ("water", "bike", "tennis", "dog")
    assert [word for word in words if nouns.can_stand_bare(word)] == ["water", "tennis"]
