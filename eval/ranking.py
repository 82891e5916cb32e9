"""Do the contrast sets rank checkers as people's labels on real errors do?

Reads finished runs, any number for each checker, and prints both rankings and their correlation.
Rows with no `set_id` are the real errors. On sets, a word rule has its best threshold.

python eval/ranking.py runs/ranking/*
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean

from scipy.stats import rankdata, spearmanr

from adversarial_nli.evaluation.results import ConfigResult, Figures
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.word_rules import RULES
from adversarial_nli.schema import PROSE_CONFIG
from adversarial_nli.transforms.registry import KINDS

Scores = dict[str, float]  # by checker


def rule_of(checker: str) -> str | None:
    """The name of the word rule, for a function of `baselines.py`."""
    return rule if (rule := checker.rpartition(":")[2]) in RULES else None


def set_accuracy(checker: str, figures: Figures) -> float:
    assert figures.shortcuts and figures.set_accuracy is not None
    return figures.shortcuts[rule] if (rule := rule_of(checker)) else figures.set_accuracy


def collect(folders: Iterable[Path]) -> tuple[Scores, dict[str, Scores], dict[str, Scores]]:
    """The mean AUROC on real errors; and set accuracy by the sets' name, and by `prose`'s kinds."""
    runs: dict[str, dict[str, ConfigResult]] = defaultdict(dict)
    for results in (RunFolder(folder).read_results() for folder in folders):
        runs[results.model] |= results.configs
    if len({frozenset((n, c.rows_digest) for n, c in own.items()) for own in runs.values()}) > 1:
        raise SystemExit("error: the checkers were not all scored on the same rows")
    errors: Scores = {}
    sets: dict[str, Scores] = defaultdict(dict)
    kinds: dict[str, Scores] = defaultdict(dict)
    for checker, configs in runs.items():
        errors[checker] = mean(
            c.auroc for c in configs.values() if not c.n_sets and c.auroc is not None
        )
        for name, config in configs.items():
            if config.n_sets:
                sets[name][checker] = set_accuracy(checker, config)
            for kind in KINDS if name == PROSE_CONFIG else ():
                if kind in config.slices:
                    kinds[kind][checker] = set_accuracy(checker, config.slices[kind])
    return errors, sets, kinds


def correlation(errors: Scores, scores: Scores, *, with_rules: bool) -> float:
    checkers = [checker for checker in errors if with_rules or not rule_of(checker)]
    return spearmanr([errors[c] for c in checkers], [scores[c] for c in checkers]).statistic


def ranked(scores: Scores) -> dict[str, str]:
    ranks = rankdata([-score for score in scores.values()], method="min")
    return {name: f"{scores[name]:.3f} ({rank})" for name, rank in zip(scores, ranks, strict=True)}


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    cells = list(head)
    yield f"| {' | '.join(cells)} |\n|---|" + "--:|" * (len(cells) - 1)
    yield from (f"| {' | '.join(row)} |" for row in rows)


def correlations(errors: Scores, columns: dict[str, Scores]) -> Iterator[list[str]]:
    for name, scores in columns.items():
        both = (correlation(errors, scores, with_rules=rules) for rules in (True, False))
        yield [f"`{name}`", *(f"{value:.2f}" for value in both)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Rank checkers by sets and by real errors.")
    parser.add_argument("runs", nargs="+", type=Path)
    errors, sets, kinds = collect(parser.parse_args().runs)
    columns = [ranked(errors), *map(ranked, sets.values())]
    best_first = sorted(errors, key=errors.__getitem__, reverse=True)
    rows = ([f"`{rule_of(c) or c}`", *(column[c] for column in columns)] for c in best_first)
    print(*table(["Checker", "Real errors", *(f"`{name}`" for name in sets)], rows), "", sep="\n")
    for first, scores in ("Sets", sets), (f"Kind, in `{PROSE_CONFIG}`", kinds):
        head = [first, "Spearman, all checkers", "Without the word rules"]
        print(*table(head, correlations(errors, scores)), "", sep="\n")


if __name__ == "__main__":
    main()
