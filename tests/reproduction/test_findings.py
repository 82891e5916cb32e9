import json
import re
from itertools import combinations, permutations

from eval import findings

PEOPLE = ["Tom Hanks", "Meryl Streep", "Brad Pitt", "Julia Roberts", "Emma Watson", "Hugh Grant"]


def write_pairs(path):
    """Made-up claims: each ordered pair of people gives a reversal and a birthday."""
    with path.open("w") as file:
        for n, (one, other) in enumerate(permutations(PEOPLE, 2)):
            born = f"{one} (born March 3, {1940 + n}) is an actor who hired {other}."
            for claim in (f"{one} hired {other}.", f"{one} is an actor."):
                row = {"evidence": born, "claim": claim, "label": "SUPPORTS"}
                print(json.dumps(row), file=file)
    return path


def test_runs_differ_only_in_their_mix_and_are_scored_on_unseen_evidence(vectors, tmp_path, capsys):
    pairs, output = write_pairs(tmp_path / "pairs.jsonl"), tmp_path / "runs"
    flags = ["--source", "sample", "--models", "da", "--vectors", vectors, "--output", output]
    findings.main([*map(str, [pairs, *flags]), "--limit", "8"])
    lines = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]
    assert len(lines) == 3 * 4 + 2 * 5
    for _, run, name, _, accuracy, *_ in lines:
        task, mix = run.split(": ")
        results = json.loads((output / f"da-{task}-{mix}" / "results.json").read_text())
        trained = [rows["name"] for rows in results["training"]["train_on"]]
        assert trained == list(findings.TASKS[task].mixes[mix])
        assert abs(float(accuracy) - results["configs"][name]["accuracy"]) < 0.001

    evidence = {"train": set(), "validation": set(), "test": set()}
    for (_, side), file in findings.fever_files(pairs, output / "data").items():
        # `birthday` edits a premise, so the year is what names its evidence sentence.
        evidence[side] |= set(re.findall(r"born March 3, (\d{4})", file.read_text()))
    assert sum(map(len, evidence.values())) == 30
    assert not any(one & other for one, other in combinations(evidence.values(), 2))


def test_esim_gets_fresh_birthdays_and_the_same_reversals_again(vectors, tmp_path, monkeypatch):
    monkeypatch.setattr(findings, "REPEATS", {"esim": 2})
    pairs, output = write_pairs(tmp_path / "pairs.jsonl"), tmp_path / "runs"
    flags = ["--source", "sample", "--models", "esim", "--tasks", "fever", "--vectors", vectors]
    findings.main([*map(str, [pairs, *flags, "--output", output]), "--limit", "8"])
    results = json.loads((output / "esim-fever-generated" / "results.json").read_text())
    trained = [rows["name"] for rows in results["training"]["train_on"]]
    assert trained[4:] == ["unreversed-2", "reversed-2", "born-2"]
    files = findings.fever_files(pairs, output / "data")
    text = {name: file.read_text() for (name, side), file in files.items() if side == "train"}
    assert text["reversed-2"] == text["reversed"]
    assert text["born-2"] != text["born"]
