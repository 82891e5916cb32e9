"""The manual's commands, read from its pages and run in order, on the sample with tiny models."""

import json
import re
import runpy
import shlex
import shutil
import sys
from itertools import permutations
from pathlib import Path

import pytest
from accelerate.commands.config.config_args import load_config_from_file
from accelerate.commands.launch import launch_command_parser
from markdown_it import MarkdownIt

from adversarial_nli import load
from adversarial_nli.cli.gate import EXIT_GATE
from adversarial_nli.cli.main import main
from adversarial_nli.runtime.options import flag
from adversarial_nli.sources.locate import SOURCE_VARIABLE
from tests.checkpoints import NAMES, random_checkpoint

REPOSITORY = Path(__file__).parents[1]
MEASUREMENTS = ("results.md", "performance.md")  # their commands take hours, on the real data
MODELS = re.compile(r"cross-encoder/nli-MiniLM2-L6-H768|roberta-(base|large-mnli)|\bMODEL\b")
# These install, test or log in. `.ci/run` tries the project's own.
SETUP = re.compile(r"(python3? -m )?(pip|venv|git|cd|make|source|\.|hf|pytest) ")
# Other tests run these, on stand-ins for the Hub, a server and FEVER's pairs, on the treebank,
# and on a sample of the corpus. `make demo` scores `prose`, too long for the tiny model.
ELSEWHERE = re.compile(
    r"--push-to-hub|--endpoint|findings\.py|check_roles\.py|prose\.py|--configs prose"
)
DEALS = list(permutations(("Dalen Steel", "Orsa Bank", "Tove Media"), 2))
SMALL_LESSON = {"train_limit": 16, "limit": 16, "validation_limit": 16}
SMALL_GRID = "--models da --tasks snli --train-limit 4 --limit 2 --epochs 1 --vectors vectors.txt"


def blocks(page):
    """The language and text of each block of code that a reader would run."""
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [(t.info, t.content) for t in tokens if t.info in ("sh", "bash", "console", "python")]


PAGES = [
    page
    for page in (REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md")))
    if page.name not in MEASUREMENTS and blocks(page)
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return str(random_checkpoint(tmp_path_factory.mktemp("model")))


@pytest.fixture
def desk(model, tmp_path, monkeypatch):
    """A working folder with a clone's scripts, and the files that the pages say a reader has."""
    for folder in ("builders", "eval"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(SOURCE_VARIABLE, "sample")
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in ("items", "contrast_sets"):  # the audits' own modules
        monkeypatch.delitem(sys.modules, name, raising=False)
    for name, split in {"train": "train", "test": "test", "claims": "validation"}.items():
        size = 40 if name == "test" else 12  # enough for a baseline
        rows = load("snli", split=f"{split}[:{size}]").to_pandas()[
            ["premise", "hypothesis", "label"]
        ]
        rows.assign(label=[NAMES[label] for label in rows.label]).to_csv(f"{name}.csv", index=False)
    Path("my_docs").mkdir()
    Path("my_docs/news.md").write_text("Norvik was bought by Altera Foods in 2011.")
    Path("my_docs/mill.txt").write_text("The mill opened in 1921 and closed in 1990.")
    for number, (buyer, firm) in enumerate(DEALS):  # a baseline needs several passages
        Path(f"my_docs/{number}.txt").write_text(f"{firm} was bought by {buyer} in 200{number}.")
    Path("logs.jsonl").write_text('{"contexts": ["The mill opened."], "answer": "It closed."}\n')
    Path("vectors.txt").write_text("a 0.1 0.2\nthe 0.3 -0.1\n")
    yield
    for name in ("items", "contrast_sets"):
        sys.modules.pop(name, None)


def provide(words, model):
    """Make what a command takes for granted: an earlier run, or a judge's answers."""
    for word in words:
        if re.fullmatch(r"RUN(_\w)?", word):
            assert main(["run", "--model", model, "--dataset", "test.csv", "--output", word]) == 0
        if word == "runs/esim/model":
            shutil.copytree(REPOSITORY / "tests/fixtures/ports_v1/esim", word)
    if "--add" in words:
        answer = {"grammatical": "yes", "answer": "same"}
        items = map(json.loads, Path("audit/sheet.jsonl").read_text().splitlines())
        lines = (json.dumps(answer | {"item": item["item"]}) + "\n" for item in items)
        Path("audit/answers.jsonl").write_text("".join(lines))


def status_of(words, monkeypatch):
    """Run a command in this process, which spares it the imports."""
    if words[:2] == ["accelerate", "launch"]:  # as one process: the pages launch on GPUs
        launch = launch_command_parser().parse_args(words[2:])
        load_config_from_file(launch.config_file)
        words = ["python", launch.training_script, *launch.training_script_args]
    if words[1] in ("reproduce", "eval/reproduce.py"):
        words = [*words, *SMALL_GRID.split()]
    if words[1] == "eval/oddness.py":
        words = [*words, "--train-limit=400"]
    if words[1] == "teach":
        words = [*words, *(f"{flag(name)}={rows}" for name, rows in SMALL_LESSON.items())]
    if words[0] == "adversarial-nli":
        return main(words[1:])
    assert words[0] == "python", f"no way to run {words[0]}"
    monkeypatch.setattr(sys, "argv", words[1:])
    sys.path.insert(0, str(Path(words[1]).parent.absolute()))
    try:
        runpy.run_path(words[1], run_name="__main__")
    except SystemExit as stop:
        return stop.code
    return 0


@pytest.mark.usefixtures("desk")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_run(page, model, monkeypatch, capsys):
    for language, original in blocks(page):
        text = MODELS.sub(model, original)
        if language == "python":
            text = re.sub(r"(\bteach\(.*)\)", r"\1, **SMALL)", text)
            capsys.readouterr()
            exec(compile(text, page.name, "exec"), {"SMALL": SMALL_LESSON})
            printed = capsys.readouterr().out
            assert all(said in printed for said in re.findall(r"print\(.*\)  # (.*)", text))
            continue
        for line in text.replace("\\\n", " ").replace(".venv/bin/", "").splitlines():
            words = shlex.split(line, comments=True)
            if words and not SETUP.match(line) and not ELSEWHERE.search(line):
                provide(words, model)
                # The tiny model is random, so it must fail a gate.
                expected = EXIT_GATE if re.search("--fail-under|--max-false", line) else 0
                assert status_of(words, monkeypatch) == expected, line


def test_every_link_leads_to_a_file_and_a_heading():
    def headings(page):
        titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}

    dangling = []
    for page in (*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
            file, _, heading = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (heading and heading not in headings(target)):
                dangling.append(f"{page.name}: {link}")
    assert dangling == []
