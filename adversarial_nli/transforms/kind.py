"""A kind of contrast set: the edits that it makes, and what the rest of the package knows of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from random import Random

from adversarial_nli.language.edits import Edit
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.sentence import Sentence
from adversarial_nli.transforms.contrast_set import ContrastSet


def own_sentence(passage: Passage, quick: Sentence | None) -> Iterable[str]:
    return [passage.sentence]


def prefer_reworded(sets: list[ContrastSet], context: Context, rng: Random) -> list[ContrastSet]:
    """One set at random, and one that string matching does not pass if there is any."""
    return [rng.choice([each for each in sets if not each.is_verbatim] or sets)]


@dataclass(frozen=True)
class Kind:
    """A kind of contrast set. Pass it wherever `transforms` are taken.

    Args:
        name: The first tag of its rows, in letters, digits, "_" and "-". No built-in's will do.
        edits: Yields the edits to try on a passage. Each should change what its sentence says.
        tests: Ends the verdict's "This model fails most tests of ...", in a run that makes the
            sets from `documents`. A file of them does not hold it.
        mistake: Completes "accepts ... in 62% of 80 tests", in such a run.
        tags: What each of its edits' tags means. The report shows those of built-in kinds.
        select: The sentences of a passage that are worth the large parser's time; with none, the
            passage is skipped. It also gets the small parser's reading of a given claim, or of any
            sentence if that parser is among `parsers`, and may select that claim too.
        choose: Picks from the sound sets of one sentence, which come in the order of their edits.
        parsers: With "small", that parser alone reads a caption.
        sources: What it makes of a labelled pair. With "claim", a supported hypothesis is edited
            together with its premise. With "sides", each side is a passage of its own.

    Example:
        >>> def edits(context):
        ...     for part in context.sentence.find("before"):
        ...         yield Replace({part: "after"})
        >>> augment(documents="my_docs/", transforms=Kind("sequence", edits))
    """

    name: str
    edits: Callable[[Context], Iterable[Edit]]
    _: KW_ONLY
    tests: str = "edited words"
    mistake: str = "an edited claim"
    tags: Mapping[str, str] = field(default_factory=dict)
    select: Callable[[Passage, Sentence | None], Iterable[str]] = own_sentence
    choose: Callable[[list[ContrastSet], Context, Random], list[ContrastSet]] = prefer_reworded
    parsers: tuple[str, ...] = ("large",)
    sources: tuple[str, ...] = ("sides",)
