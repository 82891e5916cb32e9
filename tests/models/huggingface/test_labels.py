"""What each logit means: by name, by easy pairs, or by the user's word."""

import pytest

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.models.huggingface.loading import load_classifier
from tests.checkpoints import constant_checkpoint, edited, taught_checkpoint

E, N, C, NOT = "entailment", "neutral", "contradiction", "not_entailment"


@pytest.fixture(scope="module")
def unnamed(tmp_path_factory):
    """The easy pairs can tell nothing of it."""
    names = ["LABEL_0", "LABEL_1", "LABEL_2"]
    return constant_checkpoint(tmp_path_factory.mktemp("unnamed"), [1, 0, 0], names)


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """Its logits are neutral, contradiction, entailment: an order that is not its own inverse."""
    return taught_checkpoint(tmp_path_factory.mktemp("taught"), [2, 0, 1])


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["CONTRADICTION", "NEUTRAL", "ENTAILMENT"], (C, N, E)),
        (["contradictory", "entailment", "neutral"], (C, E, N)),
        (["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"], (E, C, N)),
    ],
)
def test_even_a_weak_model_is_matched_by_name(unnamed, tmp_path, names, labels):
    classifier = load_classifier(edited(unnamed, tmp_path / "m", id2label=dict(enumerate(names))))
    assert (classifier.labels, classifier.warnings) == (labels, ())


def test_the_values_of_label2id_count_and_not_its_order(unnamed, tmp_path):
    folder = edited(unnamed, tmp_path / "m", label2id={E: 0, C: 2, N: 1})
    assert load_classifier(folder).labels == (E, N, C)


def test_names_at_odds_with_each_other_are_not_trusted(unnamed, tmp_path):
    names = {"id2label": {0: E, 1: N, 2: C}, "label2id": {C: 0, N: 1, E: 2}}
    with pytest.raises(ModelError, match="--label-order"):
        load_classifier(edited(unnamed, tmp_path / "m", **names))


def test_unnamed_labels_are_probed_and_said_aloud(taught, caplog):
    classifier = load_classifier(taught)
    assert classifier.labels == (N, C, E)
    assert "easy pairs show the order neutral, contradiction, entailment" in caplog.text
    assert classifier.warnings[0] in caplog.text


def test_an_unnamed_two_way_head_is_probed(tmp_path):
    assert load_classifier(taught_checkpoint(tmp_path, [1, 0, 0])).labels == (NOT, E)


def test_label_order_overrides_the_probes(taught, unnamed):
    assert load_classifier(taught, label_order=[E, N, C]).labels == (E, N, C)
    assert load_classifier(unnamed, label_order=["refutes", "NEI", "supports"]).labels == (C, N, E)


def test_names_that_the_probes_contradict_are_refused(taught, tmp_path):
    with pytest.raises(ModelError, match=r"show neutral, contradiction, entailment.*--label-order"):
        load_classifier(edited(taught, tmp_path / "m", id2label={0: E, 1: N, 2: C}))


def test_unnamed_labels_that_the_probes_cannot_order_are_refused(unnamed):
    with pytest.raises(ModelError, match="easy pairs could not tell"):
        load_classifier(unnamed)


@pytest.mark.parametrize("order", [[E, NOT], [E, E, C], [E, N, "contradicton"]])
def test_a_label_order_that_does_not_fit_is_refused(unnamed, order):
    with pytest.raises(UsageError, match="does not fit"):
        load_classifier(unnamed, label_order=order)
