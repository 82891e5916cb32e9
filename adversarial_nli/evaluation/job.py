"""Score a model on configurations and on the user's own data, and keep the run's folder."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.answers import open_answers
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.results import Results
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.scorer import Scorer
from adversarial_nli.evaluation.selection import RowSet, Selection, digest
from adversarial_nli.evaluation.shuffle import shuffled_premises
from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.models.checker import Checker, FoundModel, check_threshold
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.processes import on_main, processes
from adversarial_nli.schema import SET_SIZE

logger = logging.getLogger(__name__)

_LIBRARIES = ("torch", "transformers", "tokenizers", "datasets", "accelerate", "evaluate")


class ScoreJob:
    """The options of a run, checked, for a model that may be yet to train."""

    def __init__(self, options: ScoreOptions, precision: str) -> None:
        self._options, self.precision = options, precision
        check_threshold(options.threshold)
        self.selection = Selection(options)
        output = options.output
        self.folder = None if output is None else RunFolder(Path(output).expanduser())
        if self.folder:
            self.folder.check_inputs_are_safe(self.selection.files)
        self._versions = {name: version(name) for name in ("adversarial-nli", *_LIBRARIES)}
        settings = (options.label_order, precision, options.shuffle_premises, self._versions)
        self.request = stable_hash(self.selection.key(), options.seed, options.threshold, *settings)

    def claim(self, revision: str | None) -> Results | None:
        """The results to go on from, if any. Raises if the output holds another model's."""
        if self.folder is None:
            return None
        overwrite = self._options.overwrite
        return on_main(partial(self.folder.claim, self.request, revision, overwrite=overwrite))

    def run(self, model: FoundModel, write_page: Callable[[RunFolder], object]) -> Results:
        """Every process must call this. Only the main one writes and calls `on_result`."""
        self.claim(model.revision)
        checker, folder = model.load(), self.folder
        with ExitStack() as stack:
            if folder:
                on_main(lambda: stack.enter_context(folder.locked()))
            # Claimed again: another run may have come and gone while the model loaded.
            if not (results := self.claim(model.revision)):
                results = self._start(model, checker)
                if folder:
                    on_main(partial(folder.begin, results))
            saved = folder.answers_file if folder and processes().is_main_process else None
            with open_answers(saved, stable_hash(checker.fingerprint, self._versions)) as answers:
                self._score_each(Scorer(checker, answers, self._options.threshold), results)
            if not results.configs:
                raise InputError(f"source {results.source} gives no rows to score")
            results = replace(results, complete=True)
            if folder:
                on_main(partial(folder.write_results, results))
                on_main(partial(write_page, folder))
                on_main(folder.answers_file.unlink)
        return results

    def _score_each(self, scorer: Scorer, results: Results) -> None:
        folder = self.folder
        for rows in self.selection:
            if not len(rows.dataset):
                cause = f"its {results.split} split has no rows"
                if (results.limit or SET_SIZE) < SET_SIZE:
                    cause = f"--limit {results.limit} is less than one set of {SET_SIZE} rows"
                _warn(results, f"{rows.name} is left out: {cause}")
                continue
            done = results.configs.get(rows.name)
            if folder and done and done.digest != digest(rows.dataset):
                raise folder.taken(f"results for other rows of {rows.name}")
            if not (folder and done and folder.rows_file(rows.name).exists()):
                self._score(rows, scorer, results)
            if self._options.on_result and processes().is_main_process:
                self._options.on_result(rows.name, results.configs[rows.name])

    def _start(self, model: FoundModel, checker: Checker) -> Results:
        selection, state = self.selection, processes()
        return Results(
            complete=False,
            request=self.request,
            model=checker.name,
            revision=model.revision,
            model_labels=checker.labels,
            training=model.training,
            source=selection.source,
            dataset_version=selection.dataset_version,
            split=selection.split,
            limit=selection.limit,
            seed=self._options.seed,
            sample_seed=selection.seed,
            threshold=self._options.threshold,
            precision=self.precision,
            device=state.device.type,
            processes=state.num_processes,
            versions=self._versions,
            warnings=[*checker.warnings, *selection.warnings],
        )

    def _score(self, rows: RowSet, scorer: Scorer, results: Results) -> None:
        """Add one set to `results` and to the folder."""
        name, dataset, shuffled = rows.name, rows.dataset, None
        if self._options.shuffle_premises:
            premises, groups = dataset["premise"][:], dataset["group_id"][:]
            shuffled = shuffled_premises(premises, groups, seed=self.selection.seed)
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
