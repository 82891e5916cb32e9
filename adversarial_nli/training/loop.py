"""Run the epochs: update, validate, keep the best weights, and checkpoint."""

import logging
import math
import sys
from collections import deque
from dataclasses import asdict, dataclass, field
from typing import Any

import torch
from accelerate import Accelerator
from tqdm.auto import tqdm

from adversarial_nli.errors import ModelError
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.models.recipe import Recipe
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.processes import on_main
from adversarial_nli.training.batches import whole_set_batches
from adversarial_nli.training.checkpoint import Checkpoint
from adversarial_nli.training.damping import dampers
from adversarial_nli.training.device import Reading
from adversarial_nli.training.examples import Examples, LabelledPairs, right_answers
from adversarial_nli.training.learner import Learner, Weights
from adversarial_nli.training.original import Original
from adversarial_nli.training.probe import Probe
from adversarial_nli.training.schedule import Progress

REPORT_EVERY = 10  # updates

logger = logging.getLogger(__name__)


def seed_torch(*parts: object) -> None:
    """Make torch's next draws, on every device, depend on `parts` alone."""
    torch.manual_seed(int(stable_hash(*parts), 16))


@dataclass(kw_only=True)
class Loop:
    """Batches and dropout follow from the seed and the update's number, so a resume is exact."""

    accelerator: Accelerator
    classifier: Classifier
    recipe: Recipe
    examples: Examples
    validation: LabelledPairs
    checkpoint: Checkpoint
    seed: int
    precision: str
    micro_batch_size: int | None = None
    _progress: Progress = field(default_factory=Progress, init=False)
    _best: Weights | None = field(default=None, init=False)
    _reports: deque[tuple[int, float, Reading]] = field(default_factory=deque, init=False)

    def __post_init__(self) -> None:
        self._per_epoch = math.ceil(len(self.examples) / self.recipe.batch_size)
        self._total = self._per_epoch * self.recipe.epochs
        network = self.classifier.network.to(self.accelerator.device)
        on_bf16_cpu = self.precision == "bf16" and network.device.type == "cpu"
        if on_bf16_cpu and network.config._attn_implementation == "sdpa":
            network.set_attn_implementation("eager")  # there, the fused kernel's backward is slow
        keeps_states = self.recipe.state_weight and self.examples.is_distilled.any()
        width = getattr(network.config.get_text_config(), "hidden_size", 0)
        has_edits = self.recipe.edit_weight and len(self.examples.sets)
        seed_torch(self.seed, "dampers")
        self._learner = Learner(
            self.accelerator,
            network,
            self.recipe,
            precision=self.precision,
            micro_batch_size=self.micro_batch_size,
            # Both are taken before a checkpoint is restored, so a resumed run has the same ones.
            dampers=dampers(
                network,
                self.examples,
                self.recipe.damped_share,
                seed=self.seed,
                precision=self.precision,
            ),
            original=Original(network) if keeps_states else None,
            probe=Probe(width).to(network.device) if has_edits else None,
        )

    def run(self) -> Progress:
        """Train to the end, leaving the network with its best weights. Every process calls this."""
        self._resume()
        while not self._finished():
            self._epoch()
        if self._best is not None:
            self._learner.set_weights(self._best)
        return self._progress

    def _finished(self) -> bool:
        return self._progress.updates == self._total or self._progress.stops_early(self.recipe)

    def _epoch(self) -> None:
        progress, recipe = self._progress, self.recipe
        epoch, done = divmod(progress.updates, self._per_epoch)
        batches = whole_set_batches(
            self.examples.lengths,
            self.examples.sets,
            recipe.batch_size,
            seed=self.seed,
            epoch=epoch,
        )
        losses = []
        with tqdm(
            desc=f"epoch {epoch + 1}/{recipe.epochs}",
            total=len(self.examples),
            initial=sum(map(len, batches[:done])),
            unit="pair",
            smoothing=0.05,
            mininterval=0.5 if sys.stderr.isatty() else 60,
            maxinterval=60,
            disable=not self.accelerator.is_main_process,
        ) as bar:
            for batch in batches[done:]:
                seed_torch(self.seed, progress.updates, self.accelerator.process_index)
                rate = progress.learning_rate(recipe, self._total)
                losses.append(self._learner.update(self.examples, batch, rate))
                progress.updates += 1
                bar.update(len(batch))
                last = batch is batches[-1]
                if last or progress.updates % REPORT_EVERY == 0:
                    self._send_report(losses, rate)
                    losses.clear()
                # The newest report is read at the next, when the device has long finished it.
                due = self._read_reports(bar, leave=0 if last else 1)
                if last:
                    break  # so that no checkpoint falls between an epoch and its validation
                if epoch == 0 and progress.updates in recipe.early_validations:
                    self._read_reports(bar)
                    self._validate()
                if due:
                    self._read_reports(bar)  # so that weights which have diverged are never saved
                    on_main(self._save_if_due)
        nothing_to_choose = self._finished() and not progress.validations
        setback = not (nothing_to_choose or self._validate())
        progress.end_epoch(recipe, setback=setback)
        if setback and recipe.setback_restores and self._best is not None:
            self._learner.set_weights(self._best)
        on_main(self._save_if_due)

    def _send_report(self, losses: list[torch.Tensor], rate: float) -> None:
        """The mean loss, and whether a checkpoint is due, on which all processes must agree."""
        is_due = self.accelerator.is_main_process and self.checkpoint.is_due()
        due = torch.full((), float(is_due), device=self.accelerator.device)
        report = self.accelerator.reduce(torch.stack([torch.stack(losses).mean(), due]), "mean")
        self._reports.append((self._progress.updates, rate, Reading(report)))

    def _read_reports(self, bar: Any, leave: int = 0) -> bool:
        """Log all but the last `leave` reports, and say whether one asks for a checkpoint."""
        due = 0.0
        while len(self._reports) > leave:
            updates, rate, reading = self._reports.popleft()
            loss, due = reading.values()
            if not math.isfinite(loss):
                advice = "" if self.precision == "fp32" else " or --precision fp32"
                raise ModelError(
                    f"the loss became {loss} by update {updates}: "
                    f"try a lower --learning-rate{advice}"
                )
            self.accelerator.log({"train/loss": loss, "train/learning_rate": rate}, step=updates)
            bar.set_postfix(loss=loss, refresh=False)
        return due > 0

    def _validate(self) -> bool:
        """Whether the weights are the best so far. With no validation rows, the latest are."""
        pairs, labels = self.validation, self.classifier.labels
        if not pairs.labels:
            return True
        probabilities = predict(
            self.classifier,
            pairs.premises,
            pairs.hypotheses,
            precision=self.precision,
            description="validation",
        ).probabilities
        # As in scoring, the largest logit is the answer, and only then are three labels made two.
        right = right_answers(pairs.labels, labels)[
            range(len(probabilities)), probabilities.argmax(axis=1)
        ]
        accuracy, updates = float(right.mean()), self._progress.updates
        if is_best := self._progress.validated(accuracy):
            self._best = self._learner.weights()
        self.accelerator.log({"validation/accuracy": accuracy}, step=updates)
        if self.accelerator.is_main_process:
            note = ", the best so far" if is_best else ""
            logger.info(f"validation accuracy {accuracy:.4f} after {updates:,} updates{note}")
        return is_best

    def _save_if_due(self) -> None:
        if self.checkpoint.is_due() and not self._finished():
            tensors, scaler = self._learner.state()
            values = {"progress": asdict(self._progress), "scaler": scaler}
            self.checkpoint.save(tensors | {"best": self._best or {}}, values)

    def _resume(self) -> None:
        if state := self.checkpoint.load():
            tensors, values = state
            self._learner.restore(tensors, values["scaler"])
            self._progress, self._best = Progress(**values["progress"]), tensors.get("best")
            if self.accelerator.is_main_process:
                logger.info(f"resuming after update {self._progress.updates:,}")
