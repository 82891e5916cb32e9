"""Train a model, save it in a run's folder, and score it."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import Any

from adversarial_nli.harness.processes import on_main
from adversarial_nli.harness.results import Results
from adversarial_nli.harness.run_folder import RunFolder
from adversarial_nli.harness.training.settings import TrainSettings
from adversarial_nli.jobs.data import Selection
from adversarial_nli.jobs.score import ScoreJob
from adversarial_nli.jobs.train_data import Data, TrainingData, training_data
from adversarial_nli.jobs.train_model import TrainJob
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.sources.user_options import ReadOptions

logger = logging.getLogger(__name__)


def train(
    model: str | Path,
    train_on: Data | Sequence[Data],
    *,
    output: str | Path,
    validate_on: Data | Sequence[Data] | None = None,
    source: str | Path | None = None,
    seed: int = DEFAULT_SEED,
    label_order: Sequence[str] | None = None,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
    **arguments: Any,
) -> Results:
    """Train `model`, save it in `output`/model, and return its scores as `score` would.

    `model` is a Hub id, a folder, "da", "esim", "ftlm" or "hypothesis-only". `train_on` holds
    configuration names, files, Hub dataset ids or `Dataset`s. The other arguments are those of
    `score`, and the training flags of `adversarial-nli run`, as in `epochs=1, train_limit=2000`.
    The same call again resumes a killed run, and repeats nothing of a finished one.
    """
    given = [field.name for field in fields(TrainSettings) if field.name in arguments]
    settings = TrainSettings(**{name: arguments.pop(name) for name in given})
    # The saved model names its labels, so scoring it needs no `label_order`.
    scoring = ScoreJob(output=output, source=source, seed=seed, options=options, **arguments)
    training = TrainJob(
        model=Path(model).expanduser() if str(model).startswith("~") else model,
        settings=settings,
        folder=RunFolder(Path(output).expanduser()),
        overwrite=scoring.overwrite,
        seed=seed,
        precision=scoring.precision,
        label_order=label_order,
        trust_remote_code=scoring.trust_remote_code,
    )
    scoring.check_output_for(training.target)
    data = training_data(train_on, validate_on, settings, source=source, seed=seed, options=options)
    _warn_of_seen_files(data, scoring.selection)
    with ExitStack() as stack:
        # Else a second run would find the folder free now, and replace this one's model later.
        on_main(lambda: stack.enter_context(training.folder.locked()))
        training.run(data)
    return scoring.run(training.target)


def _warn_of_seen_files(data: TrainingData, scored: Selection) -> None:
    """A file has no splits, so scoring one that was trained on tests nothing new."""
    files = {Path(file).expanduser().resolve() for file in scored.files}
    for rows in data.train:
        path = Path(rows.file or "").expanduser().resolve()
        if path in files and path.is_file():
            scored.warnings.append(f"{rows.name} is training data too, so its scores are inflated")
            logger.warning(scored.warnings[-1])
