"""Train a model, save it in a run's folder, and score it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from adversarial_nli.harness.results import Results
from adversarial_nli.harness.run_folder import RunFolder
from adversarial_nli.harness.training.settings import TrainSettings
from adversarial_nli.jobs.data import Selection
from adversarial_nli.jobs.score import OnResult, ScoreJob
from adversarial_nli.jobs.train_data import Data, training_data
from adversarial_nli.jobs.train_model import TrainJob
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.sources.user_options import ReadOptions


def train(
    model: str | Path,
    train_on: Data | Sequence[Data],
    *,
    output: str | Path,
    validate_on: Data | Sequence[Data] | None = None,
    configs: str | Sequence[str] | None = None,
    dataset: Data | Sequence[Data] | None = None,
    split: str | None = None,
    source: str | Path | None = None,
    limit: int | None = None,
    label_order: Sequence[str] | None = None,
    precision: str = "auto",
    seed: int = DEFAULT_SEED,
    shuffle_premises: bool = False,
    overwrite: bool = False,
    trust_remote_code: bool = False,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
    on_result: OnResult | None = None,
    **settings: Any,
) -> Results:
    """Train `model`, save it in `output`/model, and return its scores as `score` would.

    `model` is a Hub id, a folder, "da", "esim", "ftlm" or "hypothesis-only". `train_on` holds
    configuration names, files, Hub dataset ids or `Dataset`s. `settings` are the other training
    flags of `adversarial-nli run`, such as `epochs=1` or `train_limit=2000`.
    The same call again resumes a killed run, and repeats nothing of a finished one.
    """
    chosen = TrainSettings(**settings)
    selection = Selection(
        configs=configs,
        dataset=dataset,
        split=split,
        source=source,
        limit=limit,
        seed=seed,
        options=options,
    )
    # The saved model names its labels, so scoring it needs no `label_order`.
    scoring = ScoreJob(selection, None, precision, shuffle_premises, trust_remote_code)
    folder = RunFolder(Path(output).expanduser())
    training = TrainJob(
        model=model,
        settings=chosen,
        folder=folder,
        overwrite=overwrite,
        seed=seed,
        precision=scoring.precision,
        label_order=label_order,
        trust_remote_code=trust_remote_code,
    )
    data = training_data(train_on, validate_on, chosen, source=source, seed=seed, options=options)
    return scoring.run(training.run(data), folder, overwrite=overwrite, on_result=on_result)
