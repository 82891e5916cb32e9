"""Where a default spaCy pipeline comes from: the environment, its maker's wheel, or conda-forge."""

from dataclasses import replace
from zipfile import ZipFile

import pytest
import spacy

from adversarial_nli.errors import SourceError
from adversarial_nli.language import pipeline
from adversarial_nli.runtime.cache import CACHE_VARIABLE

ABSENT = replace(pipeline.SMALL, package="en_absent")


@pytest.fixture
def tried(tmp_path, monkeypatch):
    """The places that were asked, of which only conda-forge answers."""
    places = []

    def no_wheel(*_, **__):
        places.append("wheel")
        raise SourceError("no answer")

    def from_conda(_, destination):
        places.append("conda")
        (destination / "site-packages").mkdir(parents=True)
        (archive := tmp_path / "model.conda").touch()
        return archive

    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path))
    monkeypatch.setattr(pipeline, "fetch", no_wheel)
    monkeypatch.setattr(pipeline, "_from_conda", from_conda)
    return places


def test_an_installed_pipeline_is_not_fetched(tried, monkeypatch):
    monkeypatch.setattr(pipeline, "version", lambda _: "3.8.0")
    assert (pipeline.default_location(ABSENT), tried) == ("en_absent", [])


def test_the_wheel_comes_before_conda_forge(tried, tmp_path, monkeypatch):
    with ZipFile(tmp_path / "model.whl", "w") as wheel:
        wheel.writestr(f"en_absent/{ABSENT.name}/meta.json", "{}")
    monkeypatch.setattr(pipeline, "fetch", lambda *_, **__: [tmp_path / "model.whl"])
    assert (pipeline.default_location(ABSENT) / "meta.json").exists()
    assert tried == []


def test_conda_forge_stands_in_for_the_wheel_and_is_asked_once(tried):
    assert pipeline.default_location(ABSENT) == pipeline.default_location(ABSENT)
    assert tried == ["wheel", "conda"]


def test_a_pipeline_that_cannot_parse_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(SourceError, match="lacks a tagger or a dependency parser"):
        pipeline.load_pipeline(str(tmp_path))
