"""Which is more, and which way it went: a word for more gives way to one for less."""

from collections.abc import Iterator

from adversarial_nli.language.edits import Edit
from adversarial_nli.language.passage import Context
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import (
    SOURCES,
    nearby,
    opposing,
    preferring,
)


def edits(context: Context) -> Iterator[Edit]:
    return opposing(context, "direction", "comparative", moves=True)


KIND = Kind(
    "comparison",
    edits,
    tests="comparisons",
    mistake="“lower” for “higher”, or a fall for a rise",
    tags={
        "comparison": "more in one premise is less in the other",
        "direction": "a rise and a fall trade places",
        "comparative": "“higher” and “lower”, or the like, trade places",
    },
    select=nearby,
    choose=preferring(),
    sources=SOURCES,
)
