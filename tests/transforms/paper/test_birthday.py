"""`birthday`, with every label worked out again from the text. The sentences are model-written."""

import re
from collections import Counter

import pytest

import adversarial_nli
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.protocol import apply_transform
from adversarial_nli.transforms.registry import TRANSFORMS

DATE = r"(?:[A-Z][a-z]+ \d\d?, |\d\d? [A-Z][a-z]+ )\d{3,4}"
SPAN = rf" \((?:born ({DATE})|({DATE}) – ({DATE}))\)"
FILM = "[Salt Harbour] It is a film directed by Ines Barrow and starring Nora Velt."


def label_from_text(premise, hypothesis):
    """A reader's answer. It shares nothing with the generator."""
    name, event, value = re.fullmatch(r"(.+) (was born|died) in (\w+)\.", hypothesis).groups()
    span = re.search(re.escape(name) + SPAN, premise)
    if not span:
        assert not re.search(re.escape(name) + r" \(", premise)
        return "neutral"
    stated = span[3] if event == "died" else span[1] or span[2]
    assert stated, "asks about a death that is not stated"
    facts = (re.search("[A-Za-z]+", stated)[0], stated.split()[-1])
    return "entailment" if value in facts else "contradiction"


def birthdays(tools, premise, count=60):
    pairs = [
        Pair(id=str(n), source_id="1", group_id="1", premise=premise, hypothesis="", label=label)
        for n, label in enumerate([Label.NEUTRAL, Label.ENTAILMENT] * (count // 2))
    ]
    return [row for [row] in apply_transform(TRANSFORMS["birthday"], pairs, tools, seed=0)]


def subject(row):
    return re.split(" was born| died", row.hypothesis)[0]


@pytest.fixture(scope="module")
def rows(tools):
    return birthdays(tools, FILM, 3000)


def test_every_label_and_twin_follows_from_the_text(rows):
    for row in rows:
        assert label_from_text(row.premise, row.hypothesis) == row.label
        assert re.sub(SPAN, "", row.premise) == FILM
        if row.label is Label.CONTRADICTION:
            assert label_from_text(row.premise, row.contrast_hypothesis) == "entailment"
            assert row.contrast_label is Label.ENTAILMENT
        else:
            assert row.contrast_hypothesis is row.contrast_label is None


def test_labels_and_kinds_are_balanced(rows):
    assert all(900 < count < 1100 for count in Counter(row.label for row in rows).values())
    tags = Counter(tag for row in rows for tag in row.tags)
    for one, other in [("year", "month"), ("swapped_dates", "random_date")]:
        assert 0.45 < tags[one] / (tags[one] + tags[other]) < 0.55
    assert tags["day_first"] and tags["month_first"]


def test_tags_tell_the_truth(rows):
    for row in rows:
        value = row.hypothesis.split()[-1].rstrip(".")
        assert ("year" in row.tags) == value.isdigit()
        if row.label is Label.CONTRADICTION:
            assert ("swapped_dates" in row.tags) == (value in re.findall(r"\w+", row.premise))


def test_no_date_is_in_the_future(rows):
    assert max(int(year) for row in rows for year in re.findall(r"\d{4}", row.premise)) < 2018
    assert any("(born " in row.premise for row in rows)


def test_a_neutral_row_prefers_someone_in_the_sentence(rows):
    assert {subject(r) for r in rows if r.label is Label.NEUTRAL} == {"Ines Barrow", "Nora Velt"}


@pytest.mark.parametrize(
    ("premise", "person"),
    [
        ("Nora Velt opened a bakery.", "Nora Velt"),
        ("[Nora Velt] In 1990, Nora Velt opened a bakery.", "Nora Velt"),
        ("She is portrayed by Emilia Clarke.", "Emilia Clarke"),
        ("It was written by T. J. van der Velt.", "T. J. van der Velt"),
        ("It was written by Tom Velt Jr.", "Tom Velt Jr."),
        ("It was written by Ines C. Velt.", "Ines C. Velt"),
        ("It stars Nora Velt as Ines Barrow.", "Nora Velt"),
        ("Ines Barrow (born 3 May 1950) hired Nora Velt.", "Nora Velt"),
    ],
)
def test_only_the_real_undated_person_is_dated_or_asked_about(tools, premise, person):
    for row in birthdays(tools, premise):
        assert re.search(re.escape(person) + SPAN, row.premise.rpartition("] ")[2])
        assert row.premise.endswith(".")
        assert subject(row) == person or subject(row) not in premise
        assert label_from_text(row.premise, row.hypothesis) == row.label


@pytest.mark.parametrize(
    ("premise", "reason"),
    [
        ("Nora Velt (born 3 May 1950) is a poet.", "person_has_dates"),
        ("Nora Velt died in Leeds.", "premise_tells_of_birth_or_death"),
        ("Nora Velt, better known as Ines Barrow, is a poet.", "person_has_two_names"),
        ("It was Nora Velt's idea.", "name_is_possessive"),
        ("[Nora Velt] She is a poet.", "no_real_person"),
        ("Velt opened a bakery.", "no_real_person"),
        ("She played Ines Barrow.", "no_real_person"),
        ("Ines Barrow is a 1994 film.", "no_real_person"),
        ("Ines Barrow is a fictional detective.", "no_real_person"),
        ("She won the Ines Barrow Award.", "no_real_person"),
        ("Buenos Aires is large.", "no_real_person"),
        ("It was the seat of the noble family Van der Capellen.", "no_real_person"),
        ("The estate passed to the family Velt Barrow.", "no_real_person"),
        ("The Ines Barrow dynasty ended.", "no_real_person"),
        ("She left washington, d. C. On the way she stopped for lunch.", "no_real_person"),
        ("She left Washington, D. C. On the way she stopped for lunch.", "no_real_person"),
        ("She left washington, d. C. Crowds waved.", "no_real_person"),
    ],
)
def test_skips(tools, premise, reason):
    assert birthdays(tools, premise, 2) == [Skip(reason)] * 2


def check_split(source, split):
    data = adversarial_nli.load("birthday", split=split, source=source)
    assert len(data)
    for row in data:
        label = data.features["label"].int2str(row["label"])
        assert label_from_text(row["premise"], row["hypothesis"]) == label, row["id"]


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_every_label_of_the_sample(split):
    check_split("sample", split)


@pytest.mark.real_data
def test_every_label_of_the_real_build(real_data):
    check_split(str(real_data / "upstream"), "test")
