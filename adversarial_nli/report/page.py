"""Runs and comparisons as one HTML file each, which loads nothing from anywhere."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from adversarial_nli.evaluation.results import ConfigResult
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.report import words
from adversarial_nli.report.changes import change_headline, what_changed
from adversarial_nli.report.compare import Comparison
from adversarial_nli.report.examples import EXAMPLES, confidence, examples, most_confident
from adversarial_nli.report.excerpts import closest, edited, is_long
from adversarial_nli.report.facts import provenance
from adversarial_nli.report.marks import marked
from adversarial_nli.report.measures import scores, strictest
from adversarial_nli.report.paper import TABLE_2, TABLE_3
from adversarial_nli.report.parts import REVERSIBLE
from adversarial_nli.report.rates import ErrorCount
from adversarial_nli.report.seen import counted_rows, is_all_seen
from adversarial_nli.report.table import RunTable
from adversarial_nli.report.tags import tag_meanings
from adversarial_nli.report.verdict import lacks_twins, verdict
from adversarial_nli.runtime.files import staged
from adversarial_nli.runtime.turns import in_turns
from adversarial_nli.schema import CONFIGS

FIRST_SHOWN = 12
MAX_SLICES = 50

T = TypeVar("T")


def write_page(folder: RunFolder) -> None:
    with staged(folder.page_file) as draft:
        draft.write_text(run_page(folder), encoding="utf-8")


def run_page(folder: RunFolder) -> str:
    results = folder.read_results()
    sets = dict(sorted(results.configs.items(), key=lambda item: not item[1].n_sets))
    counts, found = {name: ErrorCount() for name in sets if lacks_twins(sets[name])}, {}
    for name, result in sets.items():
        rows = counted_rows(folder, results, name)
        found[name] = examples(result, counts[name].counting(rows) if name in counts else rows)
    worst_first = sorted(sets, key=lambda n: (not sets[n].n_pairs, strictest(sets[n]).value))
    return _render(
        "run.html",
        results=results,
        verdict=verdict(folder, counts),
        sets=sets,
        meanings=_meanings(sets),
        failed_sets=_in_turn({name: found[name].sets for name in worst_first}),
        failed_rows=_in_turn({name: found[name].rows for name in worst_first}),
        tradeoffs={name: own.tradeoff for name, own in found.items() if own.tradeoff},
        paper={name: _paper(name) for name in sets if name in CONFIGS and not sets[name].file},
    )


def comparison_page(comparisons: Sequence[Comparison], table: RunTable | None = None) -> str:
    """Each of `comparisons` starts from the same run."""
    meanings = _meanings(comparisons[0].runs[0].read_results().configs) if comparisons else {}
    return _render("comparison.html", comparisons=comparisons, table=table, meanings=meanings)


def _meanings(sets: Mapping[str, ConfigResult]) -> dict[str, dict[str, str]]:
    return {name: tag_meanings(name, result) for name, result in sets.items()}


def _in_turn(by_set: Mapping[str, Sequence[T]]) -> list[tuple[str, T]]:
    """The sets take turns, so that the first screen shows some of each."""
    named = ((name, item) for name, items in by_set.items() for item in items)
    return in_turns(named, lambda each: each[0])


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
    figures = (words.percent, words.span, words.points, words.decimal, words.typed, words.counted)
    texts = (words.listed, marked, closest, edited, is_long, confidence, most_confident)
    runs = (provenance, scores, strictest, is_all_seen, verdict, change_headline, what_changed)
    environment.filters |= {f.__name__: f for f in (*figures, *texts, *runs)}
    environment.globals |= {
        "examples_kept": EXAMPLES,
        "first_shown": FIRST_SHOWN,
        "max_slices": MAX_SLICES,
        "reversible": REVERSIBLE,
    }
    return environment.get_template(template).render(values)
