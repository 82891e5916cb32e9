"""Make the `prose` configuration's rows: all the sets of its corpus, and then a balanced choice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from adversarial_nli.generation.generate import generate
from adversarial_nli.language.segment import split_sentences
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import DEFAULT_SEED, Label, Pair
from adversarial_nli.sources.prose.files import ProsePassage
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.transforms.registry import KINDS, TRANSFORMS

MOST_OF_A_KIND = {"train": 400, "validation": 40, "test": 170}  # sets
_IRREVERSIBLE = 0.8  # role_swap sets, at most, for each that is reversible
_SHARD = 200  # pairs


def all_sets(passages: Iterable[ProsePassage], workers: int | None = None) -> list[ContrastSet]:
    """The sets of each claim and of each sentence. Their rows are tagged with the genre."""
    made = generate(
        chain.from_iterable(map(_pairs, passages)),
        [TRANSFORMS[name].with_kind(sources=("claim",)) for name in KINDS],
        seed=DEFAULT_SEED,
        workers=workers,
        title="Making contrast sets",
        shard_rows=_SHARD,
        spread_verbs=True,
    )
    outcomes = (outcome for by_kind in made for own in by_kind.values() for outcome in own)
    return [outcome for outcome in outcomes if isinstance(outcome, ContrastSet)]


def _pairs(passage: ProsePassage) -> Iterator[Pair]:
    for number, claim in enumerate([*passage.claims, *split_sentences(passage.text)], 1):
        yield Pair(
            id=f"{passage.id}:{number}",
            source_id=passage.id,
            group_id=passage.id,
            premise=passage.text,
            hypothesis=claim,
            label=Label.ENTAILMENT,
            tags=(passage.genre,),
        )


def rows_of_set(each: ContrastSet) -> list[Pair]:
    return [replace(row, tags=(*row.tags, *each.source.tags)) for row in each.rows()]


def balanced(sets: Sequence[ContrastSet], most: int) -> list[ContrastSet]:
    """Up to `most` of each kind, in the corpus's order. No checker has a say in the choice.

    Irreversible role swaps come on top, since a split of reversible ones alone would not teach the
    swaps that most documents give.
    """
    chosen: set[ContrastSet] = set()
    for kind in KINDS:
        own = _ranked([each for each in sets if each.kind == kind])
        if reversible := [each for each in own if each.is_reversible][:most]:
            others = [each for each in own if not each.is_reversible]
            chosen.update(reversible, others[: int(_IRREVERSIBLE * len(reversible))])
        else:
            chosen.update(own[:most])
    return [each for each in sets if each in chosen]


def _ranked(sets: list[ContrastSet]) -> list[ContrastSet]:
    """Each tag takes its turn, with real paraphrases first and verbatim claims last."""
    by_tag = defaultdict(list)
    for each in sorted(
        sets, key=lambda s: (not s.is_given, s.is_verbatim, stable_hash(s.premises))
    ):
        by_tag[each.tag].append(each)
    turns = [each for turn in zip_longest(*by_tag.values()) for each in turn if each]
    return sorted(turns, key=lambda each: each.is_verbatim)
