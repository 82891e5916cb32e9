"""The figures of Kim, Malon and Kadav (2018), "Teaching Syntax by Adversarial Distraction"."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Experiment:
    """One trained model and its test figures. `model` is its name for `--model`."""

    model: str
    train_on: tuple[str, ...]
    accuracy: Mapping[str, float]
    fever_kappa: float | None = None

    @property
    def name(self) -> str:
        """Unique among the experiments, and fit to name a folder."""
        return f"{self.model}-{'+'.join(self.train_on)}"


_SNLI = ("snli", "passive", "passive_rev")
_FEVER = ("fever", "person_rev", "birthday")
_PERSON_REV = ("fever", "person_rev")
_BIRTHDAY = ("fever", "birthday")


def _original(
    model: str, configs: tuple[str, ...], *accuracy: float, kappa: float | None = None
) -> Experiment:
    return Experiment(model, configs[:1], dict(zip(configs, accuracy, strict=True)), kappa)


def _augmented(
    model: str, configs: tuple[str, ...], *accuracy: float, kappa: float | None = None
) -> Experiment:
    return Experiment(model, configs, dict(zip(configs, accuracy, strict=True)), kappa)


TABLE_2 = (
    _original("da", _SNLI, 0.8456, 0.8301, 0.0111),
    _original("esim", _SNLI, 0.8786, 0.8077, 0.0139),
    _original("ftlm", _SNLI, 0.8980, 0.8430, 0.0540),
    _original("da", _FEVER, 0.8416, 0.0435, 0.2909, kappa=0.1503),
    _original("esim", _FEVER, 0.8445, 0.0290, 0.3134, kappa=0.3905),
    _original("ftlm", _FEVER, 0.9585, 0.0000, 0.2953, kappa=0.6656),
)

TABLE_3 = (
    _augmented("da", _SNLI, 0.8517, 0.7333, 0.5042),
    _augmented("esim", _SNLI, 0.8781, 0.8667, 0.9833),
    _augmented("ftlm", _SNLI, 0.8953, 0.8920, 0.9917),
    _augmented("da", _PERSON_REV, 0.8552, 0.1449, kappa=0.1478),
    _augmented("esim", _PERSON_REV, 0.8406, 0.6232, kappa=0.3809),
    _augmented("ftlm", _PERSON_REV, 0.9581, 0.7536, kappa=0.6610),
    _augmented("da", _BIRTHDAY, 0.8925, 0.4700, kappa=0.1550),
    _augmented("esim", _BIRTHDAY, 0.8721, 0.9684, kappa=0.4404),
    _augmented("ftlm", _BIRTHDAY, 0.9605, 0.9926, kappa=0.6809),
)

HYPOTHESIS_ONLY = (
    _augmented("hypothesis-only", _SNLI, 0.6789, 0.6469, 0.9598),
    Experiment("hypothesis-only", _PERSON_REV, {"person_rev": 0.1594}),
)

TABLES = {
    "Table 2: trained on snli or fever alone": TABLE_2,
    "Table 3: trained with the generated rows too": TABLE_3,
    "Hypothesis only: can a row be guessed without its premise?": HYPOTHESIS_ONLY,
}
