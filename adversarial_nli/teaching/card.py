"""The README of a taught model, as the Hub shows it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from huggingface_hub import ModelCardData

from adversarial_nli import __version__
from adversarial_nli.evaluation.results import Results
from adversarial_nli.report.words import printable
from adversarial_nli.sources.locate import Source
from adversarial_nli.teaching.lesson import PARTS


def model_card(after: Results, changes: Sequence[str], notes: Sequence[str], source: Source) -> str:
    """How the model was taught, and what changed. It quotes no training text and names no path."""
    record = after.training or {}
    base, recipe = record["base_model"], record["recipe"]
    on_hub = not Path(base).exists()
    name = base if on_hub else Path(base).resolve().name
    header = ModelCardData(
        language="en",
        library_name="transformers",
        pipeline_tag="text-classification",
        base_model=base if on_hub else None,
        tags=["natural-language-inference", "adversarial-nli"],
    )
    abouts = {part.about for part in PARTS.values()}
    data = [
        (rows, rows["file"] if rows["file"] in abouts else "labelled pairs that the user added")
        for rows in record["train_on"]
    ]
    data += [(rows, "distilled: the original model's own answers") for rows in record["distil_on"]]
    lines = [
        f"# {_text(name)}, taught word order",
        "",
        f"Fine-tuned from revision `{record['base_revision']}` by `adversarial-nli teach` "
        f"{__version__}, to tell who did what to whom, and which name, date or amount belongs to "
        f"what. Give it a premise and a hypothesis. Its labels: {', '.join(record['labels'])}.",
        "",
        "## How it was taught",
        "",
        "| Set | Rows | What they are |",
        "|---|--:|---|",
        *(f"| {_text(rows['name'])} | {rows['rows']:,} | {about} |" for rows, about in data),
        "",
        f"{record['updates']:,} updates of {recipe['batch_size']} rows, at a peak rate of "
        f"{_rates(recipe)}, in {record['precision']}, with seed {record['seed']}. "
        f"The saved weights are {record['blend']:.0%} the original's. "
        "`training.json` has every setting.",
        *map(_text, notes),
        "",
        "## What changed",
        "",
        f"Both models were scored on the same rows of the {_text(after.split or 'test')} split. A "
        "change is clear if its paired 95% interval leaves out zero.",
        "",
        *(f"- {_text(sentence)}" for sentence in changes),
        "",
        "## Limits",
        "",
        "The generated rows are English, and labelled by rule, so some labels are wrong. The same "
        "rules made the scored sets, where gains may be larger than on other text.",
        "",
        "## Sources and licences",
        "",
        f"The captions, claims and pages are from {_credit(source)}. The original model's licence "
        "still applies.",
    ]
    return f"---\n{header.to_yaml()}\n---\n\n" + "\n".join(lines) + "\n"


def _credit(source: Source) -> str:
    if (source.manifest.source if source.manifest else source.name) == "sample":
        return "the package's `sample`, a small model-written corpus meant for trying the tools"
    return "SNLI (CC BY-SA 4.0), and FEVER and Wikipedia (CC BY-SA 3.0)"


def _rates(recipe: Mapping[str, Any]) -> str:
    rate, gain = recipe["learning_rate"], recipe.get("damped_gain")
    return f"{rate:g} ({rate * gain:g} for damped matrices)" if gain else f"{rate:g}"


def _text(text: str) -> str:
    """A user's names stay text in Markdown."""
    return printable(text).translate({ord(mark): f"\\{mark}" for mark in "\\`*[]<>|"})
