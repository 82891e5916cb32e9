"""Our metrics as a module of `evaluate`, which needs no network."""

from typing import Any

import evaluate
import numpy as np
from datasets import Features, Value

from adversarial_nli.evaluation.metrics import OUTCOME, Tally, codes

_LABELS = {
    "references": "gold",
    "predictions": "said",
    "contrast_references": "twin_gold",
    "contrast_predictions": "twin_said",
}


class PairMetrics(evaluate.Metric):
    """Takes labels by name, and each row's group. A row with no twin has "" as its contrasts.

    `set_ids` and `supports`, the probabilities of entailment, add set accuracy and AUROC.
    """

    def _info(self) -> evaluate.MetricInfo:
        features = Features(dict.fromkeys((*_LABELS, "groups"), Value("string")))
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=features)

    def _compute(self, groups: list[str], **columns: list[Any]) -> dict[str, Any]:
        rows, tally = np.zeros(len(groups), OUTCOME), Tally()
        rows["group"] = list(map(hash, groups))
        for column, field in _LABELS.items():
            rows[field] = codes(label or None for label in columns[column])
        rows["set"] = [hash(name or 0) for name in columns.get("set_ids", [None])]
        rows["support"] = columns.get("supports", np.nan)
        tally.add(rows)
        return vars(tally.figures())
