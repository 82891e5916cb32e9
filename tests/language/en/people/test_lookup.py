"""What pages say about a name. The pages are model-written."""

import pytest

from adversarial_nli.language.en.people import recogniser
from adversarial_nli.language.en.people.lookup import Kind, People

PAGES = [
    ("Nora Velt", "Nora Jane Velt (born 4 May 1951) is a novelist."),
    ("Nora Velt (film)", "Nora Velt is a 1994 film."),
    ("Ivo Brandt (poet)", "He wrote sonnets."),
    ("Tom Reed", "Tom Reed is an Irish film director."),
    ("Ines Barrow", "Ines Barrow is a fictional character in a novel."),
    ("Jack Marsh", "Jack Marsh is a 2001 drama film by Tom Reed."),
    ("Ada Stone", "Ada Stone is an American rock band."),
]


class Listed(list):
    def named(self, name):
        return [page for page in self if page[0].startswith(name)]

    def spread(self, most):
        return self


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, Kind.PERSON) for name in ("Nora Velt", "Ivo Brandt", "Sir Tom Reed")),
        ("Ines Barrow", Kind.CHARACTER),
        ("Jack Marsh", Kind.THING),
        ("Ada Stone", Kind.THING),
        ("Emilia Clarke", None),
    ],
)
def test_a_page_says_whose_name_it_is(name, kind):
    assert People(pages=Listed(PAGES)).kind(name) is kind


def test_the_recogniser_sees_each_name_without_a_page_once(tmp_path, monkeypatch):
    asked = []

    def score(names):
        asked.extend(names)
        yield [(name, 1.0) for name in names]

    monkeypatch.setattr(recogniser, "_score", score)
    for _ in range(2):
        people = People(pages=Listed(PAGES), cache=tmp_path)
        found = people.among(["Nora Velt", "Jack Marsh", "Emilia Clarke", "Emilia Clarke"])
        assert found == {"Nora Velt", "Emilia Clarke"}
    assert asked == ["Emilia Clarke"]


def test_a_program_called_an_editor_has_no_biography():
    pages = [
        ("Velt Paint", "Velt Paint is a graphics editor developed by Velt Systems."),
        ("Nora Velt", "Nora Velt is a Velorian editor."),
    ]
    assert People(pages=Listed(pages)).with_biography == ["Nora Velt"]
