"""Run folders made from rows written out in the test."""

from dataclasses import replace
from itertools import product

import pytest

from adversarial_nli.evaluation.results import ScoredRow, in_columns
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.summary import summarise_columns
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label


@pytest.fixture(scope="session")
def row():
    """A reversal that is called `said`, while its twin is called `twin`."""

    def make(number, said="contradiction", twin="entailment", *, sure=0.8, **changes):
        others = dict.fromkeys(THREE_WAY, (1 - sure) / 2)
        made = ScoredRow(
            id=str(number),
            prediction=Label(said),
            probabilities=others | {Label(said): sure},
            label=Label.CONTRADICTION,
            premise=f"A man wears hat number {number}.",
            hypothesis="A man is worn by a hat.",
            group_id=str(number),
            contrast_hypothesis="A hat is worn by a man.",
            contrast_label=twin and Label.ENTAILMENT,
            contrast_prediction=twin and Label(twin),
        )
        return replace(made, **changes)

    return make


@pytest.fixture(scope="session")
def contrast_sets():
    """Sets whose four rows get these probabilities of entailment. The first and last follow."""

    def answer(support):
        odds = dict(zip(TWO_WAY, (support, 1 - support), strict=True))
        return TWO_WAY[support < 0.5], odds

    def make(
        numbers, supports=(0.9, 0.1, 0.1, 0.9), *, tags=(), before="", paraphrased=False, **changes
    ):
        rows = []
        for number, p, h in product(numbers, (0, 1), (0, 1)):
            premises = "A man rides a horse.", "A horse rides a man."
            hypotheses = "A horse is ridden by a man.", "A man is ridden by a horse."
            if paraphrased:  # so that no word rule passes
                hypotheses = "The rider is human.", "The rider is equine."
            (said, odds), (twin, twin_odds) = (answer(supports[2 * p + n]) for n in (h, 1 - h))
            made = ScoredRow(
                id=f"{number}:{p}{h}",
                set_id=f"set {number}",
                group_id=f"set {number}",
                premise=f"{before}{premises[p]} It is day {number}.",
                hypothesis=hypotheses[h],
                label=TWO_WAY[p != h],
                prediction=said,
                probabilities=odds,
                contrast_hypothesis=hypotheses[1 - h],
                contrast_label=TWO_WAY[p == h],
                contrast_prediction=twin,
                contrast_probabilities=twin_odds,
                tags=(*tags, *["counterfactual"] * p),
            )
            rows.append(replace(made, **changes))
        return rows

    return make


@pytest.fixture(scope="session")
def claims():
    """Rows with no twins, each with a text of its own and one of these supports."""

    def make(true=(), false=(), *, first=0, **changes):
        gold = [(TWO_WAY[0], each) for each in true] + [(TWO_WAY[1], each) for each in false]
        return [
            replace(
                ScoredRow(
                    id=str(number),
                    group_id=str(number),
                    premise=f"Shed {number} is red.",
                    hypothesis=f"Shed {number} is painted.",
                    label=label,
                    prediction=TWO_WAY[support < 0.5],
                    probabilities=dict(zip(TWO_WAY, (support, 1 - support), strict=True)),
                ),
                **changes,
            )
            for number, (label, support) in enumerate(gold, first)
        ]

    return make


@pytest.fixture(scope="session")
def saved_run(repository, tmp_path_factory):
    stored = RunFolder(repository / "tests" / "fixtures" / "run_v1").read_results()

    def save(file=None, facts=None, **sets):
        """`facts` replaces fields of the results."""
        folder, configs = RunFolder(tmp_path_factory.mktemp("run")), {}
        for name, rows in sets.items():
            two_way = any(row.label == Label.NOT_ENTAILMENT for row in rows)
            configs[name] = summarise_columns(
                folder.saving(name, in_columns(rows)),
                TWO_WAY if two_way else THREE_WAY,
                file=file,
                digest=" ".join(row.id for row in rows),
                n_dropped=0,
            )
        folder.write_results(replace(stored, configs=configs, **facts or {}))
        return folder

    return save
