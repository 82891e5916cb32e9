"""Our metrics for the `Trainer` of transformers."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from datasets import ClassLabel, Dataset
from numpy.typing import NDArray

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.evaluate_module import PairMetrics
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label, two_way
from adversarial_nli.sources.label_names import label_named

_PASSED_ON = {"group_id": "groups", "set_id": "set_ids"}


def compute_metrics(
    dataset: Dataset, id2label: Mapping[int, str]
) -> Callable[[Any], dict[str, float]]:
    """Make the function that `Trainer` takes as `compute_metrics`.

    Args:
        dataset: The rows of the `Trainer`'s `eval_dataset`, in its order, with the columns and
            labels that they were loaded with.
        id2label: The label of each of the model's logits, as in `model.config.id2label`.

    Returns:
        A function from logits to the figures of a run, less those that are null. An interval's ends
        end in `_low` and `_high`. Pair accuracy needs each twin to be a row, as in contrast sets.

    Example:
        >>> metrics = compute_metrics(rows, model.config.id2label)
        >>> Trainer(model, eval_dataset=tokenised_rows, compute_metrics=metrics).evaluate()
    """
    labels, references, twins = _model_labels(id2label), _references(dataset), _twins(dataset)
    columns = {new: dataset[old][:] for old, new in _PASSED_ON.items() if old in dataset.features}
    if Label.NOT_ENTAILMENT in labels:
        references = list(map(two_way, references))

    def metrics(evaluated: Any) -> dict[str, float]:
        probabilities = _probabilities(evaluated[0], (len(references), len(id2label)))
        said = [labels[column] for column in probabilities.argmax(axis=1)]
        figures = PairMetrics(keep_in_memory=True).compute(
            predictions=said,
            references=references,
            contrast_predictions=[None if twin is None else said[twin] for twin in twins],
            contrast_references=[None if twin is None else references[twin] for twin in twins],
            supports=probabilities[:, labels.index(Label.ENTAILMENT)],
            **columns,
        )
        numbers = {}
        for key, value in (figures or {}).items():
            if isinstance(value, tuple):
                numbers[f"{key}_low"], numbers[f"{key}_high"] = value
            elif value is not None:
                numbers[key] = value
        return numbers

    return metrics


def _model_labels(id2label: Mapping[int, str]) -> tuple[Label, ...]:
    """One for each column of `_probabilities`."""
    named = [label_named(str(id2label[key])) for key in sorted(id2label, key=int)]
    labels = tuple(filter(None, named))
    if len(named) == len(labels) == len(THREE_WAY) and set(labels) == set(THREE_WAY):
        return labels
    sides = tuple(map(two_way, labels))
    if len(named) == len(set(sides)) > 0:
        return sides if len(sides) == len(TWO_WAY) else (*sides, *set(TWO_WAY).difference(sides))
    raise UsageError(
        f"id2label {dict(id2label)} does not say what each logit means: name them "
        f"{', '.join(THREE_WAY)}, or {', '.join(TWO_WAY)}, in the model's order"
    )


def _references(dataset: Dataset) -> list[Label]:
    if "label" not in dataset.features:
        raise UsageError("the dataset has no column 'label': pass the rows as they were loaded")
    feature, values = dataset.features["label"], dataset.with_format(None)["label"][:]
    if isinstance(feature, ClassLabel):
        values = [feature.names[v] if v is not None and v >= 0 else v for v in values]
    if unknown := [value for value in values if not label_named(str(value))]:
        raise UsageError(
            f"the dataset's label {unknown[0]!r} is not a label's name or a ClassLabel of such "
            "names: pass the rows as they were loaded"
        )
    return list(filter(None, map(label_named, values)))


def _twins(dataset: Dataset) -> list[int | None]:
    """The row that is each row's twin. If any twin is not a row, none is given."""
    names = ("premise", "hypothesis", "contrast_hypothesis")
    if set(names) <= dataset.features.keys():
        premises, hypotheses, twins = (dataset[name][:] for name in names)
        rows = {pair: n for n, pair in enumerate(zip(premises, hypotheses, strict=True))}
        asked = list(zip(premises, twins, strict=True))
        if all(pair in rows for pair in asked if pair[1]):
            return list(map(rows.get, asked))
    return [None] * len(dataset)


def _probabilities(outputs: Any, shape: tuple[int, int]) -> NDArray[np.float64]:
    """A single logit gives two columns. An encoder-decoder's logits come first of its outputs."""
    logits = np.asarray(outputs[0] if isinstance(outputs, tuple) else outputs, np.float64)
    logits = logits.reshape(len(logits), -1)
    if logits.shape != shape:
        raise UsageError(
            f"the logits have the shape {logits.shape}, but compute_metrics was given "
            f"{shape[0]:,} rows and {shape[1]} labels"
        )
    if shape[1] == 1:
        logits = np.column_stack([logits, np.zeros_like(logits)])
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
