"""The card's precision figures come from the kept verdicts."""

import subprocess
import sys
from importlib import import_module
from itertools import chain

import pytest

from adversarial_nli.schema import Pair
from adversarial_nli.sources.fever.evidence import evidence_pairs
from adversarial_nli.sources.locate import locate
from adversarial_nli.sources.snli import read_snli
from adversarial_nli.teaching.parts import prose_sets
from adversarial_nli.transforms.protocol import apply_transform, rows_of
from adversarial_nli.transforms.registry import (
    FOR_PAIRS,
    TRANSFORMS,
)


@pytest.fixture
def audit(repository, monkeypatch):
    """Import a script of `builders/audit`."""
    monkeypatch.syspath_prepend(repository / "builders" / "audit")
    return import_module


def output_of(script, *arguments):
    command = [sys.executable, script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_card_holds_the_table_that_the_verdicts_give(repository):
    table = output_of(repository / "builders" / "audit" / "figures.py")
    assert all(f"| `{name}` |" in table for name in TRANSFORMS)
    assert table in (repository / "dataset_card.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["passive", "passive_rev", "birthday", "role_swap"])
def test_a_sheet_hides_labels_and_decoys(audit, name, tmp_path, monkeypatch):
    folder = tmp_path / "audit"
    monkeypatch.setattr(sys, "argv", ["draw", name, str(folder), "--seed=1", "--source=sample"])
    audit("draw").main()
    sheet = (folder / "sheet.jsonl").read_text(encoding="utf-8")
    key = audit("items").read_verdicts(folder / "key.csv")
    assert len(sheet.splitlines()) == len(key)
    assert {"", "wrong_grammar"} <= {item["decoy"] for item in key}
    assert not any(word in sheet for word in ("entailment", "contradiction", "decoy", name))


@pytest.mark.real_data
@pytest.mark.parametrize("name", FOR_PAIRS)
def test_the_audited_rows_are_still_generated(audit, real_data, name):
    items = audit("items")
    rows = audit("draw").test_rows(name, str(real_data / "upstream"))
    verdicts = items.read_verdicts(items.VERDICTS / f"{name}.csv")
    audited = {(verdict["id"], verdict["digest"]) for verdict in verdicts if not verdict["decoy"]}
    assert len(audited) == min(200, len(rows))
    assert audited <= {(row.id, items.digest(row)) for row in rows}


@pytest.mark.real_data
@pytest.mark.parametrize("name", ["role_swap", "entity_swap"])
def test_audited_sets_are_still_generated(audit, real_data, tools, name):
    """From their own pairs alone, and fifty of them: the large parser is slow."""
    items, source = audit("items"), locate(real_data / "upstream")
    verdicts = items.read_verdicts(items.VERDICTS / f"{name}.csv")
    audited = [(v["id"], v["digest"]) for v in verdicts if not v["decoy"]][:50]
    wanted = {set_id.rsplit(":", 2)[0] for set_id, _ in audited}
    read = {
        "role_swap": lambda: read_snli(source.folder, "test"),
        "entity_swap": lambda: evidence_pairs(source, "test", 1),
    }
    pairs = [pair for pair in read[name]() if isinstance(pair, Pair) and pair.id in wanted]
    made = apply_transform(TRANSFORMS[name].as_configured, pairs, tools, seed=42)
    sets = filter(None, (rows_of(outcome) for outcomes in made for outcome in outcomes))
    assert set(audited) <= {(rows[0].set_id, items.digest(*rows)) for rows in sets}


@pytest.mark.parametrize("name", ["prose", "prose_train"])
def test_the_audited_sets_of_prose_are_those_that_ship(audit, name):
    items = audit("items")
    rows = audit("draw").test_rows("prose", None) if name == "prose" else [*chain(*prose_sets())]
    sets = audit("contrast_sets").whole_sets(rows)
    verdicts = items.read_verdicts(items.VERDICTS / f"{name}.csv")
    audited = {(verdict["id"], verdict["digest"]) for verdict in verdicts if not verdict["decoy"]}
    assert len(audited) == 500
    assert audited <= {(rows[0].set_id, items.digest(*rows)) for rows in sets}


@pytest.mark.real_data
def test_the_card_holds_the_propbank_figures(repository, real_data):
    gold = real_data / "checks" / "en_ewt-up-dev.conllu.gz"
    _, *lines = output_of(repository / "builders" / "check_roles.py", gold).splitlines()
    card = (repository / "dataset_card.md").read_text(encoding="utf-8")
    assert len(lines) == 4
    assert all(line.split(": ")[1] in card for line in lines)
