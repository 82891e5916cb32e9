import json
import subprocess
import sys

import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.language.overlap import Passages
from adversarial_nli.models.huggingface.saved import PASSAGES, read_passages

MILL = [
    "Nora Velt sold the old paper mill at Barrow to Ivo Lund in March 1998.",
    "Dr. Holt, who had run its laboratory for twelve years, left for Lisbon that autumn.",
    "The town council didn't renew the lease on 1,200 acres of well-drained land.",
]
FERRY = [
    "A night ferry has linked the two islands since the bridge closed for repairs.",
    "Tickets cost nine euros, and bicycles travel free on every weekday crossing.",
]
NOTICE = (
    "This message from Acme Inc. and any files sent with it are confidential, and meant only for "
    "the person or body to whom they are addressed, who may not copy, forward or publish them."
)
TEXT = " ".join(MILL)
FILLER = " ".join(f"Shelf {n} holds crate {n + 1000} of lot {n + 2000}." for n in range(400))


@pytest.mark.parametrize(
    ("known", "text"),
    [
        (TEXT, TEXT.upper()),
        (TEXT, TEXT.lower().replace("twelve", "ten")),
        (TEXT, "".join(c for c in TEXT.replace("-", " ") if c not in ".,'")),
        (
            TEXT,
            TEXT.replace("Nora Velt", "@")
            .replace("Dr. Holt", "Nora Velt")
            .replace("@", "Dr. Holt"),
        ),
        (TEXT, TEXT.replace("old", "new").replace("autumn", "spring").replace("town", "city")),
        (TEXT, TEXT.replace("in March 1998", "some years ago, for a song")),
        (TEXT, MILL[1]),
        (TEXT, f"[Barrow Mill] {MILL[1]}"),
        (TEXT, f"{MILL[1]} {MILL[2]} {FERRY[0]}"),
        (TEXT, f"{FILLER} {TEXT}"),
        (f"{FILLER} {TEXT}", TEXT),
        (FILLER, FILLER.replace("Shelf 7 ", "Rack 7 ")),
        (MILL[0], MILL[0].replace("paper ", "")),
        (MILL[0], MILL[0].replace("sold", "never sold")),
        ("Two dogs chase an owl.", "An owl chases two dogs"),
        ("A boy is carrying the puppies.", "The puppies are carrying a boy."),
        ("...", "..."),
    ],
    ids=lambda text: text[:20],
)
def test_a_near_duplicate_is_found(known, text):
    passages = Passages([FERRY[1], known])
    assert passages.find(text) == 1
    assert text in Passages.from_json(json.loads(json.dumps(passages.to_json())))


def test_the_same_sentences_cut_elsewhere_are_found():
    assert f"{MILL[2]} {FERRY[0]}" in Passages([TEXT, " ".join(FERRY)])


@pytest.mark.parametrize(
    ("known", "text"),
    [
        (f"{MILL[0]} {NOTICE}", f"{FERRY[0]} {NOTICE}"),
        (f"{MILL[0]} {NOTICE} Thank you.", f"{NOTICE} {FERRY[0]} {NOTICE} Thank you."),
        (NOTICE, f"{FERRY[0]} {NOTICE}"),
        (f"{TEXT} {NOTICE}", f"{FILLER} {NOTICE}"),
        ("A man is playing a guitar.", "A man is playing a piano."),
        ("A dog sits in a box.", "A dog sits on a box."),
        (
            "A man in a blue shirt is riding a bike down the street.",
            "A man in a red shirt is riding a bike down the street.",
        ),
        ("...", "?"),
        (TEXT, ""),
    ],
    ids=lambda text: text[:20],
)
def test_another_passage_is_not_found(known, text):
    assert text not in Passages([known])


def test_the_hashes_confirm_no_guess_at_a_few_words():
    passages, words = Passages([TEXT]), MILL[0].split()
    runs = (words[start : start + n] for n in range(1, 12) for start in range(len(words) - n + 1))
    assert not any(" ".join(run) in passages for run in runs)


def test_the_hashes_of_saved_models_keep_their_meaning():
    assert "Nora Velt sold the mill." in Passages.from_json([(1, "3085406c8cc0b5f3")])


@pytest.mark.parametrize("text", ["{", "{}", '{"hashes": [[1, "xyz"]]}', '{"hashes": 3}'])
def test_a_damaged_record_is_named(text, tmp_path):
    (tmp_path / PASSAGES).write_text(text)
    with pytest.raises(InputError, match=r"passages\.json is damaged"):
        read_passages(tmp_path)


def test_a_record_is_read_without_the_slow_libraries():
    code = (
        "import sys, adversarial_nli.models.huggingface.saved;"
        "print({'torch', 'spacy', 'transformers'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
