"""How a FEVER claim and a Wikipedia sentence make a pair, after the paper's author's system."""

from adversarial_nli.schema import Label, Pair
from adversarial_nli.sources.fever.claims import Claim, Pointer
from adversarial_nli.sources.fever.detokenise import detokenise, plain_title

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
