"""Turn a starting model and training rows into a run's `model/`, unless that is already done."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from adversarial_nli.errors import InputError, UsageError
from adversarial_nli.harness.processes import on_main, processes
from adversarial_nli.harness.run_folder import RunFolder
from adversarial_nli.harness.training.accelerator import new_accelerator
from adversarial_nli.harness.training.checkpoint import Checkpoint
from adversarial_nli.harness.training.examples import Examples, LabelledPairs, right_answers
from adversarial_nli.harness.training.loop import Loop, seed_torch
from adversarial_nli.harness.training.saved import read_record, save_model
from adversarial_nli.harness.training.settings import TrainSettings, flag
from adversarial_nli.hashing import stable_hash
from adversarial_nli.jobs.data import RowSet
from adversarial_nli.jobs.train_data import TrainingData
from adversarial_nli.models.checkpoint import check_model
from adversarial_nli.models.classifier import Classifier
from adversarial_nli.models.esim import ESIM
from adversarial_nli.models.ftlm import new_ftlm
from adversarial_nli.models.hub import load_classifier
from adversarial_nli.models.ports import PORTS
from adversarial_nli.models.trainable import new_word_port, recipe_for
from adversarial_nli.schema import THREE_WAY, TWO_WAY

_FOR_WORD_PORTS = ("vectors", "hash_unknown", "hidden_size")

logger = logging.getLogger(__name__)


@dataclass(kw_only=True)
class TrainJob:
    """Checks all that it can when it is made, before any data is built or weights are read."""

    model: str | Path
    settings: TrainSettings
    folder: RunFolder
    overwrite: bool
    seed: int
    precision: str
    label_order: Sequence[str] | None
    trust_remote_code: bool

    def __post_init__(self) -> None:
        self._port = PORTS.get(self.model) if isinstance(self.model, str) else None
        self.target = self.folder.path / "model"
        self._vectors = Path(self.settings.vectors).expanduser() if self.settings.vectors else None
        given = [flag(n) for n in _FOR_WORD_PORTS if getattr(self.settings, n) is not None]
        if given and not (self._port and self._port.words):
            raise UsageError(f"{given[0]} is for da, esim and hypothesis-only, not {self.model}")
        if self._vectors and not self._vectors.is_file():
            raise InputError(f"--vectors {self._vectors}: there is no such file")
        if not self._port:
            check_model(self.model, trust_remote_code=self.trust_remote_code)
        elif self.label_order:
            raise UsageError(f"--label-order is for a trained head, and {self.model} has none yet")
        if self.target.is_symlink() or self.target.is_file():
            raise UsageError(f"{self.target} is in the way: move it, or choose another --output")
        self._accelerator = new_accelerator(self.folder.path, self.settings.log_with)

    def run(self, data: TrainingData) -> None:
        """Leave the trained model in `target`. Every process must call this."""
        settings, accelerator = self.settings, self._accelerator
        pairs = LabelledPairs.of([rows.dataset for rows in data.train])
        validation = LabelledPairs.of([rows.dataset for rows in data.validation])
        classifier = self._start(data, pairs)
        recipe = settings.apply_to(recipe_for(classifier))
        balance = _chosen(settings.class_weights, recipe.balance_fever and data.has_fever)
        choices = {
            "base_revision": classifier.revision,
            "labels": classifier.labels,
            "hidden_size": getattr(classifier.network.config, "hidden_size", None),
            "class_weights": balance,
            "recipe": asdict(recipe),
            "seed": self.seed,
            "precision": self.precision,
        }
        fingerprint = stable_hash(choices, pairs.digest(), validation.digest())
        checkpoint = Checkpoint(self.folder.path, fingerprint, minutes=settings.checkpoint_minutes)
        if on_main(lambda: self._is_done(fingerprint)):
            _say(f"{self.target} is already trained")
        else:
            _say(f"training on {_listed(data.train)}; validating on {_listed(data.validation)}")
            accelerator.init_trackers("adversarial-nli", config=_scalars(choices | asdict(recipe)))
            progress = Loop(
                accelerator=accelerator,
                classifier=classifier,
                recipe=recipe,
                examples=Examples(
                    classifier,
                    pairs,
                    balance=balance,
                    max_sentence_tokens=recipe.max_sentence_tokens,
                ),
                validation=validation,
                checkpoint=checkpoint,
                seed=self.seed,
                precision=self.precision,
                micro_batch_size=settings.micro_batch_size,
            ).run()
            for tracker in accelerator.trackers:  # `end_training` would also part the processes
                tracker.finish()
            record = {
                "fingerprint": fingerprint,
                "base_model": classifier.name,
                "source": data.source,
                "train_on": _described(data.train),
                "validate_on": _described(data.validation),
                "vectors": self._vectors and self._vectors.name,
                **choices,
                "processes": accelerator.num_processes,
                **progress.summary(),
                "warnings": classifier.warnings,
            }
            on_main(lambda: save_model(classifier, record, self.target))
        on_main(checkpoint.remove)

    def _start(self, data: TrainingData, pairs: LabelledPairs) -> Classifier:
        """A new head is two-way only if all the training data is."""
        two_way = all(len(rows.dataset.features["label"].names) == 2 for rows in data.train)
        labels = TWO_WAY if two_way else THREE_WAY
        seed_torch(self.seed, "start")
        if not self._port:
            return load_classifier(
                self.model,
                label_order=self.label_order,
                trust_remote_code=self.trust_remote_code,
                new_head=labels,
            )
        if not self._port.words:
            return new_ftlm(labels)
        on_fever = self._port.recipe.balance_fever and data.has_fever
        port = new_word_port(
            str(self.model),
            labels,
            [*pairs.premises, *pairs.hypotheses],
            vectors=self._vectors,
            hash_unknown=_chosen(self.settings.hash_unknown, on_fever),
            hidden_size=self.settings.hidden_size,
        )
        if isinstance(port.network, ESIM):
            answers = right_answers(pairs.labels, labels)
            port.network.rule_out([not column.any() for column in answers.T])
        return port

    def _is_done(self, fingerprint: str) -> bool:
        if not self.target.exists():
            return False
        if read_record(self.target).get("fingerprint") == fingerprint:
            return True
        if not self.overwrite:
            raise self.folder.taken("a model from other settings or data")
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


def _say(message: str) -> None:
    if processes().is_main_process:
        logger.info(message)
