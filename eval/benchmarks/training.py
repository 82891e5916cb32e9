"""Fine-tune for one epoch against `transformers.Trainer`, on the same rows with the same recipe.

python -m eval.benchmarks.training SOURCE

It uses one GPU if there is one.
"""

import argparse
import os
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, Trainer, TrainingArguments

from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.selection import config_rows
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.precision import resolve_precision
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.models.recipe import FINE_TUNING
from adversarial_nli.runtime.processes import processes
from adversarial_nli.training.accelerator import new_accelerator
from adversarial_nli.training.checkpoint import Checkpoint
from adversarial_nli.training.examples import Examples, LabelledPairs
from adversarial_nli.training.loop import Loop
from eval.benchmarks.measure import Work, in_turns, machine

CONFIGS = ("snli", "passive", "passive_rev")
RECIPE = replace(FINE_TUNING, epochs=1)
CPU_ROWS, GPU_ROWS = 600, 8000  # of each set: a GPU needs more for a run long enough to time
WARM_UP_ROWS = 64


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="as for `adversarial-nli run`")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--rows", type=int, help="of each set, to train and to test")
    parser.add_argument("--precision", default="auto")
    args = parser.parse_args()
    # Shown several GPUs, `Trainer` would use them all, and multiply its batch.
    os.environ["CUDA_VISIBLE_DEVICES"] = os.environ.get("CUDA_VISIBLE_DEVICES", "0").split(",")[0]
    device = processes().device
    rows = args.rows or (CPU_ROWS if device.type == "cpu" else GPU_ROWS)
    sample = partial(config_rows, options=ScoreOptions("", source=args.source, seed=0), limit=rows)
    train, test = (
        LabelledPairs.of([sample(name, split=split).dataset for name in CONFIGS])
        for split in ("train", "validation")
    )
    precision = resolve_precision(args.precision, device)
    with tempfile.TemporaryDirectory() as folder:
        job = (args.model, train, test, precision, Path(folder))
        timed = in_turns(
            1,
            Trainer=partial(_peer, *job, "random"),
            ours=partial(_ours, *job),
            Trainer_grouping_by_length=partial(_peer, *job, "group_by_length"),
        )
    gpu = f", {torch.cuda.get_device_name(device)}" if device.type == "cuda" else ""
    print(f"{machine()}{gpu}; {args.model}, {len(train.labels):,} rows, {precision}")
    base, gold = timed["Trainer"], np.array(test.labels)
    for name, run in timed.items():
        scores = f"accuracy {np.mean(run.result == gold):.3f} on {len(gold):,} rows"
        equal = f"{np.mean(run.result == base.result):.1%} equal"
        print(f"{name}: {base.seconds / run.seconds:.2f}x, {scores}, {equal}, {run}")


def _ours(
    model: str, train: LabelledPairs, test: LabelledPairs, precision: str, folder: Path
) -> Work:
    classifier, accelerator = load_classifier(model), new_accelerator(folder, ())
    _warm_up(classifier, train, precision)

    def work() -> Work:
        Loop(
            accelerator=accelerator,
            classifier=classifier,
            recipe=RECIPE,
            examples=Examples(classifier, train),
            validation=LabelledPairs.of([]),
            checkpoint=Checkpoint(folder, "benchmark", minutes=np.inf),
            seed=0,
            precision=precision,
        ).run()
        return _finished(classifier, test, precision)

    return work


def _peer(
    model: str, train: LabelledPairs, test: LabelledPairs, precision: str, folder: Path, order: str
) -> Work:
    network = AutoModelForSequenceClassification.from_pretrained(model)
    classifier = replace(load_classifier(model), network=network)
    arguments = TrainingArguments(
        str(folder),
        use_cpu=processes().device.type == "cpu",
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        per_device_train_batch_size=RECIPE.batch_size,
        num_train_epochs=RECIPE.epochs,
        learning_rate=RECIPE.learning_rate,
        weight_decay=RECIPE.weight_decay,
        warmup_steps=RECIPE.warmup,
        max_grad_norm=RECIPE.clip_norm,
        train_sampling_strategy=order,
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
    )
    _warm_up(classifier, train, precision)

    def work() -> Work:
        encodings = classifier.encode(train.premises, train.hypotheses)
        rows = [
            {**encoding.inputs, "label": classifier.labels.index(label)}
            for encoding, label in zip(encodings, train.labels, strict=True)
        ]
        Trainer(
            network, arguments, train_dataset=rows, processing_class=classifier.tokenizer
        ).train()
        return _finished(classifier, test, precision)

    return work


def _warm_up(classifier: Classifier, pairs: LabelledPairs, precision: str) -> None:
    """Move the weights to the device and load its kernels, before the clock starts."""
    premises, hypotheses = pairs.premises[:WARM_UP_ROWS], pairs.hypotheses[:WARM_UP_ROWS]
    predict(classifier, premises, hypotheses, precision=precision)


def _finished(classifier: Classifier, test: LabelledPairs, precision: str) -> Work:
    """Let the device end its work while the clock runs. The scoring is for after it stops."""
    if processes().device.type != "cpu":
        torch.accelerator.synchronize()
    return partial(_said, classifier, test, precision)


def _said(classifier: Classifier, test: LabelledPairs, precision: str) -> Any:
    found = predict(classifier, test.premises, test.hypotheses, precision=precision)
    return np.array(classifier.labels)[found.probabilities.argmax(axis=1)]


if __name__ == "__main__":
    main()
