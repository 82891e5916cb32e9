"""The names that data sets and checkpoints give the labels."""

import re

from adversarial_nli.schema import Label

_NAMES = {
    Label.ENTAILMENT: "entailment entail entails entailed supports support supported",
    Label.NEUTRAL: "neutral notenoughinfo notenoughinformation notenoughevidence nei noinfo",
    Label.CONTRADICTION: "contradiction contradict contradicts contradicted contradictory "
    "refutes refute refuted",
    Label.NOT_ENTAILMENT: "notentailment nonentailment noentailment notentail notentailed "
    "nonentailed notsupported unsupported partiallysupported",
}
_LABELS = {name: label for label, names in _NAMES.items() for name in names.split()}


def label_named(text: str) -> Label | None:
    """The label that `text` names, in any case and with any spaces, hyphens or underscores."""
    return _LABELS.get(re.sub(r"[\s_-]+", "", text).casefold())
