"""Pairs on which a model is to keep its own answers. Their labels go unused.

The sets' true hypotheses stay close to their premises, and their false ones closer still. So what
a model forgets is how to judge a hypothesis that shares many words with its premise, in prose.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from heapq import nsmallest
from pathlib import Path

from adversarial_nli.language.en.people.names import split_title
from adversarial_nli.language.en.words import content_stems
from adversarial_nli.language.segment import split_sentences
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Label, Pair

_LONGEST = 200  # characters in a sentence that is crossed with a claim
_TURNS = (Label.ENTAILMENT, Label.NEUTRAL, Label.ENTAILMENT, Label.CONTRADICTION)


def reordered_first(pairs: Iterable[Pair]) -> list[Pair]:
    """Half entailments, which are what a taught model comes to reject, while the labels last."""
    queues: defaultdict[Label, list[Pair]] = defaultdict(list)
    others: list[Pair] = []
    for pair in pairs:
        (queues[pair.label] if _is_reordered(pair) else others).append(pair)
    turns = [
        (number / _TURNS.count(label), pair)
        for label in dict.fromkeys(_TURNS)
        for number, pair in enumerate(queues[label])
    ]
    return [pair for _, pair in sorted(turns, key=lambda turn: turn[0])] + others


def _is_reordered(pair: Pair) -> bool:
    """Whether the hypothesis has many words of its premise, in another order, and some new ones."""
    premise, hypothesis = (list(content_stems(text)) for text in (pair.premise, pair.hypothesis))
    places = [premise.index(stem) for stem in hypothesis if stem in premise]
    return max(3, len(hypothesis) / 2) <= len(places) < len(hypothesis) and places != sorted(places)


def genres(seed: int) -> list[Pair]:
    """Model-written pairs, all invented, in genres that neither captions nor encyclopedias cover.

    Damaged captions and excerpts of prose are no substitute: they protect other weights.
    """
    _, *lines = Path(__file__).with_name("genres.tsv").read_text(encoding="utf-8").splitlines()
    pairs = []
    for number, line in enumerate(lines, 1):
        name, (premise, hypothesis) = f"genres:{number}", line.split("\t")
        pairs.append(_unlabelled(name, premise, hypothesis))
    return sorted(pairs, key=lambda pair: stable_hash(seed, "genres", pair.id))


def crossed(prose: Iterable[Pair], seed: int) -> list[Pair]:
    """Pairs that share a subject and little more, made of the true rows of `prose`.

    A claim is put as the premise of its own sentence, and as the hypothesis of the most similar
    other sentence of its document. Most are neutral.
    """
    rows = [r for r in prose if r.label is Label.ENTAILMENT and "counterfactual" not in r.tags]
    documents: defaultdict[str, dict[str, Set[str]]] = defaultdict(dict)
    for row in rows:
        documents[row.source_id] |= {text: content_stems(text) for text in _sentences(row)}
    made = []
    for row in rows:
        claim, stems = row.hypothesis, set(content_stems(row.hypothesis))
        sentences = documents[row.source_id].items()
        ranks = ((-len(stems.intersection(theirs)), text) for text, theirs in sentences)
        own, *others = (text for _, text in nsmallest(2, ranks))
        crossings = [(claim, own), *((other, claim) for other in others)]
        made += [
            _unlabelled(f"{row.id}:crossed:{number}", premise, hypothesis, row)
            for number, (premise, hypothesis) in enumerate(crossings)
            if premise != hypothesis and max(len(premise), len(hypothesis)) <= _LONGEST
        ]
    return sorted(made, key=lambda pair: stable_hash(seed, "crossed", pair.id))


def _unlabelled(name: str, premise: str, hypothesis: str, source: Pair | None = None) -> Pair:
    """Its label is a placeholder."""
    return Pair(
        id=name,
        source_id=source.source_id if source else name,
        group_id=source.group_id if source else name,
        premise=premise,
        hypothesis=hypothesis,
        label=Label.NEUTRAL,
    )


def _sentences(row: Pair) -> list[str]:
    return split_sentences(row.premise[split_title(row.premise)[1] :])
