"""Run folders made from rows written out in the test."""

from dataclasses import replace

import pytest

from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.schema import THREE_WAY, Label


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
def saved_run(repository, tmp_path_factory):
    stored = RunFolder(repository / "tests" / "fixtures" / "run_v1").read_results()

    def save(labels=THREE_WAY, file=None, **sets):
        folder, configs = RunFolder(tmp_path_factory.mktemp("run")), {}
        for name, rows in sets.items():
            saved = folder.saving(name, rows)
            configs[name] = summarise(saved, labels, file=file, digest="", n_dropped=0)
        folder.write_results(replace(stored, configs=configs))
        return folder

    return save
