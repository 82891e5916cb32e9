"""A user's own kind of contrast set, and model-written text that gives one set a sentence."""

SEQUENCE_FILE = """
from adversarial_nli import Kind, Replace


def reverse_order(context):
    opposite = {"before": "after", "after": "before"}
    for link in context.sentence.links:
        if link.text in opposite:
            yield Replace({link: opposite[link.text]})


SEQUENCE = Kind("sequence", reverse_order, tests="the order of events", mistake="a wrong order")
"""
EVENTS = [
    "The auditor signed the report before the vote.",
    "The mayor opened the bridge after the flood.",
    "The crew repaired the engine before the race.",
    "The museum sold the painting after the war.",
    "The farmer harvested the wheat before the storm.",
    "The council closed the library after the election.",
]
