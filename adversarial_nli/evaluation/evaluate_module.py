"""Our metrics as a module of `evaluate`, which needs no network. An export holds a copy."""

from collections.abc import Sequence
from typing import Any

import evaluate
import numpy as np
from datasets import Features, Value

from adversarial_nli.evaluation.metrics import OUTCOME, Tally, codes
from adversarial_nli.schema import Label, two_way
from adversarial_nli.sources.label_names import label_named

METRIC_PATH = __file__

_LABELS = {
    "references": "gold",
    "predictions": "said",
    "contrast_references": "twin_gold",
    "contrast_predictions": "twin_said",
}
_TEXTS = (*_LABELS, "groups", "set_ids")
_NEED_THE_TEXTS = ("shortcuts", "lead_ci95")


class PairMetrics(evaluate.Metric):
    """Accuracy, pair accuracy, set accuracy and the other figures of a run, with 95% intervals.

    `predictions` and `references` are labels' names. If either holds "not_entailment", all are read
    two-way. The other inputs are optional, and may hold None: `set_ids`, `groups`, `supports` (the
    probabilities of entailment), `contrast_predictions` and `contrast_references`.
    """

    def _info(self) -> evaluate.MetricInfo:
        features = Features(dict.fromkeys(_TEXTS, Value("string")), supports=Value("float32"))
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=features)

    def add_batch(self, *, predictions: Any, references: Any, **others: Any) -> None:
        """Add some rows, with a list for each input."""
        given = {"predictions": predictions, "references": references, **others}
        batch: dict[str, Any] = dict.fromkeys(self.features, [None] * len(references))
        batch |= {name: column for name, column in given.items() if column is not None}
        for name in _TEXTS:
            text = _label_name if name in _LABELS else str
            batch[name] = ["" if _is_missing(value) else text(value) for value in batch[name]]
        if "" in batch["references"]:
            raise ValueError("every row needs a label in `references`")
        if ("contrast_references" in given) != ("contrast_predictions" in given):
            raise ValueError(
                "give both `contrast_references` and `contrast_predictions`, or neither"
            )
        super().add_batch(**batch)

    def add(self, *, prediction: Any, reference: Any, **others: Any) -> None:
        """Add one row."""
        columns = {name: [value] for name, value in others.items()}
        self.add_batch(predictions=[prediction], references=[reference], **columns)

    def compute(self, **inputs: Any) -> dict[str, Any] | None:
        """The figures of these rows and of those added before, by their keys in `results.json`."""
        if inputs:
            self.add_batch(**inputs)
        return super().compute()

    def _compute(self, **columns: Sequence[Any]) -> dict[str, Any]:
        rows, tally = np.zeros(len(columns["references"]), OUTCOME), Tally()
        is_two_way = any(Label.NOT_ENTAILMENT in columns[name] for name in _LABELS)
        read = two_way if is_two_way else Label
        for column, field in _LABELS.items():
            rows[field] = codes(read(Label(name)) if name else None for name in columns[column])
        # A set is resampled whole, in the group of its first row. A row with no group is its own.
        groups = [group or number for number, group in enumerate(columns["groups"])]
        sets, first = columns["set_ids"], dict[str, object]()
        rows["group"] = [
            hash(first.setdefault(name, group) if name else group)
            for name, group in zip(sets, groups, strict=True)
        ]
        rows["set"] = [hash(name or 0) for name in sets]
        rows["support"] = np.array(columns["supports"], np.float32)
        tally.add(rows)
        return {k: value for k, value in vars(tally.figures()).items() if k not in _NEED_THE_TEXTS}


def _is_missing(value: Any) -> bool:
    return value is None or value != value or (isinstance(value, str) and not value)


def _label_name(value: Any) -> str:
    if isinstance(value, str) and (label := label_named(value)):
        return label.value
    raise ValueError(
        f"{value!r} is not a label's name, such as {', '.join(Label)}. Name a dataset's labels "
        "with features['label'].int2str, and a model's with config.id2label"
    )
