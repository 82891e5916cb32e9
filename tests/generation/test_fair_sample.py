"""The limit on the sets that `run` makes of documents, with transforms that parse nothing."""

from collections import Counter
from dataclasses import dataclass, field, replace

import pytest

from adversarial_nli import augment, score
from adversarial_nli.cli.main import main
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.options import DOCUMENT_ROWS
from adversarial_nli.generation.fair_sample import FairSample
from adversarial_nli.schema import SET_SIZE, TWO_WAY, Skip
from adversarial_nli.userdata.documents import Document

DOORS = [f"Door {n} is open." for n in range(1000)]


@dataclass
class Every:
    """Makes a set of each sentence whose number is a multiple of `step`."""

    name: str
    step: int = 1
    shown: list = field(default_factory=list)

    def rewrite(self, pair, analysis, rng):
        self.shown.append(pair.hypothesis)
        if int(pair.hypothesis.split()[1]) % self.step:
            return Skip("passed_over")
        texts = [pair.hypothesis.replace("open", f"{self.name} {w}") for w in ("open", "shut")]
        return [
            replace(pair, premise=premise, hypothesis=h, set_id="1", label=TWO_WAY[premise != h])
            for premise in texts
            for h in texts
        ]


def matches(premises, hypotheses):
    return [p == h for p, h in zip(premises, hypotheses, strict=True)]


def first_rows(documents, transforms, limit, seed=1):
    sample = FairSample(documents, transforms, seed=seed, workers=1, limit=limit)
    return [rows[0] for rows in sample.private_sets(None)]


def test_a_long_document_gets_no_more_than_a_short_one():
    filler = " " + "and so on " * 40  # so that each paragraph is a passage
    texts = [text.replace(".", f"{filler}to the end.") for text in DOORS]
    short = [Document(f"d{n}", texts[4 * n : 4 * n + 4]) for n in range(9)]
    rows = first_rows([Document("long", texts[100:]), *short], [Every("a")], 30 * SET_SIZE)
    assert list(Counter(row.source_id for row in rows).values()) == [3] * 10


def test_a_rare_kind_keeps_all_its_sets_and_the_others_share_the_rest():
    documents = [Document(str(n), [text]) for n, text in enumerate(DOORS)]
    kinds = [Every("a"), Every("b", 2), Every("rare", 10)]
    counts = Counter(row.tags[0] for row in first_rows(documents, kinds, 403))
    assert counts.total() == 100
    assert abs(counts["a"] - counts["b"]) <= 1
    assert counts["rare"] > 8  # its share of the sets is a sixteenth
    assert len(kinds[0].shown) <= 200


def test_the_seed_alone_decides_the_sample():
    documents = [Document(str(n), [text]) for n, text in enumerate(DOORS[:100])]
    one, same, other = (first_rows(documents, [Every("a"), Every("b")], 40, s) for s in (1, 1, 2))
    assert one == same != other


def test_the_default_stops_early_says_so_and_caps_nothing_else(caplog):
    kind = Every("a")
    rows = [{"premise": text, "hypothesis": text, "label": "entailment"} for text in DOORS]
    results = score(matches, documents=DOORS, dataset=rows, transforms=kind, workers=1)
    assert results.configs["documents"].n == DOCUMENT_ROWS
    assert results.configs["dataset"].n == len(DOORS)
    assert len(kind.shown) == 100
    [note] = (note for note in results.warnings if "first sample" in note)
    assert "100 of 1,000 sentences" in note and "--limit all" in note and note in caplog.text
    assert len(augment(documents=DOORS[:150], transforms=kind, workers=1)) == 150 * SET_SIZE


@pytest.mark.parametrize(
    ("texts", "limit", "sets"), [(150, "all", 150), (150, 480, 120), (100, None, 100)]
)
def test_a_limit_that_was_asked_for_or_not_reached_gets_no_note(texts, limit, sets):
    results = score(matches, documents=DOORS[:texts], transforms=Every("a"), limit=limit, workers=1)
    assert results.configs["documents"].n_sets == sets
    assert not any("first sample" in note for note in results.warnings)


@pytest.mark.parametrize("limit", [3, "every"])
def test_a_limit_that_cannot_be_met_is_refused(limit):
    with pytest.raises(UsageError, match="--limit must be"):
        score(matches, documents=DOORS[:2], transforms=[Every("a"), Every("b")], limit=limit)


def test_the_flag_takes_all(tmp_path):
    (tmp_path / "f.py").write_text("def f(ps, hs): return [h in p for p, h in zip(ps, hs)]")
    words = ["--model", f"{tmp_path}/f.py:f", "--configs", "snli", "--source", "sample"]
    assert main(["run", *words, "--limit", "all", "--output", str(tmp_path / "run")]) == 0
