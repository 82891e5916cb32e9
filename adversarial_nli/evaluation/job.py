"""Score a model on configurations and on the user's own data, and keep the run's folder."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.answers import Answers, open_answers
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.questions import Task, seen_rows
from adversarial_nli.evaluation.results import Results
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.scorer import Scorer
from adversarial_nli.evaluation.selection import RowSet, Selection, digest
from adversarial_nli.evaluation.shuffle import shuffled_premises
from adversarial_nli.evaluation.summary import summarise_columns
from adversarial_nli.evaluation.windows import Windowing, windowing_for
from adversarial_nli.models.checker import Checker, FoundModel, HypothesisTooLong, Traits
from adversarial_nli.models.easy_pairs import doubt
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.processes import is_main, on_main, process_count
from adversarial_nli.schema import SET_SIZE

logger = logging.getLogger(__name__)

_LIBRARIES = ("torch", "transformers", "tokenizers", "datasets", "accelerate", "evaluate")


class ScoreJob:
    """The options of a run, checked, for a model that may be yet to train.

    `precision` is the one that a checkpoint will run in; other kinds of model have their own.
    """

    def __init__(self, options: ScoreOptions, precision: str) -> None:
        self._options, self.precision = options, precision
        options.check_reading()
        self.selection = Selection(options)
        output = options.output
        self.folder = None if output is None else RunFolder(Path(output).expanduser())
        if self.folder:
            self.folder.check_inputs_are_safe(self.selection.files)
        self._versions = {name: version(name) for name in ("adversarial-nli", *_LIBRARIES)}
        settings = (options.label_order, precision, options.shuffle_premises, self._versions)
        reading = (options.threshold, options.long_premise, options.chunk_words)
        self._request = stable_hash(self.selection.key(), options.seed, *reading, *settings)

    def claim(self, revision: str | None, traits: Traits | None = None) -> Results | None:
        """The results to go on from, if any. Raises if the output holds another model's.

        A model that is yet to train has no `traits`, and is checked again once it does.
        """
        if self.folder is None:
            return None
        request, overwrite = self._request_of(traits), self._options.overwrite
        return on_main(partial(self.folder.claim, request, revision, overwrite=overwrite))

    def run(self, model: FoundModel, write_page: Callable[[RunFolder], object]) -> Results:
        """Every process must call this. Only the main one writes and calls `on_result`."""
        self.claim(model.revision, model.traits)
        checker, folder = model.load(), self.folder
        with ExitStack() as stack:
            if folder:
                on_main(lambda: stack.enter_context(folder.locked()))
            # Claimed again: another run may have come and gone while the model loaded.
            earlier = self.claim(model.revision, model.traits)
            saved = folder.answers_file if folder and is_main() else None
            key = stable_hash(checker.fingerprint, model.traits.details, self._versions)
            with open_answers(len(checker.labels), saved, key) as answers:
                threshold = self._options.threshold_for(model.traits)
                scorer = Scorer(checker, model.traits, answers, threshold)
                if not on_main(partial(self._may_resume, model, scorer, earlier)):
                    on_main(answers.forget)
                    earlier = None
                results = earlier if earlier and earlier.configs else self._start(model, checker)
                for stage in self.selection.stages():
                    self._score_all(model, checker, scorer, answers, results, stage)
                if used := [f"{n:,} {key.replace('_', ' ')}" for key, n in answers.usage.items()]:
                    logger.warning(f"{checker.name} took {', '.join(used)}")
            if not results.configs:
                raise InputError(f"source {results.source} gives no rows to score")
            results = replace(results, complete=not self.selection.is_short)
            if folder:
                on_main(partial(folder.write_results, results))
                on_main(partial(write_page, folder))
                on_main(folder.answers_file.unlink)
        return results

    def _may_resume(self, model: FoundModel, scorer: Scorer, earlier: Results | None) -> bool:
        """Whether the folder's results and answers are known to be this model's as it is now."""
        if self._options.overwrite:
            return False
        if not model.traits.is_opaque:
            return True
        # Warnings, so that they show in Python too.
        if earlier and earlier.complete:
            logger.warning("asking every pair again: the model may have changed since the last run")
            return False
        return scorer.confirms_saved()

    def _request_of(self, traits: Traits | None) -> str:
        return self._request + (stable_hash(traits.details) if traits else "")

    def _start(self, model: FoundModel, checker: Checker) -> Results:
        selection, traits = self.selection, model.traits
        windowing = self._windowing(traits)
        is_saved = self._options.threshold is None and traits.threshold is not None
        return Results(
            complete=False,
            request=self._request_of(traits),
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
            threshold=self._options.threshold_for(traits),
            long_premise=windowing.name,
            checker=dict(traits.details)
            | windowing.details
            | ({"saved_threshold": True} if is_saved else {}),
            precision=traits.precision,
            device=traits.device,
            processes=process_count(),
            versions=self._versions,
            warnings=[*checker.warnings, *selection.warnings],
        )

    def _score_all(
        self,
        model: FoundModel,
        checker: Checker,
        scorer: Scorer,
        answers: Answers,
        results: Results,
        stage: Iterable[RowSet],
    ) -> None:
        options, is_new = self._options, not results.configs
        sets: Iterable[tuple[RowSet, Task | None]] = self._tasks(model, results, stage)
        if model.traits.metered:
            sets = list(sets)
            tasks = (task for _, task in sets if task)
            if count := on_main(partial(scorer.count, tasks, easy=is_new)):
                # A warning, so that it shows in Python too: each may cost money.
                logger.warning(f"making {count:,} requests to {checker.name}")
        if is_new:
            easy = scorer.easy_answers()
            if note := doubt(checker.name, checker.labels, easy, results.threshold, model.is_ours):
                _warn(results, note)
            if self.folder:  # only now, so that a model which cannot be scored replaces nothing
                on_main(partial(self.folder.begin, results))
        for rows, task in sets:
            if task and not self._answered(rows, task, scorer, results):
                continue
            if task:
                results.checker.update(on_main(lambda: answers.usage))
                self._record(rows, task, scorer, results)
            if options.on_result and is_main():
                options.on_result(rows.name, results.configs[rows.name])

    def _answered(self, rows: RowSet, task: Task, scorer: Scorer, results: Results) -> bool:
        """A configuration that nobody named is left out if the model cannot read its claims."""
        try:
            scorer.answer(rows.name, task)
        except InputError as error:
            is_optional = self.selection.is_default and not rows.file and process_count() == 1
            if not (is_optional and isinstance(error.__cause__, HypothesisTooLong)):
                raise
            _warn(results, f"{rows.name} is left out: {error.__cause__}")
            return False
        return True

    def _tasks(
        self, model: FoundModel, results: Results, stage: Iterable[RowSet]
    ) -> Iterator[tuple[RowSet, Task | None]]:
        """Each set that has rows, with what it asks of the model unless it is finished."""
        folder, options = self.folder, self._options
        for rows in stage:
            name, dataset, shuffled = rows.name, rows.dataset, None
            if not len(dataset):
                cause = f"its {results.split} split has no rows"
                if (results.limit or SET_SIZE) < SET_SIZE:
                    cause = f"--limit {results.limit} is less than one set of {SET_SIZE} rows"
                _warn(results, f"{name} is left out: {cause}")
                continue
            if folder and (done := results.configs.get(name)):
                if done.digest != digest(dataset):
                    raise folder.taken(f"results for other rows of {name}")
                if on_main(partial(folder.has_rows, name, done.n_saved)):
                    yield rows, None
                    continue
            if options.shuffle_premises:
                premises, groups = dataset["premise"][:], dataset["group_id"][:]
                shuffled = shuffled_premises(premises, groups, seed=self.selection.seed)
                if shuffled is None:
                    _warn(results, f"{name} has too few premises to shuffle")
            seen = None
            if rows.file and model.passages is not None:
                seen = seen_rows(dataset, model.passages)
            windowing = self._windowing(model.traits)
            yield rows, Task(rows.file or name, dataset, windowing, shuffled, seen)

    def _windowing(self, traits: Traits) -> Windowing:
        return windowing_for(traits, self._options.long_premise, self._options.chunk_words)

    def _record(self, rows: RowSet, task: Task, scorer: Scorer, results: Results) -> None:
        """Add one answered set to `results` and to the folder."""
        scored, labels = scorer.scored(task), scorer.labels_for(task)
        if folder := self.folder:
            scored = folder.saving(rows.name, scored)
        result = on_main(
            lambda: summarise_columns(
                scored,
                labels,
                file=rows.file,
                digest=digest(rows.dataset),
                n_dropped=rows.n_dropped,
            )
        )
        results.configs[rows.name] = replace(
            result, own_kinds=rows.own_kinds, rows_digest=rows.rows_digest, reading=rows.reading
        )
        if folder:
            on_main(partial(folder.write_results, results))


def _warn(results: Results, text: str) -> None:
    logger.warning(text)
    if text not in results.warnings:
        results.warnings.append(text)
