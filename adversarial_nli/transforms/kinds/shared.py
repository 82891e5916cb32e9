"""What several kinds do alike: choose sentences to read, oppose terms, and pick a set."""

from collections.abc import Callable, Iterator
from random import Random

from adversarial_nli.language.edits import Oppose, Wording
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Mention, Sentence, TermType
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.kind import prefer_reworded

COMPLETE: tuple[Wording, ...] = ("reordered", "restated")
SOURCES = ("claim", "sides")
_REACH = 6  # sentences on each side, in which a second place for the edit is sought


def nearby(passage: Passage, quick: Sentence | None) -> list[str]:
    """The sentence, its neighbours, and any given claim."""
    return [passage.sentence, passage.focus, *passage.around(_REACH)]


def opposing(
    context: Context, *types: TermType, moves: bool = False, tag: str = ""
) -> Iterator[Oppose]:
    """An edit for each such term. If it `moves`, one more with each opposite in the passage."""
    terms = [term for sentence in context.sentences for term in sentence.terms]
    for term in (term for term in context.sentence.terms if term.type in types):
        for other in terms if moves else ():
            if other.scale == term.scale and other.is_upper != term.is_upper:
                yield Oppose(term, other, wordings=COMPLETE, tag=tag or term.type)
        yield Oppose(term, wordings=COMPLETE, tag=tag or term.type)


def are_rivals(one: Mention, other: Mention) -> bool:
    """Whether they are two things of one type, such as two years or two towns."""
    return (one.type, one.subtype) == (other.type, other.subtype) and one.entity != other.entity


def preferring(*tags: str) -> Callable[[list[ContrastSet], Context, Random], list[ContrastSet]]:
    """A `choose` that takes the first of these tags for which there is a set, or else any.

    Then it prefers premises that hold the same words, since counting words cannot pass those,
    and the edit's first wording that is not verbatim.
    """

    def choose(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
        tagged = ([each for each in sets if each.tag == tag] for tag in tags)
        best = next(filter(None, tagged), sets)
        moved = [each for each in best if len(each.edited) > 1] or best
        unedited = [each for each in moved if " ".join(each.passages[0]) in context.passage.text]
        [drawn] = prefer_reworded(unedited or moved, context, rng)
        alike = (each for each in moved if each.passages == drawn.passages)
        return [next((each for each in alike if not each.is_verbatim), drawn)]

    return choose
