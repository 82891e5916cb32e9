"""Contrast sets from unlabelled text. The text is model-written."""

import json
from collections import Counter
from dataclasses import replace

import pytest

import adversarial_nli
from adversarial_nli.cli.main import main
from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.generation import documents
from adversarial_nli.generation.documents import DocumentSets
from adversarial_nli.generation.passages import MAX_WORDS, sentence_pairs
from adversarial_nli.language.segment import split_sentences
from adversarial_nli.schema import TWO_WAY, Skip
from adversarial_nli.transforms.registry import KINDS
from adversarial_nli.userdata.documents import Document

NEWS = """# Deals

Beta was acquired by
Acme.[1] The mill opened in 1921 and closed in 1990.

```
Norvik bought Altera Foods.
```
"""


class Numbers:
    """Makes a set of each sentence with an even number, and notes what it was shown."""

    name = "numbers"

    def __init__(self):
        self.shown = []

    def rewrite(self, pair, analysis, rng):
        self.shown.append(pair.hypothesis)
        if int(pair.hypothesis.split()[1]) % 2:
            return Skip("odd")
        texts = pair.hypothesis, pair.hypothesis.replace("open", "shut")
        return [
            replace(
                pair, premise=premise, hypothesis=claim, set_id="1", label=TWO_WAY[premise != claim]
            )
            for premise in texts
            for claim in texts
        ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "news.md").write_text(NEWS)
    (tmp_path / "docs" / "repeat.txt").write_text("Beta was acquired by Acme. It was a good day.")
    (tmp_path / "docs" / "broken.txt").write_bytes(b"\x00\x01\x02\xff\xfe" * 20)
    return tmp_path / "docs"


@pytest.mark.slow
def test_augment_writes_whole_sets_that_name_their_document(folder, tmp_path, capsys, caplog):
    output = tmp_path / "sets.jsonl"
    assert main(["augment", "--documents", str(folder), "--output", str(output)]) == 0
    rows = [json.loads(line) for line in output.read_text().splitlines()]
    assert set(Counter(row["set_id"] for row in rows).values()) == {4}
    assert {row["document"] for row in rows} == {"news.md"}  # the repeat is used once
    assert {row["location"] for row in rows} == {"Deals"}
    assert len({row["group_id"] for row in rows}) == 1
    true = {row["hypothesis"] for row in rows[::4]}
    assert "Acme acquired Beta." in true
    assert not any("Norvik" in row["premise"] or "[1]" in row["premise"] for row in rows)
    printed = capsys.readouterr()
    assert "role_swap: 1 sets made from 3" in printed.out
    assert len(printed.out.splitlines()) == len(KINDS) + 2
    assert "pass --skipped FILE" in printed.out
    assert "broken.txt" in printed.err + caplog.text


@pytest.mark.slow
def test_run_scores_the_documents_and_no_configuration(folder, tmp_path, capsys):
    def matches(premises, hypotheses):
        return [h.rstrip(".") in p for p, h in zip(premises, hypotheses, strict=True)]

    results = adversarial_nli.score(matches, documents=[folder], output=tmp_path / "run")
    assert list(results.configs) == ["documents"]
    assert results.configs["documents"].n_sets >= 2
    assert results.configs["documents"].set_accuracy < 1
    [saved] = (tmp_path / "run" / "predictions").iterdir()
    row = json.loads(saved.read_text().splitlines()[0])
    assert (row["document"], row["location"]) == ("news.md", "Deals")
    page = (tmp_path / "run" / "report.html").read_text()
    assert main(["report", str(tmp_path / "run")]) == 0
    for shown in (page, capsys.readouterr().out):
        assert "Read 2 documents: 4 sentences" in shown
        assert "4 in code" in shown
        assert "broken.txt is not" in shown
    assert '<span class="text">Deals</span>' in page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Der Hund jagt seit Stunden eine Katze durch den Garten. " * 3, "to be English"),
        ("it was quiet in the spring. it was busy in the autumn.", "lower case"),
        ("It was a good day.", "too short"),
        ("# A Heading\n\n| a | b |\n|---|---|\n", "no whole sentence"),
    ],
)
def test_text_that_gives_no_set_is_told_why(text, cause):
    with pytest.raises(InputError, match=cause):
        adversarial_nli.augment(documents=[text])


def test_a_limit_stops_early_and_draws_on_all_the_documents(monkeypatch):
    monkeypatch.setattr(documents, "_SHARD", 10)
    texts = [Document(f"d{n}", [f"Door {n} is open."]) for n in range(500)]

    def made(limit):
        transform = Numbers()
        sets = DocumentSets(texts, [transform], seed=1, workers=1, limit=limit)
        return [row for each in sets.private_sets(None) for row in each], len(transform.shown)

    rows, parsed = made(83)
    assert len(rows) == 80
    assert parsed < 100
    assert {int(row.source_id[1:]) // 125 for row in rows} == {0, 1, 2, 3}
    assert made(40)[0] == rows[:40]


def test_a_passage_is_whole_sentences_and_not_too_long():
    sentences = [f"Dr. Velt of the U.S. Navy counted {n} ships in the bay." for n in range(50)]
    pairs = list(sentence_pairs(Document("d", [" ".join(sentences), "They left:", "All is calm."])))
    assert [pair.hypothesis for pair in pairs] == [*sentences, "They left:", "All is calm."]
    assert all(pair.hypothesis in split_sentences(pair.premise) for pair in pairs)
    assert MAX_WORDS - 15 < max(len(pair.premise.split()) for pair in pairs) <= MAX_WORDS


@pytest.mark.parametrize(
    "arguments",
    [{}, {"documents": ["A b c."], "transforms": "passive"}, {"documents": ["A b c."], "limit": 3}],
)
def test_a_request_that_cannot_be_met_is_refused(arguments):
    with pytest.raises(UsageError):
        adversarial_nli.augment(**arguments)
