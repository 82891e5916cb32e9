"""A user's own kinds and transforms: from Python or a file, in workers, and in the cache."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from adversarial_nli import Kind, Label, Pair, Replace, Skip, augment, score
from adversarial_nli.cli.gate import EXIT_GATE
from adversarial_nli.cli.main import main
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.generation import documents
from adversarial_nli.generation.shards import ShardJob
from adversarial_nli.report.rejudged import Rejudged
from adversarial_nli.report.verdict import verdict
from adversarial_nli.schema import TWO_WAY
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.registry import TRANSFORMS
from tests.own_kind import EVENTS, SEQUENCE_FILE

pytestmark = pytest.mark.slow

FAULTS = """
def broken(context):
    yield context.sentence.verbs

NUMBER = 3
BROKEN = Kind("broken", broken)
WORDS = Kind("words", lambda context: ["after"])
CLASH = Kind("negation", reverse_order)
TAG = Kind("verbatim", reverse_order)
SLASH = Kind("a/b", reverse_order)
TWIN = Kind("sequence", broken)
"""
NOTEBOOK = f"""
{SEQUENCE_FILE}
from adversarial_nli import augment
from adversarial_nli.generation import documents

documents._SHARD = 1
later = lambda context: [Replace({{p: "after"}}) for p in context.sentence.find("before")]
for each in SEQUENCE, Kind("later", later):
    rows = augment(documents={EVENTS[:2]!r}, transforms=each, workers=2)
    print(*(tags[0] for tags in rows["tags"][::4]))
"""


@pytest.fixture
def desk(tmp_path, monkeypatch):
    (tmp_path / "order.py").write_text(SEQUENCE_FILE + FAULTS)
    (tmp_path / "events.txt").write_text("\n\n".join(EVENTS))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    sys.modules.pop("order", None)


def later(context):
    return [Replace({part: "after"}) for part in context.sentence.links]


def test_a_kind_makes_whole_sets_from_documents_and_from_pairs():
    kind, text = Kind("later", later), EVENTS[0]
    rows = augment(documents=[text], transforms=kind).to_list()
    assert [(row["premise"], row["hypothesis"], row["label"]) for row in rows] == [
        (f"The auditor signed the report {one} the vote.", claim, int(one != other))
        for one in ("before", "after")
        for other in ("before", "after")
        for claim in [f"The report was signed by the auditor {other} the vote."]
    ]
    assert {(row["tags"][0], row["set_id"]) for row in rows} == {("later", rows[0]["set_id"])}
    pairs = [{"premise": text, "hypothesis": "There was a vote.", "label": "entailment"}]
    assert augment(pairs, transforms=kind)["hypothesis"] == [row["hypothesis"] for row in rows]


def test_a_kind_in_a_file_gives_the_same_rows_in_workers(desk, monkeypatch, capsys):
    monkeypatch.setattr(documents, "_SHARD", 3)
    command = ["augment", "--documents", "events.txt", "--transforms", "order.py:SEQUENCE"]
    for workers in "12":
        assert main([*command, "--workers", workers, "--output", f"{workers}.jsonl"]) == 0
        assert "sequence: 6 sets made from 6" in capsys.readouterr().out
    alone = (desk / "1.jsonl").read_text()
    assert alone == (desk / "2.jsonl").read_text()
    assert {json.loads(line)["tags"][0] for line in alone.splitlines()} == {"sequence"}


def test_a_notebooks_function_and_lambda_reach_the_workers():
    done = subprocess.run([sys.executable, "-c", NOTEBOOK], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["sequence sequence", "later"], done.stderr


def test_the_verdict_says_what_a_kind_tests_and_the_gate_holds_it_alone(desk, capsys):
    things = ("report", "contract", "letter", "budget", "treaty", "petition", "lease", "permit")
    people = ("auditor", "mayor", "judge", "nurse", "pilot", "editor", "coach", "farmer")
    texts = [
        f"The {a} signed the {b} before the vote." for a, b in zip(people, things, strict=True)
    ]
    texts += [f"The {a} thanked the {b}." for a in people[:4] for b in people[4:]]
    for number, text in enumerate(texts):
        (desk / f"{number}.md").write_text(text)
    names = ["role_swap", "order.py:SEQUENCE"]
    rows = augment(documents=sorted(desk.glob("*.md")), transforms=names).to_list()
    true = [
        (row["premise"], row["hypothesis"])
        for row in rows
        if row["label"] == 0 or row["tags"][0] == "sequence"
    ]
    (desk / "timeless.py").write_text(
        f"def check(premises, claims):\n    return [p in {true} for p in zip(premises, claims)]"
    )
    command = ["run", "--model", "timeless.py:check", "--output", "run", "--transforms", *names]
    files = [f"{number}.md" for number in range(len(texts))]
    assert main([*command, "--documents", *files, "--fail-under", "0.6"]) == EXIT_GATE
    said = capsys.readouterr()
    failed = [line for line in said.err.splitlines() if line.startswith("failed: ")]
    assert {line.split()[1] for line in failed} == {"documents/sequence:", "documents:"}
    assert "the best word rule" in failed[-1]
    headline = "This model fails most tests of the order of events."
    assert headline in said.out
    assert "  sequence: accepts a wrong order in 100.0% of 16 tests" in said.out
    assert verdict(Rejudged(desk / "run", 0.5)).headline.startswith(headline)


def test_an_edited_kind_is_not_taken_for_the_run_before(tmp_path):
    def run(word, **options):
        kind = Kind("k", lambda c: [Replace({p: word}) for p in c.sentence.find("before")])
        arguments = {"documents": EVENTS[:1], "transforms": kind, "output": tmp_path}
        return score(lambda premises, claims: [True] * len(claims), **arguments, **options)

    run("after")
    with pytest.raises(UsageError, match="another run's results"):
        run("during")
    rows = RunFolder(tmp_path).read_rows(run("during", overwrite=True))["documents"]
    assert "during" in rows[-1].premise


@pytest.mark.parametrize("command", ["augment --output out.jsonl", "run --model m --output out"])
@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("absent.py:KIND", "there is no file absent.py"),
        ("order.py", "as in order.py:NAME"),
        ("order.py:ABSENT", "order.py has no 'ABSENT'"),
        ("order.py:NUMBER", "3 is no transform: pass a Kind"),
        ("order.py:reverse_order", "is no transform: pass a Kind"),
        ("order.py:BROKEN", "no attribute 'verbs' (order.py, line 15)"),
        ("order.py:WORDS", "the edits of words must be"),
        ("order.py:CLASH", "'negation' is a built-in name"),
        ("order.py:TAG", "'verbatim' is a built-in name"),
        ("order.py:SLASH", "letters, digits"),
        ("order.py:SEQUENCE order.py:TWIN", "two transforms are called 'sequence'"),
        ("passive", "no labelled rows for passive"),
    ],
)
def test_a_faulty_kind_gets_one_line_and_no_result(command, names, cause, desk, capsys):
    (desk / "m.py").write_text("def check(premises, claims):\n    return [True] * len(claims)")
    words = command.replace("model m", "model m.py:check").split()
    assert main([*words, "--documents", "events.txt", "--transforms", *names.split()]) == 1
    [line] = (each for each in capsys.readouterr().err.splitlines() if not each.startswith("Read "))
    assert line.startswith("error: ") and cause in line
    assert not (desk / "out.jsonl").exists() and not (desk / "out" / "results.json").exists()


def test_scoring_takes_transforms_only_with_documents():
    with pytest.raises(UsageError, match="add --documents"):
        score(lambda premises, claims: [], source="sample", transforms="negation")


class Subjects:
    """A transform as the manual describes one, which makes a set, a lone row or nothing."""

    name, version, parsed = "subjects", "1", 0

    def analyse(self, pairs, tools):
        self.parsed += len(pairs)
        docs = tools.parser.parse(pair.premise for pair in pairs)
        return [[t.text for t in docs[pair.premise] if t.dep_ == "nsubj"] for pair in pairs]

    def rewrite(self, pair, subjects, rng):
        if not subjects:
            return Skip("no_subject")
        nouns = subjects[0], "robot"
        crossed = [
            replace(
                pair,
                premise=pair.premise.replace(nouns[0], one),
                hypothesis=f"There is a {other}.",
                label=TWO_WAY[one != other].value,
                set_id="nouns",
            )
            for one in nouns
            for other in nouns
        ]
        return [*crossed, replace(pair, hypothesis="Something happens.", tags=["vague"])]


def pairs_of(*texts):
    ids = ({"id": str(n), "source_id": "d", "group_id": str(n)} for n in range(len(texts)))
    return [
        Pair(**names, premise=text, hypothesis=text, label=Label.ENTAILMENT)
        for names, text in zip(ids, texts, strict=True)
    ]


def test_a_transforms_rows_that_share_a_set_id_are_one_set():
    pair = {
        "id": "a",
        "premise": "A dog is sleeping.",
        "hypothesis": "It rests.",
        "label": "entailment",
    }
    rows = augment([pair], transforms=Subjects())
    assert rows["set_id"] == [*["a:subjects:nouns"] * 4, None]
    assert rows["id"] == [f"a:subjects:{n}" for n in range(1, 6)]
    clash = pair | {"id": "b", "premise": "A robot is sleeping.", "hypothesis": "There is a dog."}
    assert not any(
        i and i[0] == "a" for i in augment([pair, clash], transforms=Subjects())["set_id"]
    )


@pytest.mark.filterwarnings("error")
def test_a_versioned_transforms_sets_rows_and_skips_come_back_from_the_cache(tmp_path):
    pairs, transform = pairs_of("A dog is sleeping.", "Hello."), Subjects()
    fresh = ShardJob([Subjects()], 0, None, None)(pairs)
    assert [list(map(type, each)) for each in fresh["subjects"]] == [[tuple, Pair], [Skip]]
    for _ in range(2):
        assert ShardJob([transform], 0, None, tmp_path)(pairs) == fresh
    assert transform.parsed == 2


def test_a_contrast_set_comes_back_from_the_cache_as_it_was(tmp_path):
    text = "The mill opened in 1921 and closed in 1990."
    [pair] = pairs_of(text)
    pairs = [replace(pair, premise=f"[Old Mill] It is red. {text}"), *pairs_of("Hello.")]
    kinds = [TRANSFORMS["entity_swap"]]
    fresh = ShardJob(kinds, 0, None, None)(pairs)
    (made, *_), [skip] = fresh["entity_swap"]
    assert isinstance(made, ContrastSet) and isinstance(skip, Skip)
    assert made.titles == ("Old Mill", "Old Mill")
    for _ in range(2):
        assert ShardJob(kinds, 0, None, tmp_path)(pairs) == fresh
    assert len(list(tmp_path.glob("generated/*/*.json"))) == 1
