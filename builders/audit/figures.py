"""Turn the kept verdicts into the precision table of the dataset card.

python builders/audit/figures.py                    # print the table
python builders/audit/figures.py --add FOLDER NAME  # first keep FOLDER/answers.jsonl as NAME
"""

import argparse
import json
from pathlib import Path

from items import TASKS, VERDICTS, Verdict, has_right_label, is_clean, read_verdicts, write_verdicts
from scipy.stats import binomtest

HEADER = (
    "| Audit | Rows or sets | Clean | Grammatical | Labels right | Also | Decoys caught |\n"
    "|---|--:|---|---|---|---|--:|"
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
            verdict["believable"] = "yes" if false_one in answer["believable"] else "no"
    write_verdicts(VERDICTS / f"{name}.csv", verdicts)


def _line(name: str, verdicts: list[Verdict]) -> str:
    rows = [verdict for verdict in verdicts if not verdict["decoy"]]
    decoys = [verdict for verdict in verdicts if verdict["decoy"]]
    also = {
        "rewrite": "",
        "inference": f"{sum(v['answer'] == 'contradiction' for v in rows)} strict contradictions",
        "dates": f"{sum(v['person'] == 'yes' for v in rows)} about a real person",
        "sets": f"{sum(v.get('believable') == 'yes' for v in rows)} believable false hypotheses",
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


def _share(passed: list[bool]) -> str:
    interval = binomtest(sum(passed), len(passed)).proportion_ci(method="wilson")
    return f"{sum(passed) / len(passed):.1%} ({100 * interval.low:.1f}–{100 * interval.high:.1f})"


if __name__ == "__main__":
    main()
