"""Choose a taught model's threshold on held-out rows, and save it with the model."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.answers import open_answers
from adversarial_nli.evaluation.questions import Task
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.scorer import Scorer
from adversarial_nli.evaluation.selection import RowSet, digest, sample_rows
from adversarial_nli.evaluation.windows import windowing_for
from adversarial_nli.models.checker import Traits
from adversarial_nli.models.find import find_model
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.settings import SETTINGS, Settings, read_settings
from adversarial_nli.report.words import listed, typed
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.processes import on_main
from adversarial_nli.schema import PROSE_CONFIG, TWO_WAY, Label
from adversarial_nli.teaching.operating_point import choose_threshold
from adversarial_nli.teaching.options import TeachOptions
from adversarial_nli.teaching.parts import everyday
from adversarial_nli.training.data import held_out_sets
from adversarial_nli.training.options import TrainOptions
from adversarial_nli.userdata.dataset import pairs_dataset
from adversarial_nli.userdata.rows import as_sets

DEFAULT_ROWS = 2000  # of each set


class Calibration:
    """The held-out rows, checked before any training. `traits` are the untaught model's."""

    def __init__(self, options: TeachOptions, training: TrainOptions, traits: Traits) -> None:
        self._options, most = options, options.max_false_accepts
        if most is not None and not 0 <= most <= 1:
            raise UsageError(f"--max-false-accepts is a share from 0 to 1, not {most}")
        is_given = bool(as_sets(options.validate_on))
        limit = options.validation_limit or (None if is_given else DEFAULT_ROWS)
        sets = (
            replace(rows, dataset=sample_rows(rows.dataset, limit, options.seed))
            for rows in _held_out(training)
        )
        self.sets = [rows for rows in sets if len(rows.dataset)]
        if len(set(_entailed(self.sets))) < 2:
            if is_given or most is not None:
                raise UsageError(
                    "a threshold needs held-out rows, both supported and not: give --validate-on "
                    "some of each"
                )
            self.sets = []
        self._windowing = windowing_for(traits, options.long_premise, options.chunk_words)

    def save(self, folder: Path) -> None:
        """Write the model's settings, unless it has these already. Every process must call this."""
        options, reading = self._options, self._windowing.saved()
        rows = [digest(each.dataset) for each in self.sets]
        key = stable_hash(
            rows, options.max_false_accepts, reading.long_premise, reading.chunk_words
        )
        if on_main((folder / SETTINGS).exists) and not options.overwrite:
            if read_settings(folder).chosen.get("key") == key:
                return
            raise RunFolder(folder).taken("a threshold from other rows or settings")
        settings = replace(reading, chosen={"key": key})
        if self.sets:
            supports, entailed = np.array(self._supports(folder)), np.array(_entailed(self.sets))
            choice = choose_threshold(
                supports[entailed].tolist(), supports[~entailed].tolist(), options.max_false_accepts
            )
            chosen = {
                "key": key,
                "sets": [each.name for each in self.sets],
                "supported": int(entailed.sum()),
                "unsupported": int((~entailed).sum()),
                "max_false_accepts": options.max_false_accepts,
                "false_accepts": choice.false_accepts,
                "false_rejects": choice.false_rejects,
            }
            settings = replace(reading, threshold=choice.threshold, chosen=chosen)
        on_main(lambda: settings.write(folder))

    def _supports(self, folder: Path) -> list[float]:
        options, supports = self._options, list[float]()
        model = find_model(
            ModelOptions(
                folder, precision=options.precision, trust_remote_code=options.trust_remote_code
            )
        )
        checker = model.load()
        with open_answers(len(checker.labels)) as answers:
            scorer = Scorer(checker, model.traits, answers)

            def read(task: Task) -> list[float]:
                blocks = scorer.scored(task)
                return [odds[Label.ENTAILMENT] for rows in blocks for odds in rows["probabilities"]]

            for rows in self.sets:
                task = Task(rows.file or rows.name, rows.dataset, self._windowing)
                scorer.answer(f"threshold, {rows.name}", task)
                supports += on_main(partial(read, task))
        return supports


def threshold_note(settings: Settings) -> str:
    """What was saved, for the card and the report."""
    if settings.threshold is None:
        return "No threshold was saved, for lack of held-out rows: give --validate-on some."
    chosen, most = settings.chosen, settings.chosen["max_false_accepts"]
    aim = "the best balanced accuracy" if most is None else f"at most {most:.1%} false accepts"
    missed = (
        ", which no threshold reaches"
        if most is not None and chosen["false_accepts"] > most
        else ""
    )
    return (
        f"The taught model accepts a claim at a support of {typed(settings.threshold)}, chosen on "
        f"held-out rows of {listed(chosen['sets'])} for {aim}{missed}. There it accepts "
        f"{chosen['false_accepts']:.1%} of {chosen['unsupported']:,} unsupported rows, and rejects "
        f"{chosen['false_rejects']:.1%} of {chosen['supported']:,} supported ones."
    )


def _held_out(training: TrainOptions) -> list[RowSet]:
    """Most true claims of `prose` nearly copy their premise, so alone it would be too strict."""
    sets = held_out_sets(training)
    if training.validate_on is None and any(rows.name == PROSE_CONFIG for rows in sets):
        pairs = pairs_dataset(((row, {}) for row in everyday()), TWO_WAY, documents=False)
        sets.append(RowSet("everyday", pairs))
    return sets


def _entailed(sets: Iterable[RowSet]) -> list[bool]:
    return [
        rows.dataset.features["label"].names[label] == Label.ENTAILMENT
        for rows in sets
        for label in rows.dataset["label"][:]
    ]
