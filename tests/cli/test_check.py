"""`adversarial-nli check`."""

import json
from pathlib import Path

import pytest

from adversarial_nli.cli.main import main
from adversarial_nli.models.huggingface.checker import ClassifierChecker
from tests.checkpoints import random_checkpoint

CHECKER = """
from pathlib import Path

def quoted(premises, claims):
    with Path("asked").open("a") as file:
        file.writelines(f"{claim}\\n" for claim in claims if claim.startswith("Item"))
    if Path("stop").exists() and len(Path("asked").read_text().splitlines()) > 128:
        raise KeyboardInterrupt
    flip = Path("flip").exists()
    return [0.9 if (c in p) != (flip and "Item" in c) else 0.2 for p, c in zip(premises, claims)]
"""
ROW = {"user_input": "Who?", "retrieved_contexts": ["Ann has a cat."], "response": "Ann has a cat."}
MANY = [{"contexts": [f"Item {n} sold."], "answer": f"Item {n} sold."} for n in range(200)]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(CHECKER)


def check(rows, *flags, model="mine.py:quoted"):
    Path("log.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    files = ["--dataset", "log.jsonl", "--output", "out.jsonl"]
    return main(["check", "--model", str(model), *files, *flags])


def written():
    return list(map(json.loads, Path("out.jsonl").read_text().splitlines()))


def test_each_row_gets_a_line_and_the_page_starts_with_the_least_supported(capsys):
    rows = [
        ROW,
        ROW | {"id": "x7", "response": "Ann has a cat. <script>Bo</script> has one."},
        ROW | {"response": "I don't know."},
        ROW | {"retrieved_contexts": []},
        ROW | {"response": None},
    ]
    assert check(rows) == 0
    lines = written()
    assert [(line["id"], line["supported"], line["support"]) for line in lines] == [
        *(("1", True, 0.9), ("x7", False, 0.2)),
        *(("3", False, 0), ("4", False, 0), ("5", False, 0)),
    ]
    assert lines[0]["question"] == "Who?"
    assert [each["evidence"] for each in lines[1]["sentences"]] == ["Ann has a cat."] * 2
    page, said = Path("out.html").read_text(), capsys.readouterr().out
    assert "<script>Bo" not in page and "&lt;script&gt;Bo" in page.split("<article>")[1]
    for fact in ("1 of 5 answers", "2 answers with no claim", "1 answer with no contexts"):
        assert fact in said and fact in page


@pytest.mark.parametrize("changes", [False, True])
def test_it_resumes_unless_the_function_has_changed(changes):
    Path("stop").touch()
    assert check(MANY) == 130
    assert not Path("out.jsonl").exists()
    Path("stop").rename("flip" if changes else "gone")
    Path("asked").unlink()
    assert check(MANY) == 0
    assert [line["supported"] for line in written()] == [not changes] * 200
    asked = len(Path("asked").read_text().splitlines())
    assert asked > 200 if changes else asked == 200 - 128 + 16


def test_a_finished_log_is_put_to_a_function_again():
    assert check(MANY[:3]) == 0
    Path("flip").touch()
    assert check(MANY[:3]) == 0
    assert not any(line["supported"] for line in written())


def test_a_log_that_has_grown_costs_a_checkpoint_only_its_new_rows(tmp_path, monkeypatch):
    model, asked, answer = random_checkpoint(tmp_path / "model"), [], ClassifierChecker.answer
    assert check(MANY[:3], model=model) == 0
    first = written()
    monkeypatch.setattr(ClassifierChecker, "answer", lambda *a: asked.extend(a[2]) or answer(*a))
    assert check(MANY[:4], model=model) == 0
    assert asked == ["Item 3 sold."] and written()[:3] == first


@pytest.mark.parametrize("change", ["rows", "threshold", "out.jsonl", "out.html"])
def test_other_results_are_replaced_only_when_asked(change, capsys):
    assert check(MANY[:2]) == 0
    rows = MANY[1:3] if change == "rows" else MANY[:2]
    flags = ["--threshold", "0.95"] if change == "threshold" else []
    if Path(change).exists():
        Path(change).write_text("my notes")
    before = [Path(name).read_bytes() for name in ("out.jsonl", "out.html")]
    assert check(rows, *flags) == 1
    assert "pass --overwrite" in capsys.readouterr().err
    assert [Path(name).read_bytes() for name in ("out.jsonl", "out.html")] == before
    assert check(rows, *flags, "--overwrite") == 0
    assert written()[0]["supported"] == (change != "threshold")


def test_verdicts_in_another_precision_are_not_replaced_unasked(tmp_path, capsys):
    model = random_checkpoint(tmp_path / "model")
    assert check([ROW], "--precision", "fp32", model=model) == 0
    assert check([ROW], "--precision", "bf16", model=model) == 1
    assert "pass --overwrite" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        ([], [], "has no rows"),
        ([{"contexts": ["A."], "said": "B."}], [], "name it with --hypothesis-column"),
        ([ROW, ROW | {"retrieved_contexts": [{"url": "x"}]}], [], "row 2: column"),
        ([ROW | {"answer": "Other."}], [], "could be column"),
        ([ROW], ["--output", "log.jsonl", "--overwrite"], "would change the input"),
        ([ROW], ["--output", "out.csv"], "must end in .jsonl"),
    ],
)
def test_a_mistake_is_named_before_the_model_is_sought(rows, flags, cause, capsys):
    assert check(rows, *flags, model="absent.py:f") == 1
    assert cause in capsys.readouterr().err
    assert not Path("out.jsonl").exists()
