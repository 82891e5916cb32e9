from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest

from adversarial_nli import load
from adversarial_nli.schema import Label, Pair
from adversarial_nli.teaching import parts
from adversarial_nli.teaching.draw import draw, halved, kind_of, trimmed
from adversarial_nli.teaching.holding_out import hold_out, leaking
from adversarial_nli.teaching.lesson import make_lesson
from adversarial_nli.teaching.options import TeachOptions
from adversarial_nli.transforms.registry import KINDS


def pair(name, text="A cat sleeps.", **columns):
    ids = {"id": str(name), "source_id": str(name), "group_id": str(name)}
    return Pair(**ids | columns, premise=f"Premise {name}.", hypothesis=text, label=Label.NEUTRAL)


def sets_of(kind, count, *tags):
    names = (f"{kind}{tags}{number}" for number in range(count))
    return [
        [pair(f"{s}:{n}", claim, set_id=s, tags=(kind, *tags)) for n in "12" for claim in "AB"]
        for s in names
    ]


def test_the_kinds_take_turns_while_they_last_and_a_set_counts_two_rows():
    offered = sets_of("common", 50) + sets_of("rare", 3)
    drawn = draw(offered, 21, seed=0)
    assert Counter(map(kind_of, drawn)) == {"common": 7, "rare": 3}
    assert draw(offered, 8, seed=0) == drawn[:4] != draw(offered, 8, seed=1)
    assert draw(offered, 1, seed=0) == []


def test_the_tags_of_a_kind_take_turns_too():
    offered = sets_of("kind", 50, "common") + sets_of("kind", 3, "rare")
    assert Counter(unit[0].tags[1] for unit in draw(offered, 12, seed=0)) == {
        "common": 3,
        "rare": 3,
    }


@pytest.mark.parametrize(("most", "whole"), [(80, 0), (87, 3), (999, 40)])
def test_every_set_gives_one_premise_before_any_gives_its_second(most, whole):
    units = list(halved(sets_of("kind", 40), most, seed=0))
    assert list(map(len, units)) == [4] * whole + [2] * (40 - whole)
    assert all([row.hypothesis for row in unit[:2]] == ["A", "B"] for unit in units)


def test_either_premise_may_be_the_one_and_a_lone_row_stays():
    *halves, lone = halved([*sets_of("kind", 100), [pair("lone")]], 201, seed=0)
    assert 35 < sum(unit[0].id.endswith("1") for unit in halves) < 65
    assert lone == [pair("lone")]


def test_a_trimmed_set_keeps_its_edits_its_evidence_and_sometimes_other_sentences():
    passage = "Rain fell. Velt Mill is old. It opened in {}. Geese fly. Wu died in {}. Tea is hot."
    rows = [
        replace(pair(1, f"The mill opened in {year}.", set_id="1"), premise=passage.format(*years))
        for years in ((1921, 1990), (1990, 1921))
        for year in (1921, 1990)
    ]
    kept = set()
    for seed in range(30):
        first, _, second, _ = (row.premise for row in trimmed(rows, seed))
        assert "Velt Mill is old. It opened in 1921." in first and "Wu died in 1990." in first
        assert second == first.replace("1921", "?").replace("1990", "1921").replace("?", "1990")
        kept.add(sum(word in first for word in ("Rain", "Geese", "Tea")))
    assert kept == {0, 1, 3}


def test_every_written_line_gives_four_plain_pairs():
    sets = list(parts.written_sets())
    pairs = {(row.premise, row.hypothesis) for row in chain(*sets)}
    assert len(pairs) == 4 * len(sets)
    assert not [text for text in chain(*pairs) if set(text) & set("{|}")]


def test_by_default_every_written_set_and_every_pair_of_genres_is_drawn():
    for name, units in ("written", list(parts.written_sets())), ("genres", list(parts.genres())):
        assert len(draw(units, parts.PARTS[name].rows, seed=0)) == len(units)


def test_the_lesson_has_role_swaps_that_are_absurd_one_way_and_ones_that_are_not():
    swaps = [unit[0] for unit in parts.prose_sets() if kind_of(unit) == "role_swap"]
    assert 0.4 < sum("reversible" in row.tags for row in swaps) / len(swaps) < 0.6


def test_no_written_premise_repeats_one_that_is_held_out():
    scored = set(load("prose", split="validation+test")["premise"])
    scored |= {row.premise for row in parts.everyday()}
    assert not leaking({row.premise for row in chain(*parts.written_sets())}, scored)


def test_without_leaves_out_parts_and_kinds(tmp_path):
    options = TeachOptions(
        "unused", output=tmp_path, without=["negation", "written"], train_limit=80
    )
    lesson = make_lesson(options, None, [])
    assert "written" not in lesson.train
    assert {row.tags[0] for row in lesson.train["prose"]} == set(KINDS) - {"negation"}
    contradicting = (row for row in lesson.train["prose"] if row.label is Label.CONTRADICTION)
    assert {row.tags[0] for row in contradicting} == {"role_swap"}


def sides(rows, seed):
    """`hold_out`, with each row as a set."""
    return tuple([row for [row] in side] for side in hold_out([[row] for row in rows], seed))


@pytest.mark.parametrize("documents", [1, 3, 8])
def test_a_quarter_is_held_out_by_document_or_else_by_passage(documents):
    rows = [pair(n, source_id=str(n // 4 % documents), group_id=str(n // 4)) for n in range(96)]
    train, held = sides(rows, seed=0)
    assert (len(train), len(held)) == (72, 24)
    assert not {row.group_id for row in train} & {row.group_id for row in held}
    if documents == 8:
        assert not {row.source_id for row in train} & {row.source_id for row in held}


def sentence(n, verb="sold"):
    return f"Firm F{n} {verb} plant P{n} near town T{n} to buyer B{n} in year {1900 + n}."


NOTICE = "All figures in this report are unaudited, and may be revised without notice."


@pytest.mark.parametrize("seed", range(5))
def test_versions_of_a_document_stay_on_one_side_and_boilerplate_joins_none(seed):
    rows = [
        replace(pair(f"{n}-{verb}"), premise=f"{sentence(n, verb)} {NOTICE}")
        for n in range(16)
        for verb in ("sold", "leased")
    ]
    train, held = ({row.id.split("-")[0] for row in side} for side in sides(rows, seed))
    assert (len(train), len(held)) == (12, 4)


@pytest.mark.parametrize("seed", range(5))
def test_a_passage_with_most_of_the_rows_is_not_the_one_held_out(seed):
    rows = [pair(n, source_id="one", group_id=str(min(n, 1))) for n in range(9)]
    assert sides(rows, seed) == (rows[1:], rows[:1])


def test_a_scored_passage_leaks_from_inside_others_and_boilerplate_does_not():
    def passage(*numbers):
        return " ".join(map(sentence, numbers))

    leaks = [passage(1, 2, 3), passage(4, 5, 6), passage(7, 8, 9), passage(11)]
    scored = [passage(3, 4), passage(8), passage(10, 11), f"{passage(12)} {NOTICE}"]
    assert leaking([*leaks, f"{passage(13)} {NOTICE}"], scored) == set(leaks)
