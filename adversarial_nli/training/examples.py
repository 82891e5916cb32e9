"""Labelled pairs, and their compact tokenised form for training."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import permutations

import numpy as np
import torch
from datasets import Dataset
from numpy.typing import NDArray

from adversarial_nli.errors import InputError
from adversarial_nli.evaluation.evidence import EVIDENCE_WORDS
from adversarial_nli.evaluation.windows import Windowing
from adversarial_nli.models.huggingface.classifier import Classifier, Encoding
from adversarial_nli.models.huggingface.predict import WINDOW
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import SET_SIZE, Label
from adversarial_nli.training.batches import Rows, paired

logger = logging.getLogger(__name__)

# Of distillation (Hinton et al. 2015). At 1, losing most of a sure answer's margin costs nothing.
TEMPERATURE = 2


@dataclass(frozen=True)
class LabelledPairs:
    """The rows of several datasets, whose label sets may differ, end to end."""

    premises: list[str]
    hypotheses: list[str]
    labels: list[Label]
    sets: list[list[int]] = field(default_factory=list)  # the rows of each contrast set

    @classmethod
    def of(cls, datasets: Sequence[Dataset]) -> "LabelledPairs":
        pairs = cls([], [], [])
        for dataset in datasets:
            columns = dataset.select_columns(["premise", "hypothesis", "label"]).to_dict()
            names = [Label(name) for name in dataset.features["label"].names]
            members = defaultdict(list)
            for row, set_id in enumerate(dataset["set_id"][:], start=len(pairs.labels)):
                if set_id:
                    members[set_id].append(row)
            pairs.sets.extend(members.values())
            pairs.premises.extend(columns["premise"])
            pairs.hypotheses.extend(columns["hypothesis"])
            pairs.labels.extend(names[label] for label in columns["label"])
        return pairs

    def fitted(self, classifier: Classifier) -> "LabelledPairs":
        """The same, with its best window of evidence for each premise that would be cut."""
        premises, windowing = list(self.premises), Windowing("evidence", EVIDENCE_WORDS)
        # No token is shorter than a byte, so most pairs need not be tokenised to tell.
        surely_fits = classifier.max_length / 2
        for row, claim in enumerate(self.hypotheses):
            while len(f"{premises[row]}{claim}".encode()) > surely_fits:
                [encoding] = classifier.encode([premises[row]], [claim])
                if not encoding.cut:
                    break
                if (window := windowing.smaller(premises[row], claim)[0]) == premises[row]:
                    break
                premises[row] = window
        return replace(self, premises=premises)

    def digest(self) -> str:
        """A hash of every text and label."""
        return stable_hash(self.premises, self.hypotheses, self.labels)


@dataclass(frozen=True)
class Answered:
    """Pairs with the probabilities that a model gave them, which training is to preserve."""

    premises: list[str]
    hypotheses: list[str]
    probabilities: NDArray[np.float32]


def right_answers(gold: Sequence[Label], head: tuple[Label, ...]) -> NDArray[np.bool_]:
    """For each row, the logits that count as right: two if a three-way head meets two-way gold."""

    def agree(one: Label, other: Label) -> bool:
        both = {one, other}
        return one == other or (Label.NOT_ENTAILMENT in both and Label.ENTAILMENT not in both)

    table = {label: [agree(label, logit) for logit in head] for label in Label}
    return np.array([table[label] for label in gold], dtype=np.bool_).reshape(-1, len(head))


def class_weights(classes: NDArray[np.bool_]) -> NDArray[np.float32]:
    """A weight for each row, inverse to its class's count and 1 on average.

    Only classes that occur share the weight, so an absent class has none.
    """
    kinds = [row.tobytes() for row in classes]
    counts = Counter(kinds)
    return np.array([len(kinds) / (len(counts) * counts[kind]) for kind in kinds], dtype=np.float32)


def _kept_sets(sets: list[list[int]], size: int, kept: Rows) -> Rows:
    """Those that have `size` rows, all of them `kept`, by their places among the kept."""
    rows = np.array([each for each in sets if len(each) == size], np.intp).reshape(-1, size)
    return np.searchsorted(kept, rows[np.isin(rows, kept).all(axis=1)])


class Examples:
    """Training rows as small integer arrays, each with its right answers, weight and lengths.

    A `distilled` row has no wrong answer, and softened probabilities as `targets`; others, zeros.
    Each of `sets` is the rows of a whole contrast set, or of the halves of two.
    """

    def __init__(
        self,
        classifier: Classifier,
        pairs: LabelledPairs,
        *,
        distilled: Answered | None = None,
        distil_weight: float = 1.0,
        balance: bool = False,
        max_sentence_tokens: int | None = None,
    ) -> None:
        self._classifier = classifier
        answers = right_answers(pairs.labels, classifier.labels)
        targets = np.zeros(answers.shape, np.float32)
        premises, hypotheses = pairs.premises, pairs.hypotheses
        if distilled:
            premises, hypotheses = premises + distilled.premises, hypotheses + distilled.hypotheses
            answers = np.vstack([answers, np.ones(distilled.probabilities.shape, np.bool_)])
            softened = distilled.probabilities ** (1 / TEMPERATURE)
            targets = np.vstack([targets, softened / softened.sum(axis=1, keepdims=True)])
        tokens, lengths, cut = [], [], 0
        for start in range(0, len(premises), WINDOW):
            window = slice(start, start + WINDOW)
            for encoding in classifier.encode(premises[window], hypotheses[window]):
                self._names = list(encoding.inputs)
                tokens.append(np.array(list(encoding.inputs.values()), dtype=np.int32))
                lengths.append(classifier.padded_lengths(encoding))
                cut += encoding.cut
        if cut:
            logger.warning(f"{cut:,} training premises were cut to fit {classifier.name}")
        kept = np.flatnonzero(np.max(lengths, axis=1) <= (max_sentence_tokens or np.inf))
        if skipped := len(tokens) - len(kept):
            reason = f"a sentence of over {max_sentence_tokens} tokens, which the recipe leaves out"
            if not len(kept):
                raise InputError(f"every training pair has {reason}")
            logger.warning(f"{skipped:,} training pairs have {reason}")
        self._tokens = [tokens[row] for row in kept]
        self.lengths = np.array(lengths)[kept]
        self.answers, self.targets = answers[kept], targets[kept]
        labelled = kept < len(pairs.labels)
        self.is_distilled = ~labelled
        self.weights = np.where(labelled, 1, distil_weight).astype(np.float32)
        if balance:
            self.weights[labelled] = class_weights(self.answers[labelled])
        whole, halves = (_kept_sets(pairs.sets, size, kept) for size in (SET_SIZE, SET_SIZE // 2))
        self.sets = np.vstack([whole, paired(halves, self.lengths)])
        self.is_supported = self.answers[:, classifier.labels.index(Label.ENTAILMENT)]
        self._opposites = {
            one: other
            for rows in (*whole.tolist(), *halves.tolist())
            for one, other in permutations(rows, 2)
            if premises[kept[one]] == premises[kept[other]]
            and self.is_supported[one] != self.is_supported[other]
        }

    def __len__(self) -> int:
        return len(self._tokens)

    def inputs(self, rows: NDArray[np.intp]) -> dict[str, torch.Tensor]:
        """The network's keyword arguments for some rows."""
        unpacked = (dict(zip(self._names, self._tokens[row].tolist(), strict=True)) for row in rows)
        return self._classifier.collate([Encoding(inputs, cut=False) for inputs in unpacked])

    def edits(self, rows: NDArray[np.intp], batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """Weights for the tokens of `inputs(rows)` that the opposite claim of a set does not have.

        A row's add up to 1, or to 0 if it is in no set. What it lacks falls on the next token.
        """
        mask = batch.get("attention_mask", torch.ones_like(batch["input_ids"]))
        edited, ids = torch.zeros(mask.shape), self._names.index("input_ids")
        for number, row in enumerate(rows.tolist()):
            if (opposite := self._opposites.get(row)) is None:
                continue
            own, other = (self._tokens[each][ids].tolist() for each in (row, opposite))
            tokens = edited[number, int(mask[number].argmax()) :][: len(own)]
            for change, start, end, *_ in SequenceMatcher(None, own, other, False).get_opcodes():
                if change != "equal":
                    tokens[start : max(end, start + 1)] = 1
        return edited / edited.sum(dim=1, keepdim=True).clamp(min=1)
