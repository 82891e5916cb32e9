"""The README of a taught model, as the Hub shows it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from huggingface_hub import ModelCardData

from adversarial_nli import __version__
from adversarial_nli.evaluation.results import Results
from adversarial_nli.report.words import printable
from adversarial_nli.schema import PROSE_CONFIG
from adversarial_nli.teaching.parts import PARTS


def model_card(after: Results, changes: Sequence[str], notes: Sequence[str]) -> str:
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
        (rows, rows["file"] if rows["file"] in abouts else _added(rows))
        for rows in record["train_on"]
    ]
    data += [(rows, "distilled: the original model's own answers") for rows in record["distil_on"]]
    lines = [
        f"# {_text(name)}, taught to catch unsupported claims",
        "",
        f"Fine-tuned from revision `{record['base_revision']}` by `adversarial-nli teach` "
        f"{__version__}, to notice small edits that make a claim false, such as swapped roles, a "
        "lost negation or an added fact. Give it a premise and a hypothesis. Its labels: "
        f"{', '.join(record['labels'])}.",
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
        "The lesson is English, and labelled by rule or by a model, so some labels are wrong. The "
        "same rules make the scored contrast sets, where gains are larger than on real errors.",
        "",
        "## Sources and licences",
        "",
        "The rows that come with `adversarial-nli` are model-written, under Apache 2.0. Rows that "
        "the user added keep their own terms, and the original model's licence still applies.",
    ]
    return f"---\n{header.to_yaml()}\n---\n\n" + "\n".join(lines) + "\n"


def _added(rows: Mapping[str, Any]) -> str:
    if rows["file"] or PROSE_CONFIG in rows["name"]:
        return "labelled pairs that the user added"
    return "from SNLI (CC BY-SA 4.0), or FEVER and Wikipedia (CC BY-SA 3.0), added by the user"


def _rates(recipe: Mapping[str, Any]) -> str:
    rate = recipe["learning_rate"]
    if not recipe["damped_share"]:
        return f"{rate:g}"
    return f"{rate:g} ({rate * recipe['damped_gain']:g} for damped matrices)"


def _text(text: str) -> str:
    """A user's names stay text in Markdown."""
    return printable(text).translate({ord(mark): f"\\{mark}" for mark in "\\`*[]<>|"})
