"""Runs and comparisons as one HTML file each, which loads nothing from anywhere."""

from collections.abc import Iterable, Sequence
from heapq import nlargest

from jinja2 import Environment, PackageLoader, StrictUndefined

from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report import words
from adversarial_nli.report.compare import Comparison
from adversarial_nli.report.marks import marked
from adversarial_nli.report.paper import TABLE_2, TABLE_3
from adversarial_nli.report.verdict import provenance, verdict
from adversarial_nli.runtime.files import staged
from adversarial_nli.schema import Label

EXAMPLES = 100  # of each set, so that the page stays small
FIRST_SHOWN = 12
MAX_SLICES = 50


def write_page(folder: RunFolder) -> None:
    with staged(folder.page_file) as draft:
        draft.write_text(run_page(folder), encoding="utf-8")


def run_page(folder: RunFolder) -> str:
    results = folder.read_results()
    sets = results.configs
    worst_first = sorted(sets, key=lambda name: (not sets[name].n_pairs, sets[name].pair_accuracy))
    failures = {
        name: _most_confident(
            row for row in folder.iter_rows(results, name) if row.prediction != row.label
        )
        for name in worst_first
    }
    paper = {name: _paper(name) for name, result in sets.items() if not result.file}
    return _render(
        "run.html",
        results=results,
        verdict=verdict(results),
        failures=failures,
        paper=paper,
        max_slices=MAX_SLICES,
    )


def comparison_page(comparisons: Sequence[Comparison]) -> str:
    return _render("comparison.html", comparisons=comparisons, most_confident=_most_confident)


def confidence(row: ScoredRow) -> float:
    """The probability of the prediction; a three-way model's two-way "no" is two labels."""
    if row.prediction is None:
        return 1.0
    if row.prediction == Label.NOT_ENTAILMENT:
        return 1 - row.probabilities[Label.ENTAILMENT]
    return row.probabilities[row.prediction]


def _most_confident(rows: Iterable[ScoredRow]) -> list[ScoredRow]:
    return nlargest(EXAMPLES, rows, key=confidence)


def _paper(name: str) -> dict[str, list[tuple[str, float]]]:
    """The paper's systems and their accuracy on a configuration, before and after retraining."""
    tables = {"paper": TABLE_2, "paper, retrained": TABLE_3}
    return {
        title: [(row.model, row.accuracy[name]) for row in table if name in row.accuracy]
        for title, table in tables.items()
    }


def _render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("adversarial_nli.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shown = (words.percent, words.span, words.points, words.decimal, words.counted)
    environment.filters |= {f.__name__: f for f in (*shown, confidence, marked, provenance)}
    environment.globals |= {"examples_kept": EXAMPLES, "first_shown": FIRST_SHOWN}
    return environment.get_template(template).render(values)
