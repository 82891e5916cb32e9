"""Exchange the roles of an entailed clause, where the premise cannot also support the result."""

from dataclasses import replace

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.whole_clause.reversal import check_reversible, plausibility_tag
from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.protocol import NOT_AN_ENTAILMENT


def reverse(pair: Pair, reading: Reading | Skip, *, passive: bool) -> Pair | Skip:
    """The contradiction that reverses the pair's hypothesis, in the voice asked for."""
    if pair.label is not Label.ENTAILMENT:
        return NOT_AN_ENTAILMENT
    if isinstance(reading, Skip):
        return reading
    try:
        check_reversible(reading, pair.premise, passive=passive)
    except Doubt as doubt:
        return Skip(doubt.reason)
    clause = replace(reading.clause, passive=passive)
    return replace(
        pair,
        hypothesis=clause.exchanged(clause.agent, reading.patient).text(),
        label=Label.CONTRADICTION,
        contrast_hypothesis=clause.text(),
        contrast_label=Label.ENTAILMENT,
        tags=(*reading.tags, plausibility_tag(reading)),
    )
