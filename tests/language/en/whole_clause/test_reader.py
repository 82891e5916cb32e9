"""The parts that a sentence is read into. The sentences are model-written."""

import pytest

from adversarial_nli.language.en.whole_clause.reader import read_clauses
from adversarial_nli.schema import Skip


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        ("A man in a hat rides a horse.", ("A man in a hat", "ride", "a horse", "", "")),
        ("A girl drinks a soda on the street.", ("A girl", "drink", "a soda", "", "on the street")),
        ("A chef cuts bread with a knife.", ("A chef", "cut", "bread", "with a knife", "")),
        ("A boy holds a cup of tea.", ("A boy", "hold", "a cup of tea", "", "")),
        ("Two dogs are looking at a cat.", ("Two dogs", "look", "a cat", "", "")),
        ("A woman washing a car.", ("A woman", "wash", "a car", "", "")),
    ],
)
def test_every_word_finds_its_part(tools, sentence, parts):
    [reading] = read_clauses([sentence], tools.parser)
    clause = reading.clause
    rest = (" ".join(map(str, words)) for words in (clause.beside_verb, clause.closing))
    found = clause.agent.span, clause.group.lemma, clause.patient.span, *rest
    assert tuple(map(str, found)) == parts


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("A horse is ridden by a man.", "already_passive"),
        ("A man is sleeping.", "no_object"),
        ("Is a man riding a horse?", "question"),
        ("A man has a dog.", "verb_has_no_passive"),
        ("A man is holding a cup and smiling.", "second_verb"),
        ("A man is riding bike.", "missing_article"),
    ],
)
def test_a_sentence_with_no_movable_clause_says_why(tools, sentence, reason):
    assert read_clauses([sentence], tools.parser) == [Skip(reason)]
