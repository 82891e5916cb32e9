"""Turn a starting model and training rows into a run's `model/`, unless that is already done."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.selection import RowSet
from adversarial_nli.language.overlap import Passages
from adversarial_nli.models.huggingface.checkpoint import locate_checkpoint, revision_of
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.models.huggingface.saved import (
    damaged_file,
    read_record,
    save_model,
)
from adversarial_nli.models.ports.port import Start
from adversarial_nli.models.ports.table import PORTS, adopt_recipe
from adversarial_nli.runtime.files import expanded
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.options import flag
from adversarial_nli.runtime.processes import on_main, processes
from adversarial_nli.schema import THREE_WAY, TWO_WAY
from adversarial_nli.training.accelerator import new_accelerator
from adversarial_nli.training.checkpoint import Checkpoint
from adversarial_nli.training.data import TrainingData
from adversarial_nli.training.examples import Answered, Examples, LabelledPairs, right_answers
from adversarial_nli.training.loop import Loop, seed_torch
from adversarial_nli.training.options import TrainOptions

logger = logging.getLogger(__name__)


class TrainJob:
    """Checks all that it can when it is made, before any data is built or weights are read."""

    def __init__(self, options: TrainOptions, precision: str) -> None:
        self.options, self.precision, self.seed = options, precision, options.seed
        self.model = expanded(options.model)
        self.folder = RunFolder(Path(options.output).expanduser())
        self.target = self.folder.path / "model"
        self._port = PORTS.get(self.model) if isinstance(self.model, str) else None
        self._quick = options.recipe == "quick"
        # What the quick recipe changes in a new network. A saved one keeps its own settings.
        self._config = dict(self._port.quick.config) if self._port and self._quick else {}
        if options.hidden_size:
            self._config.pop("hidden_size", None)
        self._vectors = Path(options.vectors).expanduser() if options.vectors else None
        for name in sorted({name for port in PORTS.values() for name in port.settings}):
            takers = [each for each, port in PORTS.items() if name in port.settings]
            if getattr(options, name) is not None and self.model not in takers:
                raise UsageError(f"{flag(name)} is for {', '.join(takers)}, not {self.model}")
        if self._vectors and not self._vectors.is_file():
            raise InputError(f"--vectors {self._vectors}: there is no such file")
        self._passages = Passages()
        if not self._port:
            base = locate_checkpoint(
                self.model, options.revision, trust_remote_code=options.trust_remote_code
            )
            self._passages = base.passages() or self._passages
        elif options.revision:
            raise UsageError(f"--revision is for a Hub model, not {self.model}")
        elif options.label_order:
            raise UsageError(f"--label-order is for a trained head, and {self.model} has none yet")
        elif options.distil_on is not None:
            raise UsageError(f"--distil-on keeps a model's answers, and {self.model} has none yet")
        elif options.blend:
            raise UsageError(f"--blend keeps a model's weights, and {self.model} has none yet")
        if self.target.is_symlink() or self.target.is_file():
            raise UsageError(f"{self.target} is in the way: move it, or choose another --output")
        if not options.overwrite and (damaged := damaged_file(self.target)):
            raise InputError(
                f"{damaged} is damaged: restore it, or pass --overwrite to train again"
            )
        self._accelerator = new_accelerator(self.folder.path, self.options.log_with)

    def saved_revision(self) -> str | None:
        """That of the model which an earlier run left in `target`."""
        return revision_of(self.target) if (self.target / "config.json").is_file() else None

    def run(self, data: TrainingData) -> None:
        """Leave the trained model in `target`. Every process must call this."""
        settings, accelerator = self.options, self._accelerator
        pairs = LabelledPairs.of([rows.dataset for rows in data.train])
        validation = LabelledPairs.of([rows.dataset for rows in data.validation])
        kept = LabelledPairs.of([rows.dataset for rows in data.distil])
        classifier = self._start(data, pairs)
        if settings.long_premise != "cut":
            pairs, validation, kept = (p.fitted(classifier) for p in (pairs, validation, kept))
        recipe = settings.apply_to(adopt_recipe(classifier, quick=self._quick))
        balance = _chosen(settings.class_weights, recipe.balance_fever and data.has_fever)
        choices = {
            "base_revision": classifier.revision,
            "labels": classifier.labels,
            "hidden_size": getattr(classifier.network.config, "hidden_size", None),
            "class_weights": balance,
            "recipe": asdict(recipe),
            "seed": self.seed,
            "precision": self.precision,
            "network": self._config,
            "blend": settings.blend or 0.0,
        }
        fingerprint = stable_hash(choices, pairs.digest(), validation.digest(), kept.digest())
        checkpoint = Checkpoint(self.folder.path, fingerprint, minutes=settings.checkpoint_minutes)
        if on_main(lambda: self._is_done(fingerprint)):
            _log(f"{self.target} is already trained")
        else:
            _log(f"training on {_listed(data.train)}; validating on {_listed(data.validation)}")
            if kept.labels:
                _log(f"keeping the model's own answers on {_listed(data.distil)}")
            accelerator.init_trackers("adversarial-nli", config=_scalars(choices | asdict(recipe)))
            trained = [each for each in classifier.network.parameters() if each.requires_grad]
            start = [each.detach().to("cpu", copy=True) for each in trained if settings.blend]
            progress = Loop(
                accelerator=accelerator,
                classifier=classifier,
                recipe=recipe,
                examples=Examples(
                    classifier,
                    pairs,
                    distilled=self._answered(classifier, kept) if kept.labels else None,
                    distil_weight=recipe.distil_weight,
                    balance=balance,
                    max_sentence_tokens=recipe.max_sentence_tokens,
                ),
                validation=validation,
                checkpoint=checkpoint,
                seed=self.seed,
                precision=self.precision,
                micro_batch_size=settings.micro_batch_size,
            ).run()
            for weights, first in zip(trained, start, strict=False):
                weights.data.lerp_(first.to(weights.device), settings.blend)
            for tracker in accelerator.trackers:  # `end_training` would also part the processes
                tracker.finish()
            record = {
                "fingerprint": fingerprint,
                "base_model": classifier.name,
                "source": data.source,
                "train_on": _described(data.train),
                "validate_on": _described(data.validation),
                "distil_on": _described(data.distil),
                "vectors": self._vectors and self._vectors.name,
                "recipe_name": settings.recipe,
                **choices,
                "processes": accelerator.num_processes,
                **progress.summary(),
                "warnings": classifier.warnings,
            }
            on_main(lambda: self._save(classifier, record, data))
        on_main(checkpoint.remove)

    def _save(self, classifier: Classifier, record: dict[str, Any], data: TrainingData) -> None:
        """Configurations have test splits of their own, so their passages go unrecorded."""
        for rows in data.train + data.distil:
            if rows.file:
                self._passages.update([*rows.dataset["premise"], *rows.passages])
        save_model(classifier, record, self.target, self._passages)

    def _start(self, data: TrainingData, pairs: LabelledPairs) -> Classifier:
        """A new head is two-way only if all the training data is."""
        two_way = all(len(rows.dataset.features["label"].names) == 2 for rows in data.train)
        labels = TWO_WAY if two_way else THREE_WAY
        seed_torch(self.seed, "start")
        if not self._port:
            return load_classifier(
                self.model,
                revision=self.options.revision,
                label_order=self.options.label_order,
                trust_remote_code=self.options.trust_remote_code,
                # A new head has nothing to keep.
                new_head=None if data.distil or self.options.blend else labels,
            )
        on_fever = self._port.recipe.balance_fever and data.has_fever
        start = Start(
            labels=labels,
            texts=[*pairs.premises, *pairs.hypotheses],
            absent=[not column.any() for column in right_answers(pairs.labels, labels).T],
            vectors=self._vectors,
            hash_unknown=_chosen(self.options.hash_unknown, on_fever),
            hidden_size=self.options.hidden_size,
            config=self._config,
        )
        return self._port.new(start)

    def _answered(self, classifier: Classifier, pairs: LabelledPairs) -> Answered:
        """Asked before a checkpoint is restored, so a resumed run has the same teacher."""
        texts = pairs.premises, pairs.hypotheses
        said = predict(classifier, *texts, precision=self.precision, description="answers to keep")
        return Answered(*texts, said.probabilities)

    def _is_done(self, fingerprint: str) -> bool:
        if not self.target.exists() or (self.options.overwrite and damaged_file(self.target)):
            return False
        if read_record(self.target).get("fingerprint") == fingerprint:
            return True
        if not self.options.overwrite:
            raise self.folder.taken("a model from other settings, data or another release")
        return False


def _chosen(given: bool | None, default: bool) -> bool:
    return default if given is None else given


def _described(sets: list[RowSet]) -> list[dict[str, Any]]:
    return [{"name": rows.name, "file": rows.file, "rows": len(rows.dataset)} for rows in sets]


def _listed(sets: list[RowSet]) -> str:
    return ", ".join(f"{rows.name} ({len(rows.dataset):,} rows)" for rows in sets) or "nothing"


def _scalars(values: dict[str, Any]) -> dict[str, Any]:
    """What every tracker can log as a hyperparameter."""
    return {name: value for name, value in values.items() if isinstance(value, str | int | float)}


def _log(message: str) -> None:
    if processes().is_main_process:
        logger.info(message)
