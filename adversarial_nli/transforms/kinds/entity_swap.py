"""Which name, date or amount a statement is about: two of one type trade places."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from random import Random

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.edits import Rename
from adversarial_nli.language.en.screening import candidates, is_gendered, is_spelled_out
from adversarial_nli.language.en.words import families, is_piece
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Sentence
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.kinds.shared import are_rivals

_EVIDENCE = 6  # sentences of a claim's premise that are read: those that share most with it
_REACH = 4  # sentences on each side of one in a passage, in which a second mention is sought


def select(passage: Passage, claim: Sentence | None) -> list[str]:
    """The sentences that may hold two mentions of one class, of which the focus has one."""
    if not any(candidates(passage.focus, passage.text).values()):
        return []
    if claim is None:
        return _with_rivals(passage, passage.around(_REACH))
    if not is_spelled_out(claim, passage.text):
        raise Doubt("claim_goes_beyond_premise")
    words = families(claim.text)
    ranked = sorted(dict.fromkeys(passage.sentences), key=lambda text: -len(words & families(text)))
    best = [passage.sentence, *ranked[:_EVIDENCE], *_first_rivals(claim.text, ranked)]
    return best if _with_rivals(passage, best) else []


def _first_rivals(claim: str, ranked: Sequence[str]) -> Iterator[str]:
    """For each class of mention in the claim, the first sentences that hold some other one."""
    for name, own in candidates(claim).items():
        yield from islice((text for text in ranked if own and candidates(text)[name] - own), 3)


def _with_rivals(passage: Passage, texts: Sequence[str]) -> list[str]:
    """Those of `texts` that may hold a mention of a class in which the focus has a rival."""
    context = " ".join(texts)
    held = {text: candidates(text, context) for text in texts}
    titled = candidates(f"See {passage.title}")
    classes = [
        name
        for name, own in candidates(passage.focus, context).items()
        if own and len(titled[name].union(*(each[name] for each in held.values()))) > 1
    ]
    return [text for text, each in held.items() if any(each[name] for name in classes)]


def edits(context: Context) -> Iterator[Rename]:
    own, claim = context.sentence.mentions, context.passage.claim
    others = [mention for sentence in context.others for mention in sentence.mentions]
    if claim is None:
        couples = [*combinations(own, 2), *product(own, others)]
    else:
        claimed = {m for m in (*own, *others) if any(form in claim for form in m.forms)}
        couples = [both for both in combinations((*own, *others), 2) if claimed.intersection(both)]
    for one, other in couples:
        if are_rivals(one, other) and one.type != "work":
            yield Rename(
                one, other, wordings=("voice", "lifted", "reordered", "restated"), tag=one.type
            )


def choose(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
    """One that nothing gives away, if there is one."""
    passage = context.passage

    def drawbacks(each: ContrastSet) -> tuple[bool, bool, bool, str]:
        texts = [passage.focus] if passage.claim is None else passage.sentences
        together = any(all(is_piece(words, text) for words in each.edited) for text in texts)
        # One sentence is best. But beside a claim, that sentence alone gives such a set already.
        is_worse = together if passage.claim else not together
        gendered = each.tag == "person" and is_gendered(each.premises[0])
        return each.is_verbatim, is_worse, gendered, stable_hash(each.hypotheses)

    return [min(sets, key=drawbacks)]


KIND = Kind(
    "entity_swap",
    edits,
    tests="swapped entities",
    mistake="the wrong name, date or amount",
    tags={
        "entity_swap": "two things of one kind trade places",
        "person": "two people's names are exchanged",
        **{type: f"two {type}s are exchanged" for type in ("organisation", "place", "date")},
        "amount": "two amounts in one unit are exchanged",
    },
    select=select,
    choose=choose,
    sources=("claim",),
)
