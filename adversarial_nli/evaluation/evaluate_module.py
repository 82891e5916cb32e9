"""Our metrics as a module of `evaluate`, which needs no network."""

from collections import Counter, defaultdict
from typing import Any

import evaluate
from datasets import Features, Value

from adversarial_nli.evaluation.metrics import Outcome, figures

_COLUMNS = ("references", "predictions", "contrast_references", "contrast_predictions")


class PairMetrics(evaluate.Metric):
    """Takes labels by name, and each row's group. A row with no twin has "" as its contrasts."""

    def _info(self) -> evaluate.MetricInfo:
        features = Features(dict.fromkeys((*_COLUMNS, "groups"), Value("string")))
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=features)

    def _compute(self, groups: list[str], **columns: list[str]) -> dict[str, Any]:
        members = defaultdict(list)
        for group, *labels in zip(groups, *(columns[name] for name in _COLUMNS), strict=True):
            members[group].append(Outcome(*labels))
        return vars(figures(Counter(map(tuple, members.values()))))
