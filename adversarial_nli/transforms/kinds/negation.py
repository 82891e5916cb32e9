"""What is denied: a "not" moves to another verb, or is lost if there is none to take it."""

from collections.abc import Iterator
from random import Random

from adversarial_nli.language.edits import Negate
from adversarial_nli.language.en.screening import has_not
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Predicate, Sentence
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import Kind, prefer_reworded

_REACH = 1  # sentences on each side, in which a verb to take the "not" is sought


def select(passage: Passage, quick: Sentence | None) -> tuple[str, ...]:
    return passage.around(_REACH) if has_not(passage.focus) else ()


def edits(context: Context) -> Iterator[Negate]:
    sentences = (context.sentence, *context.others)
    takers = [
        predicate
        for sentence in sentences
        for predicate in sentence.predicates
        if sentence.is_statement
        and _is_plain(predicate, sentence)
        and not predicate.local("negation")
    ]
    for predicate in context.sentence.predicates:
        named = predicate.subject and not predicate.subject.is_pronoun
        if named and predicate.local("negation") and _is_plain(predicate, context.sentence):
            yield from (Negate(predicate, taker, tag="moved") for taker in takers)
            yield Negate(predicate, tag="dropped")


def _is_plain(predicate: Predicate, sentence: Sentence) -> bool:
    """Whether only its own verb group qualifies it. A "not" may deny a cause, and not the verb."""
    caused = any(
        link.type == "because" and link.first.start == predicate.start for link in sentence.links
    )
    own = all(operator.is_local for operator in predicate.operators)
    return predicate.position in ("main", "coordinate") and own and not caused


def choose(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
    """A moved "not" leaves both premises with the same words, so counting them passes nothing."""
    return prefer_reworded([each for each in sets if each.tag == "moved"] or sets, context, rng)


KIND = Kind(
    "negation",
    edits,
    tests="negation",
    mistake="a lost or added “not”",
    tags={
        "negation": "a statement is denied in one premise, and made in the other",
        "moved": "the “not” moves to another verb",
        "dropped": "the “not” is dropped, since no other verb could take it",
    },
    select=select,
    choose=choose,
)
