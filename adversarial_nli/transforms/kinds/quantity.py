"""How much: a bound turns round, or a number or its unit is replaced."""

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
    return opposing(context, "bound", "change", "unit", "number", moves=True)


KIND = Kind(
    "quantity",
    edits,
    tests="quantities",
    mistake="a wrong bound, number or unit",
    tags={
        "quantity": "an amount differs between the premises",
        "bound": "“at least” and “at most”, or the like, trade places",
        "change": "“rose to” and “rose by” trade places",
        "unit": "the unit, the scale or the period differs",
        "number": "a number is replaced",
    },
    select=nearby,
    choose=preferring("bound", "change"),
    sources=SOURCES,
)
