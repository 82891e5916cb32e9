"""Turn the kept verdicts into the precision table of the dataset card.

python builders/audit/figures.py                    # print the table
python builders/audit/figures.py --add FOLDER NAME  # first keep FOLDER/answers.jsonl as NAME
"""

import argparse
import json
from pathlib import Path

from items import (
    MIXED,
    TASKS,
    VERDICTS,
    Verdict,
    has_right_label,
    is_clean,
    read_verdicts,
    write_verdicts,
)
from scipy.stats import binomtest

from adversarial_nli.transforms.registry import KINDS

HEADER = (
    "| Audit | Rows or sets | Clean | Grammatical | Labels right | Also | Decoys caught |\n"
    "|---|--:|---|---|---|---|--:|"
)
KINDS_HEADER = (
    "| Kind | `documents`: sets | Labels right | Grammatical | Plausible mistake "
    "| `prose`: sets | Labels right | Grammatical | Plausible mistake |\n|---|" + "--:|" * 8
)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the audits' figures.")
    parser.add_argument("--add", nargs=2, metavar=("FOLDER", "NAME"))
    args = parser.parse_args()
    if args.add:
        _keep(Path(args.add[0]), args.add[1])
    print(HEADER)
    for path in sorted(VERDICTS.glob("*.csv")):
        print(_line(path.stem, list(read_verdicts(path))))
    print(f"\n{KINDS_HEADER}")
    mixed = [[v for v in read_verdicts(VERDICTS / f"{n}.csv") if not v["decoy"]] for n in MIXED]
    for kind in KINDS:
        own = ([v for v in verdicts if f":{kind}:" in v["id"]] for verdicts in mixed)
        print(f"| `{kind}` | " + " | ".join(map(_kind_cells, own)) + " |")


def _kind_cells(verdicts: list[Verdict]) -> str:
    tests = (has_right_label, lambda v: v["grammatical"] == "yes", lambda v: v["mistake"] == "yes")
    shares = (f"{sum(map(test, verdicts)) / len(verdicts):.0%}" for test in tests)
    return " | ".join([str(len(verdicts)), *shares])


def _keep(folder: Path, name: str) -> None:
    """Join the judge's answers to the key. Every item needs an answer."""
    with (folder / "answers.jsonl").open(encoding="utf-8") as lines:
        answers = {str(answer["item"]): answer for answer in map(json.loads, lines)}
    verdicts = read_verdicts(folder / "key.csv")
    for verdict in verdicts:
        answer = answers[verdict["item"]]
        verdict |= {"grammatical": answer["grammatical"], "answer": answer["answer"]}
        verdict["person"] = answer["person"] if TASKS[verdict["transform"]] == "dates" else ""
        if false_one := verdict["believable"]:
            needed = {"A", "B"} if verdict["reversible"] else {false_one}
            verdict["believable"] = "yes" if needed <= set(answer["believable"]) else "no"
            verdict["mistake"] = (
                "yes" if answer["mistakes"][int(verdict["mistake"])] == "y" else "no"
            )
    write_verdicts(VERDICTS / f"{name}.csv", verdicts)


def _line(name: str, verdicts: list[Verdict]) -> str:
    rows = [verdict for verdict in verdicts if not verdict["decoy"]]
    decoys = [verdict for verdict in verdicts if verdict["decoy"]]
    also = {
        "rewrite": "",
        "inference": f"{sum(v['answer'] == 'contradiction' for v in rows)} strict contradictions",
        "dates": f"{sum(v['person'] == 'yes' for v in rows)} about a real person",
        "sets": _of_sets(rows),
    }
    cells = (
        f"`{name}`",
        len(rows),
        _share([is_clean(verdict) for verdict in rows]),
        _share([verdict["grammatical"] == "yes" for verdict in rows]),
        _share([has_right_label(verdict) for verdict in rows]),
        also[TASKS[rows[0]["transform"]]],
        f"{sum(not is_clean(verdict) for verdict in decoys)} of {len(decoys)}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def _of_sets(rows: list[Verdict]) -> str:
    believed = [row["believable"] == "yes" for row in rows if row.get("reversible")]
    mistakes = f"{sum(row.get('mistake') == 'yes' for row in rows)} plausible mistakes"
    both = f"; {sum(believed)} of {len(believed)} `reversible` sets believable both ways"
    return mistakes + both if believed else mistakes


def _share(passed: list[bool]) -> str:
    interval = binomtest(sum(passed), len(passed)).proportion_ci(method="wilson")
    return f"{sum(passed) / len(passed):.1%} ({100 * interval.low:.1f}–{100 * interval.high:.1f})"


if __name__ == "__main__":
    main()
