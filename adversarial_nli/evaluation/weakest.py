"""An answer is supported only if all of its claims are, and it makes at least one."""

from collections.abc import Sequence
from typing import Any

from adversarial_nli.evaluation.judge import DECIMALS
from adversarial_nli.evaluation.results import Columns
from adversarial_nli.schema import Label

_YES = Label.ENTAILMENT.value


def by_weakest(
    judged: Columns, claims: Sequence[Sequence[str]], labels: Sequence[Label], said: list[str]
) -> Columns:
    """Fields for each answer, from those that `judged` has for all their `claims` in turn.

    They are the fields of the `claim` that decides, with the least support of any. `said` is what
    each of the model's `labels` is called in a prediction.
    """
    neither = labels.index(Label.NEUTRAL if Label.NEUTRAL in labels else Label.NOT_ENTAILMENT)
    no_claim = {
        "prediction": said[neither],
        "probabilities": {label.value: float(n == neither) for n, label in enumerate(labels)},
        "cut": False,
    }
    each = (dict(zip(judged, row, strict=True)) for row in zip(*judged.values(), strict=True))
    rows = [
        _deciding([next(each) | {"claim": claim} for claim in own]) if own else no_claim
        for own in claims
    ]
    return {field: [row.get(field) for row in rows] for field in (*judged, *no_claim, "claim")}


def _deciding(claims: list[dict[str, Any]]) -> dict[str, Any]:
    """A rejected claim decides; failing that, one whose answer could not be read."""

    def rank(claim: dict[str, Any]) -> tuple[int, float]:
        return {None: 1, _YES: 2}.get(claim["prediction"], 0), claim["probabilities"].get(_YES, 0)

    worst: dict[str, Any] = min(claims, key=rank) | {"cut": any(claim["cut"] for claim in claims)}
    if odds := worst["probabilities"]:
        # With three labels, an accepted claim can have less support than a rejected one.
        least = min(claim["probabilities"].get(_YES, 1) for claim in claims)
        if least < odds[_YES] < 1:
            scale = (1 - least) / (1 - odds[_YES])
            others = {label: round(p * scale, DECIMALS) for label, p in odds.items()}
            worst["probabilities"] = others | {_YES: least}
    return worst
