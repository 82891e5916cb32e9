"""How a FEVER claim and a Wikipedia sentence make a pair, after the paper's author's system."""

from collections.abc import Iterable, Iterator

from adversarial_nli.schema import Label, Pair, Skipped
from adversarial_nli.sources.fever.claims import Claim, Pointer
from adversarial_nli.sources.fever.detokenise import detokenise, plain_title

HELD_OUT = "page_is_held_out"  # a reason to skip
_MAX_TOKENS = 200  # of a premise, counting the title and its two brackets


def is_pairable(claim: Claim) -> bool:
    """Whether every group of evidence is one entry. The paper's counts rest on this rule."""
    return all(len(group) == 1 for group in claim.evidence)


def row_id(claim: Claim, pointer: Pointer) -> str:
    return f"{claim.id}-{pointer.page}-{pointer.line}"


def make_pair(claim: Claim, pointer: Pointer, sentence: str) -> Pair:
    """A cited sentence takes the claim's label, and any other is neutral."""
    title = plain_title(pointer.page)
    tokens = sentence.split(" ")[: _MAX_TOKENS - 2 - len(title.split())]
    return Pair(
        id=row_id(claim, pointer),
        source_id=row_id(claim, pointer),
        group_id=claim.id,
        premise=f"[{title}] {detokenise(' '.join(tokens))}",
        hypothesis=claim.text,
        label=claim.label if pointer in claim.gold else Label.NEUTRAL,
    )


def supporting(claims: Iterable[Claim]) -> Iterator[tuple[Claim, Pointer]]:
    """Each supported claim, with each sentence that alone supports it."""
    for claim in claims:
        if claim.label is Label.ENTAILMENT:
            yield from ((claim, p) for p in claim.gold if (p,) in claim.evidence)


def unpaired(claim: Claim, pointer: Pointer, reason: str) -> Skipped:
    return Skipped(row_id(claim, pointer), None, claim.text, claim.label, reason)
