import pytest

from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.protocol import apply_transform
from adversarial_nli.transforms.table import TRANSFORMS


@pytest.fixture(scope="session")
def contrast(tools):
    """The four rows that a transform makes of a supported pair, or its reason for none."""

    def apply(name, premise, hypothesis=None):
        text = {"premise": premise, "hypothesis": hypothesis or premise}
        pair = Pair(id="1", source_id="1", group_id="g", label=Label.ENTAILMENT, **text)
        [made] = apply_transform(TRANSFORMS[name], [pair], tools, seed=0)
        return made[0].reason if isinstance(made[0], Skip) else made

    return apply
