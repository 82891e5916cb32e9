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
    "| Audit | Rows | Clean (95% interval) | Grammatical | Label right | Also | Decoys caught |\n"
    "|---|--:|---|--:|--:|---|--:|"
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
    write_verdicts(VERDICTS / f"{name}.csv", verdicts)


def _line(name: str, verdicts: list[Verdict]) -> str:
    rows = [verdict for verdict in verdicts if not verdict["decoy"]]
    decoys = [verdict for verdict in verdicts if verdict["decoy"]]
    clean = sum(map(is_clean, rows))
    interval = binomtest(clean, len(rows)).proportion_ci(method="wilson")
    also = {
        "rewrite": "",
        "inference": f"{sum(v['answer'] == 'contradiction' for v in rows)} strict contradictions",
        "dates": f"{sum(v['person'] == 'yes' for v in rows)} about a real person",
    }
    cells = (
        f"`{name}`",
        len(rows),
        f"{clean / len(rows):.1%} ({interval.low:.1%} to {interval.high:.1%})",
        sum(verdict["grammatical"] == "yes" for verdict in rows),
        sum(map(has_right_label, rows)),
        also[TASKS[rows[0]["transform"]]],
        f"{sum(not is_clean(verdict) for verdict in decoys)} of {len(decoys)}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


if __name__ == "__main__":
    main()
