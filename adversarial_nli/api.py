"""The public verbs. Each imports what it needs when it is called, since torch loads slowly."""

from __future__ import annotations

import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.options import JudgeOptions, ScoreOptions
from adversarial_nli.evaluation.results import Results
from adversarial_nli.generation.options import AugmentOptions
from adversarial_nli.runtime.options import takes
from adversarial_nli.runtime.processes import on_device, on_main, processes
from adversarial_nli.training.options import TrainOptions

if TYPE_CHECKING:
    from datasets import Dataset

    from adversarial_nli.evaluation.checking import AnswerChecker
    from adversarial_nli.evaluation.job import ScoreJob

logger = logging.getLogger(__name__)


@takes(AugmentOptions)
def augment(options: AugmentOptions) -> Dataset:
    """Make new rows from labelled pairs, or contrast sets from documents.

    Any other flag of `adversarial-nli augment` that shapes the rows is a keyword too. Each
    transform's yield and commonest skips are logged.

    Args:
        data: Labelled pairs: a file, a Hub id, a `Dataset`, a DataFrame or a list of dicts.
        documents: In place of `data`: texts, files or folders.
        transforms: What to make. Each is a name, "FILE.py:NAME", a `Transform` or a `Kind`.
        limit: Stop at this many rows, from random passages of `documents`.
        keep_originals: Put each row of `data` before those that were made from it.
        options: A `ReadOptions`, for columns or labels that do not have the usual names.

    Returns:
        A `Dataset`. Each new row keeps the other columns of the row that it was made from.

    Example:
        >>> rows = augment("claims.csv", transforms=["passive", "passive_rev"])
        >>> sets = augment(documents=["Altera Foods bought Norvik in 2011."])
    """
    from adversarial_nli.generation.augment import augmentation
    from adversarial_nli.userdata.values import to_dataset

    with augmentation(options) as job:
        dataset = to_dataset(job.rows(), job.features)
    logger.info("%s", job.summary())
    return dataset


@takes(ScoreOptions)
def score(options: ScoreOptions) -> Results:
    """Score a model on configurations, on your own pairs, or on sets made from your documents.

    The other keywords are the scoring flags of `adversarial-nli run`, with underscores.

    Args:
        model: A Hub id, a folder, a name at `endpoint`, a `(model, tokenizer)` pair, a pipeline, a
            `CrossEncoder`, a `Checker`, or a function `f(premises, hypotheses)` that returns for
            each pair the probability of support, a bool or a label's name.
        configs: Names of configurations. The default ones are scored only if neither `dataset`
            nor `documents` is given.
        dataset: Labelled pairs: files, Hub ids, `Dataset`s, DataFrames or a list of dicts.
        documents: Texts, files or folders to make contrast sets from.
        transforms: What to make of them: names, "FILE.py:NAME", `Transform`s or `Kind`s.
        limit: Score a seeded sample of this many rows of each set, or "all". The default is 400
            rows of `documents`, and all of any other set.
        threshold: Accept a pair if entailment has at least this probability.
        output: The run's folder. Without one, no run is saved.
        options: A `ReadOptions`, for columns or labels that do not have the usual names.
        on_result: Called with each set's name and figures, as it finishes.

    Returns:
        `Results`, which has what `results.json` holds as attributes.

    Example:
        >>> results = score("cross-encoder/nli-MiniLM2-L6-H768", configs="role_swap", limit=200)
        >>> accuracy = results.configs["role_swap"].set_accuracy
    """
    with on_device(options.device):
        return _score(_score_job(options), options)


@takes(TrainOptions)
def train(options: TrainOptions) -> Results:
    """Train a model, save it, and score it.

    The other keywords are those of `score`, and the training flags of `adversarial-nli run`. The
    same call again resumes a killed run, and repeats nothing of a finished one.

    Args:
        model: A Hub id, a folder, "da", "esim", "ftlm" or "hypothesis-only".
        train_on: Names of configurations, files, Hub ids or `Dataset`s.
        output: The run's folder. The model is saved in its `model/`.
        epochs: At most this many passes over the data. The default is the model's recipe's.
        train_limit: Train on a seeded sample of this many rows of each set.
        distil_on: Pairs on which the model is to keep its present answers.
        transforms: What to make of `documents`: names, "FILE.py:NAME", `Transform`s or `Kind`s.

    Returns:
        The trained model's `Results`, with how it was trained under `training`.

    Example:
        >>> results = train("roberta-base", "snli", output="runs/snli", epochs=1, train_limit=2000)
    """
    return train_and_score(options)


@takes(JudgeOptions)
def load_checker(options: JudgeOptions) -> AnswerChecker:
    """Load a model to check answers against their contexts, as `run` would judge them.

    The other keywords are the flags of `adversarial-nli run` that describe a model.

    Args:
        model: Anything that `score` takes, or a folder that `export_onnx` wrote.
        threshold: The support that a claim needs. The default is the one saved with the model.
        long_premise: "evidence", "sentences", "chunks" or "cut". The default is the model's own.

    Returns:
        An `AnswerChecker`, whose `check(contexts, answer)` gives a `Verdict`.

    Example:
        >>> checker = load_checker("cross-encoder/nli-MiniLM2-L6-H768")
        >>> verdict = checker.check(["Staff get 24 days of leave."], "Staff get 30 days of leave.")
        >>> print(verdict.supported, verdict.reason)
    """
    from adversarial_nli.evaluation.checking import AnswerChecker
    from adversarial_nli.models.find import find_model

    options.check_reading()
    with on_device(options.device):
        return AnswerChecker(find_model(options), options)


def train_and_score(options: TrainOptions, finish: Callable[[Path], None] | None = None) -> Results:
    """`train`. `finish` gets the saved model's folder before it is scored."""
    from adversarial_nli.models.find import names_checkpoint
    from adversarial_nli.training.data import training_data
    from adversarial_nli.training.job import TrainJob

    options.refuse("training", "endpoint", "api_key_env", "concurrency", "prompt")
    if not names_checkpoint(options):
        raise UsageError("only a Hub id, a folder or a port can be trained: save the model first")
    trained = replace(options, label_order=None, revision=None)  # the saved model needs neither
    with on_device(options.device):
        scoring = _score_job(trained)
        training = TrainJob(options, scoring.precision)
        scoring.claim(training.saved_revision())
        data = training_data(options)
        with ExitStack() as stack:
            # Else a second run would find the folder free now, and replace this one's model later.
            on_main(lambda: stack.enter_context(training.folder.locked()))
            training.run(data)
            if finish:
                finish(training.target)
        return _score(scoring, replace(trained, model=training.target))


def _score_job(options: ScoreOptions) -> ScoreJob:
    from adversarial_nli.evaluation.job import ScoreJob
    from adversarial_nli.models.find import names_checkpoint

    if not names_checkpoint(options):
        return ScoreJob(options, options.precision)
    from adversarial_nli.models.huggingface.precision import resolve_precision

    return ScoreJob(options, resolve_precision(options.precision, processes().device))


def _score(job: ScoreJob, options: ScoreOptions) -> Results:
    from adversarial_nli.models.find import find_model
    from adversarial_nli.report.page import write_page

    return job.run(find_model(options), write_page)
