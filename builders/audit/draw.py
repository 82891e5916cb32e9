"""Draw a blind audit sheet of one transform's rows, with broken rows mixed in.

    python builders/audit/draw.py passive FOLDER --seed 1

writes FOLDER/sheet.jsonl for the judge, and FOLDER/key.csv, which the judge must not see.
"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from contrast_sets import set_items
from items import (
    DECOYS_OF_A_KIND,
    MIXED,
    ROWS,
    TASKS,
    Item,
    digest,
    with_wrong_agreement,
    write_verdicts,
)

import adversarial_nli
from adversarial_nli.dataset.table import TABLE
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.hashing import stable_random
from adversarial_nli.schema import THREE_WAY, Label, Pair
from adversarial_nli.transforms.protocol import apply_transform
from adversarial_nli.transforms.registry import TRANSFORMS

NOT_PEOPLE = ("Paramount Pictures", "Best Supporting Actor", "Lake Michigan", "Led Zeppelin")


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw a blind audit sheet.")
    parser.add_argument("transform", choices=TASKS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, required=True, help="a new one for every audit")
    parser.add_argument("--source")
    parser.add_argument("--rows", type=Path, help="a JSONL file from augment, not the test split")
    args = parser.parse_args()

    if args.transform == "documents" and not args.rows:
        parser.error("documents have no test split: give --rows")
    rng = stable_random(args.seed, args.transform)
    rows = _read(args.rows) if args.rows else test_rows(args.transform, args.source)
    if TASKS[args.transform] == "sets":
        items = list(set_items(rows, rng, by_kind=args.transform in MIXED))
    else:
        items = list(_row_items(args.transform, rows, args.source, rng))
    rng.shuffle(items)

    args.folder.mkdir(parents=True)
    sheet, key = [], []
    for number, (shown, hidden) in enumerate(items, start=1):
        sheet.append(json.dumps({"item": number, **shown}, ensure_ascii=False))
        key.append({"item": str(number), "transform": args.transform, **hidden})
    (args.folder / "sheet.jsonl").write_text("\n".join(sheet) + "\n", encoding="utf-8")
    write_verdicts(args.folder / "key.csv", key)
    print(f"{len(items)} items drawn from {len(rows):,} rows; task: {TASKS[args.transform]}")


def _row_items(transform: str, rows: list[Pair], source: str | None, rng: Random) -> Iterator[Item]:
    rng.shuffle(rows)
    # Decoys come from outside the sample where there are rows to spare.
    spare = rows[ROWS:] if len(rows) > 2 * ROWS else rng.sample(rows, len(rows))
    originals = _originals(transform, rows, source)
    real = [("", row) for row in rows[:ROWS]]
    for decoy, row in (*real, *_decoys(transform, spare, originals, rng)):
        hidden = {"id": row.id, "digest": digest(row), "decoy": decoy, "label": row.label.value}
        yield Item(_shown(transform, row, originals), hidden)


def test_rows(transform: str, source: str | None) -> list[Pair]:
    """The transform's rows on the test split."""
    if transform in TABLE:
        rows = adversarial_nli.load(transform, split="test", source=source)
    else:
        snli = adversarial_nli.load("snli", split="test", source=source)
        rows = adversarial_nli.augment(snli, transforms=transform)
    labels = rows.features["label"].names
    return [_pair(row, Label(labels[row["label"]])) for row in rows]


def _read(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8") as lines:
        return [_pair(row, Label(row["label"])) for row in map(json.loads, lines)]


def _pair(row: dict[str, str], label: Label) -> Pair:
    names = ("id", "source_id", "group_id", "premise", "hypothesis")
    text = {name: row[name] for name in names}
    return Pair(
        **text,
        label=label,
        contrast_hypothesis=row["contrast_hypothesis"],
        contrast_label=None,
        tags=tuple(row["tags"]),
        set_id=row["set_id"],
    )


def _originals(transform: str, rows: list[Pair], source: str | None) -> dict[str, str]:
    """For a rewrite, the sentence before it, by `source_id`."""
    if TASKS[transform] != "rewrite":
        return {}
    if transform == "passive":  # Its twin is that sentence, whatever data it came from.
        return {row.source_id: row.contrast_hypothesis or "" for row in rows}
    snli = adversarial_nli.load("snli", split="test", source=source)
    return dict(zip(snli["id"], snli[_changed(transform)], strict=True))


def _changed(transform: str) -> str:
    return "premise" if transform == "premise_passive" else "hypothesis"


def _shown(transform: str, row: Pair, originals: dict[str, str]) -> dict[str, str]:
    if originals:
        return {"original": originals[row.source_id], "rewrite": getattr(row, _changed(transform))}
    return {"premise": row.premise, "hypothesis": row.hypothesis}


def _decoys(
    transform: str, rows: list[Pair], originals: dict[str, str], rng: Random
) -> Iterator[tuple[str, Pair]]:
    """Rows with a known fault in their grammar, their label or their subject."""
    column, tools, unused = _changed(transform), Tools(), iter(rows)

    def with_text(row: Pair, text: str) -> Pair:
        return replace(row, premise=text) if column == "premise" else replace(row, hypothesis=text)

    def wrong_grammar(row: Pair) -> Pair | None:
        broken = with_wrong_agreement(getattr(row, column))
        return with_text(row, broken) if broken else None

    def wrong_label(row: Pair) -> Pair | None:
        if TASKS[transform] == "dates":
            return replace(row, label=rng.choice([each for each in THREE_WAY if each != row.label]))
        if TASKS[transform] == "inference":
            return with_text(row, row.contrast_hypothesis or "")
        active = replace(row, hypothesis=originals[row.source_id], label=Label.ENTAILMENT)
        [[reversal]] = apply_transform(TRANSFORMS["passive_rev"], [active], tools, seed=0)
        return with_text(row, reversal.hypothesis) if isinstance(reversal, Pair) else None

    def no_person(row: Pair) -> Pair | None:
        name, thing = re.split(" was born in | died in ", row.hypothesis)[0], rng.choice(NOT_PEOPLE)
        premise, hypothesis = (text.replace(name, thing) for text in (row.premise, row.hypothesis))
        return replace(row, premise=premise, hypothesis=hypothesis)

    for fault in (wrong_grammar, wrong_label, *[no_person] * (transform == "birthday")):
        made = filter(None, map(fault, unused))
        for _, row in zip(range(DECOYS_OF_A_KIND), made, strict=False):
            yield fault.__name__, row


if __name__ == "__main__":
    main()
