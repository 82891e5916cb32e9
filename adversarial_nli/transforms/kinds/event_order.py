"""What came first, and what led to what: the link between two events turns round."""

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
    yield from opposing(context, "time", moves=True)
    yield from opposing(context, "cause")


KIND = Kind(
    "event_order",
    edits,
    tests="the order of events",
    mistake="events in the wrong order",
    tags={
        "event_order": "two events are in the other order",
        "time": "“before” and “after” trade places",
        "cause": "a cause and its effect trade places",
    },
    select=nearby,
    choose=preferring("time"),
    sources=SOURCES,
)
