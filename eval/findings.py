"""Test the paper's findings on a CPU, with runs that differ only in their training mix.

python eval/findings.py PAIRS [--source DIR] [--vectors FILE]
"""

import argparse
import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from datasets import Dataset

from adversarial_nli import ReadOptions, Results, augment, train
from adversarial_nli.report.paper import TABLE_2, TABLE_3
from adversarial_nli.report.words import decimal
from adversarial_nli.runtime.cache import cached_folder
from adversarial_nli.runtime.files import sha256
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.transforms.registry import TRANSFORMS
from adversarial_nli.userdata.values import Row

# The most training rows of each set. A set has the same rows in every mix that holds it.
_WORD_PORTS = {"snli": 30_000, "passive": 6_000, "passive_rev": 2_000, "role_swap": 8_000}
_WORD_PORTS |= {"claims": 6_000, "born": 7_000}
ROWS = {
    "da": _WORD_PORTS,
    "esim": _WORD_PORTS,
    "ftlm": {"snli": 4_000, "passive": 800, "passive_rev": 500, "role_swap": 4_800}
    | {"claims": 1_000, "born": 1_500},
}
# These see each reversal and its claim so many times an epoch, and get as many draws of birthdays.
REPEATS = {"esim": 4}
_SIDES = ("test",) * 3 + ("validation",) + ("train",) * 6
_MADE_BY = {"person_rev": "reversed", "birthday": "born"}


class Task(NamedTuple):
    """`scored` gives, for each set, the configuration whose figure in the paper it stands by."""

    mixes: Mapping[str, Sequence[str]]
    scored: Mapping[str, str]


TASKS = {
    "snli": Task(
        {
            "originals": ("snli",),
            "generated": ("snli", "passive", "passive_rev"),
            "sets": ("snli", "passive", "passive_rev", "role_swap"),
        },
        {"snli": "snli", "passive": "passive", "passive_rev": "passive_rev", "role_swap": ""},
    ),
    "fever": Task(
        {
            "originals": ("claims", "unreversed"),
            "generated": ("claims", "unreversed", "reversed", "born"),
        },
        {"claims": "", "reversed": "person_rev", "born": "birthday"}
        | {"person_rev": "person_rev", "birthday": "birthday"},
    ),
}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("pairs", type=Path, help="FEVER's training claims, each with its one evidence sentence")
    add("--source")
    add("--vectors", type=Path)
    add("--models", nargs="+", choices=ROWS, default=list(ROWS))
    add("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    add("--split", choices=("validation", "test"), default="test")
    add("--limit", type=int, default=1000, help="scored rows of each set")
    add("--output", type=Path, default=Path("runs/findings"))
    args = parser.parse_args(argv)
    if "fever" in args.tasks and not args.pairs.is_file():
        parser.error(f"{args.pairs} is not a file")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("adversarial_nli").setLevel(logging.INFO)
    files = fever_files(args.pairs, args.output / "data") if "fever" in args.tasks else {}
    print("| Model | Trained on | Scored on | Rows | Accuracy | Pairs | Sets | The paper's |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    for model in args.models:
        for task in args.tasks:
            for mix in TASKS[task].mixes:
                results = _run(model, task, mix, files, args)
                print(*_lines(model, task, mix, results), sep="\n", flush=True)


def fever_files(pairs: Path, folder: Path) -> dict[tuple[str, str], Path]:
    """A file for each set and split, made once for these pairs and these transforms."""

    def fill(draft: Path) -> None:
        for (name, side), rows in _fever_sets(pairs).items():
            Dataset.from_list(rows).to_json(draft / side / f"{name}.jsonl")

    versions = [TRANSFORMS[name].version for name in _MADE_BY]
    folder = cached_folder(folder / stable_hash(sha256(pairs), versions, REPEATS), fill)
    return {(file.stem, file.parent.name): file for file in folder.glob("*/*.jsonl")}


def _fever_sets(pairs: Path) -> dict[tuple[str, str], list[Row]]:
    """The rows of each set and split. All that is made from one evidence sentence shares a split.

    `reversed` and `born` are what `person_rev` and `birthday` make of the pairs, `unreversed` is
    the claims that were reversed, and `claims` the other pairs. `born-2` is a second draw, to train
    on, and `reversed-2` a second copy.
    """
    rows = _augmented(pairs, transforms=list(_MADE_BY), keep_originals=True)
    sources = {row["source_id"] for row in rows if "person_rev" in row["tags"]}
    parts: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        name = "unreversed" if row["source_id"] in sources else "claims"
        if row["tags"]:
            name = _MADE_BY[row["tags"][0]]
        parts.setdefault((name, _side(row)), []).append(row)
    for n in range(2, max(REPEATS.values()) + 1):
        born = _augmented(pairs, transforms=["birthday"], seed=DEFAULT_SEED + n)
        parts[f"born-{n}", "train"] = [row for row in born if _side(row) == "train"]
        for name in "unreversed", "reversed":
            parts[f"{name}-{n}", "train"] = parts[name, "train"]
    return parts


def _augmented(pairs: Path, **options: Any) -> list[Row]:
    rows = augment(pairs, options=ReadOptions(detokenise=True), **options)
    names, columns = rows.features["label"].names, ("label", "contrast_label")
    return [row | {c: names[row[c]] for c in columns if row[c] is not None} for row in rows]


def _side(row: Row) -> str:
    return _SIDES[int(stable_hash(row["group_id"]), 16) % len(_SIDES)]


def _run(
    model: str, task: str, mix: str, files: Mapping[tuple[str, str], Path], args: Any
) -> Results:
    def data(names: Sequence[str], split: str) -> list[Any]:
        return [files.get((name, split), name) for name in names]

    trained, scored = TASKS[task].mixes[mix], data(list(TASKS[task].scored), args.split)
    again = [f"{name}-{n}" for n in range(2, REPEATS.get(model, 1) + 1) for name in trained]
    settings: dict[str, Any] = {}
    if model != "ftlm":
        settings = {"vectors": args.vectors, "hash_unknown": task == "fever"}
    return train(
        model,
        data([*trained, *(name for name in again if (name, "train") in files)], "train"),
        recipe="quick",
        mix={name: rows for name, rows in ROWS[model].items() if name in trained},
        validate_on=data(trained, "validation"),
        validation_limit=300,
        configs=[each for each in scored if isinstance(each, str)],
        dataset=[each for each in scored if isinstance(each, Path)],
        split=args.split,
        limit=args.limit,
        source=args.source,
        output=args.output / f"{model}-{task}-{mix}",
        **settings,
    )


def _lines(model: str, task: str, mix: str, results: Results) -> Iterator[str]:
    table = {"originals": TABLE_2, "generated": TABLE_3}.get(mix, ())
    papers = {c: a for run in table if run.model == model for c, a in run.accuracy.items()}
    for name, config in TASKS[task].scored.items():
        ours = results.configs[name]
        figures = ours.accuracy, ours.pair_accuracy, ours.set_accuracy, papers.get(config)
        cells = ("" if figure is None else decimal(figure) for figure in figures)
        yield f"| {' | '.join([model, f'{task}: {mix}', name, f'{ours.n:,}', *cells])} |"


if __name__ == "__main__":
    main()
