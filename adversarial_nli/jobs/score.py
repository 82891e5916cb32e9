"""Score a model on configurations and on the user's own data, and keep the run's folder."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from datasets import Dataset

from adversarial_nli import __version__
from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.harness.answers import open_answers
from adversarial_nli.harness.journal import Journal
from adversarial_nli.harness.precision import resolve_precision
from adversarial_nli.harness.processes import on_main, processes
from adversarial_nli.harness.results import ConfigResult, Results
from adversarial_nli.harness.run_folder import RunFolder
from adversarial_nli.harness.scorer import Scorer
from adversarial_nli.harness.shuffle import shuffled_premises
from adversarial_nli.harness.summary import summarise
from adversarial_nli.harness.training.saved import read_record
from adversarial_nli.hashing import stable_hash
from adversarial_nli.jobs.data import RowSet, Selection, digest
from adversarial_nli.models.checkpoint import check_model, revision_of
from adversarial_nli.models.classifier import Classifier
from adversarial_nli.models.hub import load_classifier
from adversarial_nli.models.ports import PORTS
from adversarial_nli.report.page import write_page
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.sources.user_options import ReadOptions

logger = logging.getLogger(__name__)

_LIBRARIES = ("torch", "transformers", "tokenizers", "datasets", "accelerate", "evaluate")

OnResult = Callable[[str, ConfigResult], object]


def score(
    model: str | Path,
    *,
    configs: str | Sequence[str] | None = None,
    dataset: str | Path | Dataset | Sequence[str | Path | Dataset] | None = None,
    split: str | None = None,
    source: str | Path | None = None,
    limit: int | None = None,
    output: str | Path | None = None,
    label_order: Sequence[str] | None = None,
    precision: str = "auto",
    seed: int = DEFAULT_SEED,
    shuffle_premises: bool = False,
    overwrite: bool = False,
    trust_remote_code: bool = False,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
    on_result: OnResult | None = None,
) -> Results:
    """Score a Hub checkpoint or a model's folder, and return what `results.json` holds.

    Each argument is the flag of `adversarial-nli run` with the same name. With neither `configs`
    nor `dataset`, all six configurations are scored. With no `output`, nothing is written.
    `options` says how to read `dataset`, and `on_result` gets each set's name and figures in turn.
    """
    return ScoreJob(
        configs=configs,
        dataset=dataset,
        split=split,
        source=source,
        limit=limit,
        output=output,
        label_order=label_order,
        precision=precision,
        seed=seed,
        shuffle_premises=shuffle_premises,
        overwrite=overwrite,
        trust_remote_code=trust_remote_code,
        options=options,
        on_result=on_result,
    ).run(model)


class ScoreJob:
    """The arguments of `score`, checked, for a model that may be yet to train."""

    def __init__(
        self,
        *,
        output: str | Path | None = None,
        label_order: Sequence[str] | None = None,
        precision: str = "auto",
        shuffle_premises: bool = False,
        overwrite: bool = False,
        trust_remote_code: bool = False,
        on_result: OnResult | None = None,
        **selection: Any,
    ) -> None:
        self.selection = Selection(**selection)
        self.folder = None if output is None else RunFolder(Path(output).expanduser())
        if self.folder:
            self.folder.check_spares(self.selection.files)
        self.precision = resolve_precision(precision, processes().device)
        self.label_order, self.shuffle_premises = label_order, shuffle_premises
        self.overwrite, self.trust_remote_code = overwrite, trust_remote_code
        self.on_result = on_result
        self._versions = {"adversarial-nli": __version__} | {n: version(n) for n in _LIBRARIES}
        settings = (label_order, self.precision, shuffle_premises, self._versions)
        self.request = stable_hash(self.selection.key(), *settings)

    def check_output_for(self, model: Path) -> None:
        """Before `model` is trained: raise if the output holds results that are not its own."""
        self._claim(revision_of(model) if (model / "config.json").is_file() else None)

    def _claim(self, revision: str | None) -> Results | None:
        if self.folder is None:
            return None
        return on_main(partial(self.folder.claim, self.request, revision, overwrite=self.overwrite))

    def run(self, model: str | Path) -> Results:
        """Every process must call this. Only the main one writes and calls `on_result`."""
        if model in PORTS:
            raise UsageError(f"{model} comes with no weights: train it first, with --train-on")
        if str(model).startswith("~"):
            model = Path(model).expanduser()
        check_model(model, trust_remote_code=self.trust_remote_code)
        revision = revision_of(model)
        self._claim(revision)
        classifier = load_classifier(
            model, label_order=self.label_order, trust_remote_code=self.trust_remote_code
        )
        with ExitStack() as stack:
            if folder := self.folder:
                on_main(lambda: stack.enter_context(folder.locked()))
            # Claimed again: another run may have come and gone while the model loaded.
            return self._score_all(classifier, self._claim(revision))

    def _score_all(self, classifier: Classifier, earlier: Results | None) -> Results:
        results, journal = earlier or self._start(classifier), None
        if folder := self.folder:
            key = stable_hash(classifier.revision, self.precision, self._versions)
            journal = Journal(folder.journal_file, key)
            if not earlier:
                on_main(partial(folder.begin, results))
        with open_answers(journal if processes().is_main_process else None) as answers:
            self._score_each(Scorer(classifier, self.precision, answers), results)
        if not results.configs:
            raise InputError(f"source {results.source} gives no rows to score")
        results = replace(results, complete=True)
        if folder:
            on_main(partial(_finish, folder, results))
        return results

    def _score_each(self, scorer: Scorer, results: Results) -> None:
        folder = self.folder
        for rows in self.selection:
            if not len(rows.dataset):
                _warn(results, f"{rows.name} is left out: its {results.split} split has no rows")
                continue
            done = results.configs.get(rows.name)
            if folder and done and done.digest != digest(rows.dataset):
                raise folder.taken(f"results for other rows of {rows.name}")
            if not (folder and done and folder.rows_file(rows.name).exists()):
                self._score(rows, scorer, results)
            if self.on_result and processes().is_main_process:
                self.on_result(rows.name, results.configs[rows.name])

    def _start(self, classifier: Classifier) -> Results:
        selection, state = self.selection, processes()
        return Results(
            complete=False,
            request=self.request,
            model=classifier.name,
            revision=classifier.revision,
            model_labels=classifier.labels,
            training=read_record(Path(classifier.name)) or None,
            source=selection.source,
            dataset_version=selection.dataset_version,
            split=selection.split,
            limit=selection.limit,
            seed=selection.seed,
            precision=self.precision,
            device=state.device.type,
            processes=state.num_processes,
            versions=self._versions,
            warnings=[*classifier.warnings, *selection.warnings],
        )

    def _score(self, rows: RowSet, scorer: Scorer, results: Results) -> None:
        """Add one set to `results` and to the folder."""
        name, dataset, shuffled = rows.name, rows.dataset, None
        if self.shuffle_premises:
            premises, groups = dataset["premise"][:], dataset["group_id"][:]
            shuffled = shuffled_premises(premises, groups, seed=results.seed)
            if shuffled is None:
                _warn(results, f"{name} has too few premises to shuffle")
        scorer.answer(name, dataset, shuffled)
        scored, labels = scorer.scored(dataset, shuffled), scorer.labels_for(dataset)
        if folder := self.folder:
            scored = folder.saving(name, scored)
        results.configs[name] = on_main(
            lambda: summarise(
                scored, labels, file=rows.file, digest=digest(dataset), n_dropped=rows.n_dropped
            )
        )
        if folder:
            on_main(partial(folder.write_results, results))


def _warn(results: Results, text: str) -> None:
    logger.warning(text)
    if text not in results.warnings:
        results.warnings.append(text)


def _finish(folder: RunFolder, results: Results) -> None:
    folder.write_results(results)
    write_page(folder)
    folder.journal_file.unlink(missing_ok=True)
