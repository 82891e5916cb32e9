"""The public verbs. Each imports what it needs when it is called, since torch loads slowly."""

from __future__ import annotations

import logging
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.results import Results
from adversarial_nli.generation.options import AugmentOptions
from adversarial_nli.runtime.options import takes
from adversarial_nli.runtime.processes import on_device, on_main, processes
from adversarial_nli.training.options import TrainOptions

if TYPE_CHECKING:
    from datasets import Dataset

    from adversarial_nli.evaluation.job import ScoreJob

logger = logging.getLogger(__name__)


@takes(AugmentOptions)
def augment(options: AugmentOptions) -> Dataset:
    """The rows that the transforms make of a file, a Hub dataset or a `Dataset`.

    `transforms` holds names, or objects of your own that meet `Transform`. Each new row keeps the
    other columns of the row it was made from; with `keep_originals`, that row comes before it.
    `documents`, in place of `data`, are texts, files or folders to make contrast sets from.
    The yield, and the skips by reason, are logged.
    """
    from adversarial_nli.generation.augment import augmentation
    from adversarial_nli.userdata.values import to_dataset

    with augmentation(options) as job:
        dataset = to_dataset(job.rows(), job.features)
    logger.info("%s", job.summary())
    return dataset


@takes(ScoreOptions)
def score(options: ScoreOptions) -> Results:
    """Score a model, and return what `results.json` holds.

    `model` is a Hub id, a folder, a name at `endpoint`, a `(model, tokenizer)` pair, a pipeline, a
    `CrossEncoder`, a `Checker`, or a function `f(premises, hypotheses)` that returns for each pair
    the probability of support, a bool or a label's name.

    Each argument is the flag of `adversarial-nli run` with the same name. With neither `configs`
    nor `dataset`, all six configurations are scored. With no `output`, nothing is written.
    `options` says how to read `dataset`, and `on_result` gets each set's name and figures in turn.
    """
    with on_device(options.device):
        return _score(_score_job(options), options)


@takes(TrainOptions)
def train(options: TrainOptions) -> Results:
    """Train `model`, save it in `output`/model, and return its scores as `score` would.

    `model` is a Hub id, a folder, "da", "esim", "ftlm" or "hypothesis-only". `train_on` holds
    configuration names, files, Hub dataset ids or `Dataset`s. The other arguments are those of
    `score`, and the training flags of `adversarial-nli run`, as in `epochs=1, train_limit=2000`.
    The same call again resumes a killed run, and repeats nothing of a finished one.
    """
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
