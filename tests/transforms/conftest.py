import pytest

from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.protocol import KindTransform, apply_transform, rows_of
from adversarial_nli.transforms.registry import TRANSFORMS
from tests.stored_parses import read, tools

__all__ = ["read", "tools"]


@pytest.fixture(scope="session")
def outcomes(tools):
    """All that a kind, or a built-in transform of this name, makes of one pair."""

    def apply(chosen, premise, hypothesis=None, label=Label.ENTAILMENT):
        text = {"premise": premise, "hypothesis": premise if hypothesis is None else hypothesis}
        pair = Pair(id="1", source_id="1", group_id="g", label=label, **text)
        named = isinstance(chosen, str)
        transform = TRANSFORMS[chosen] if named else KindTransform(chosen)
        return apply_transform(transform, [pair], tools, seed=0)[0]

    return apply


@pytest.fixture(scope="session")
def transform(outcomes):
    """Apply a transform to one hypothesis, and give its row or its skip."""

    def apply(name, hypothesis, premise="Something happens.", label=Label.ENTAILMENT):
        return outcomes(name, premise, hypothesis, label)[0]

    return apply


@pytest.fixture(scope="session")
def contrast(outcomes):
    """The rows that a transform makes of a supported pair, or its reason for none."""

    def apply(*arguments, **keywords):
        made = outcomes(*arguments, **keywords)
        rows = [row for unit in made for row in rows_of(unit)]
        return made[0].reason if isinstance(made[0], Skip) else rows

    return apply
