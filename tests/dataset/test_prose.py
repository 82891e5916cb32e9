"""The configuration that ships in the package."""

import subprocess
import sys
from collections import Counter
from itertools import islice

import pytest

import adversarial_nli
from adversarial_nli.dataset.prose import all_sets, rows_of_set
from adversarial_nli.dataset.store import read_pairs
from adversarial_nli.evaluation.word_rules import shortcuts
from adversarial_nli.language.overlap import Passages
from adversarial_nli.schema import SET_SIZE, SPLITS, TWO_WAY
from adversarial_nli.sources.prose.files import read_corpus, rows_file
from adversarial_nli.transforms.registry import KINDS


def shipped(split):
    return list(read_pairs(rows_file(split), TWO_WAY))


def test_it_loads_with_no_source_and_no_parser(tmp_path):
    code = (
        "import sys, adversarial_nli; from datasets import load_dataset;"
        "rows = load_dataset('adversarial_nli', 'prose', source='no/such/folder');"
        "print(*rows, 'spacy' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path
    )
    assert done.stdout.split() == [*SPLITS, "False"], done.stderr


def test_a_run_of_it_alone_does_not_pass_for_the_sample():
    results = adversarial_nli.score(
        lambda premises, _: [True] * len(premises), configs="prose", source="sample", limit=40
    )
    assert results.source == "the package"
    assert results.configs["prose"].set_accuracy == 0


def test_the_test_split_has_enough_of_each_kind_and_no_word_rule_passes_it():
    rows = shipped("test")
    firsts = rows[::SET_SIZE]
    kinds = Counter(row.tags[0] for row in firsts)
    assert len(firsts) >= 1500
    assert min(kinds[kind] for kind in KINDS) >= 100
    assert sum("reversible" in row.tags for row in firsts) > kinds["role_swap"] / 2
    assert max(shortcuts(rows).values()) <= 0.25


def test_the_splits_share_no_passage_and_two_genres_are_for_test_alone():
    train, validation, test = (list(read_corpus(split)) for split in SPLITS)
    held_out = Passages(passage.text for passage in test)
    assert not any(passage.text in held_out for passage in (*train, *validation))
    genres = [{passage.genre for passage in split} for split in (test, train + validation)]
    assert genres[0] - genres[1] == {"incident_report", "legal_case"}


@pytest.mark.slow
@pytest.mark.parametrize("split", SPLITS)
def test_a_sample_of_the_corpus_gives_the_rows_that_ship(split):
    passages = list(islice(read_corpus(split), 3, None, 7))[:6]
    rebuilt = {row for each in all_sets(passages, workers=1) for row in rows_of_set(each)}
    ids = {passage.id for passage in passages}
    own = {row for row in shipped(split) if row.source_id in ids}
    assert own
    assert own <= rebuilt
