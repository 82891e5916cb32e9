import pytest

from adversarial_nli.schema import Label, Pair
from adversarial_nli.transforms.protocol import apply_transform
from adversarial_nli.transforms.table import TRANSFORMS


@pytest.fixture(scope="session")
def transform(tools):
    """Apply a transform to one hypothesis, and give its row or its skip."""

    def apply(name, hypothesis, premise="Something happens.", label=Label.ENTAILMENT):
        pair = Pair(
            id="1", source_id="1", group_id="g", premise=premise, hypothesis=hypothesis, label=label
        )
        return apply_transform(TRANSFORMS[name], [pair], tools, seed=0)[0][0]

    return apply
