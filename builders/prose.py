"""Make the rows of `prose` again from its corpus, in the package.

python builders/prose.py
"""

import argparse
from collections import Counter

from adversarial_nli.dataset.prose import MOST_OF_A_KIND, all_sets, balanced, rows_of_set
from adversarial_nli.dataset.store import write_rows
from adversarial_nli.schema import SPLITS, TWO_WAY
from adversarial_nli.sources.prose.files import read_corpus, rows_file


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the rows of prose again.")
    parser.add_argument("--splits", nargs="+", choices=SPLITS, default=SPLITS)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    for split in args.splits:
        sets = balanced(all_sets(read_corpus(split), args.workers), MOST_OF_A_KIND[split])
        write_rows(rows_file(split), [row for each in sets for row in rows_of_set(each)], TWO_WAY)
        print(split, len(sets), "sets:", dict(Counter(each.kind for each in sets)))


if __name__ == "__main__":
    main()
