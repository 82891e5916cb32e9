"""The rules that read only words, each at its best."""

import random
from dataclasses import replace
from functools import cache

import pytest

from adversarial_nli.evaluation.intervals import interval
from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.evaluation.word_rules import (
    RULES,
    _share_in_order,
    plain_score,
    shortcuts,
    shortcuts_by_kind,
)
from adversarial_nli.schema import TWO_WAY, Pair

VERBATIM = ("Dogs chase cats.", "Cats chase dogs.") * 2
VOICE = (*VERBATIM[:2], "Cats are chased by dogs.", "Dogs are chased by cats.")
MOVED = (
    "Owners must sign. Guests may wait.",
    "Owners may sign. Guests must wait.",
    "Sign, the owners must.",
    "Wait, the guests must.",
)
PARAPHRASE = ("It opens early.", "It opens late.", "Come at dawn.", "Come at dusk.")


def grid(name, texts, kind="kind"):
    return [
        Pair(
            id=f"{name}{row}{column}",
            source_id=name,
            group_id=name,
            premise=texts[row],
            hypothesis=texts[2 + column],
            label=TWO_WAY[row != column],
            tags=(kind,),
            set_id=name,
        )
        for row in (0, 1)
        for column in (0, 1)
    ]


@pytest.mark.parametrize(
    ("texts", "passing"),
    [
        (VERBATIM, {"string_match", "pair_overlap", "triple_overlap", "same_order"}),
        (VOICE, {"other_order"}),
        (PARAPHRASE, set()),
    ],
)
def test_which_rules_pass_a_set(texts, passing):
    assert shortcuts(grid("a", texts)) == {rule: float(rule in passing) for rule in RULES}


def test_overlap_finds_the_closest_sentence():
    assert shortcuts(grid("a", MOVED))["word_overlap"] == 1


def test_one_threshold_serves_all_rows_and_each_kind_has_its_own():
    high = ("we sell red pens", "we sell blue pens") * 2
    low = ("red", "blue", "red one two three", "blue one two three")
    rows = [*grid("a", high, "high"), *grid("b", high, "high"), *grid("c", low, "low")]
    assert shortcuts(rows)["word_overlap"] == pytest.approx(2 / 3)
    by_kind = shortcuts_by_kind(rows)
    assert {kind: by_kind[kind]["word_overlap"] for kind in by_kind} == {"high": 1, "low": 1}


def test_only_whole_sets_count():
    assert shortcuts(grid("a", VERBATIM)[:3]) == {}
    assert shortcuts(grid("a", ("", "?", "", "!"))) == dict.fromkeys(RULES, 0)


def test_plain_scores():
    premise, claim = "A man rides a horse.", "A horse is ridden by a man."
    found = {rule: plain_score(rule, premise, claim) for rule in RULES}
    assert found == pytest.approx(
        dict(zip(RULES, (0, 3 / 6, 2 / 6, 0, 0, 1), strict=True)),
    )


def test_order_is_the_longest_common_subsequence():
    @cache
    def longest(a, b):
        if not a or not b:
            return 0
        if a[0] == b[0]:
            return 1 + longest(a[1:], b[1:])
        return max(longest(a[1:], b), longest(a, b[1:]))

    rng = random.Random(0)
    for _ in range(200):
        premise = tuple(rng.choices("abcde", k=9))
        claim = tuple(rng.choices(premise, k=6))
        assert _share_in_order(premise, claim) == pytest.approx(longest(premise, claim) / 6)


def test_results_hold_the_rules_for_all_sets_and_for_each_tag():
    rows = [*grid("a", VERBATIM, "copied"), *grid("b", VOICE, "voice"), *grid("c", PARAPHRASE)]
    scored = [
        ScoredRow(
            **{name: getattr(row, name) for name in ("id", "group_id", "set_id", "tags", "label")},
            premise=row.premise,
            hypothesis=row.hypothesis,
            prediction=row.label,
            probabilities={},
        )
        for row in rows
    ]
    found = summarise(scored[::2] + scored[1::2], TWO_WAY, file=None, digest="", n_dropped=0)
    assert found.shortcuts == shortcuts(rows)
    assert {tag: own.shortcuts for tag, own in found.slices.items()} == shortcuts_by_kind(rows)
    assert found.lead_ci95 == interval([0, 1, 1], "abc", bounds=(-1, 1))
    alone = [replace(row, set_id=None) for row in scored]
    assert summarise(alone, TWO_WAY, file=None, digest="", n_dropped=0).shortcuts is None
