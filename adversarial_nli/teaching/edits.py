"""Change generated rows so that they teach word order, and nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from adversarial_nli.language.entities.names import split_title
from adversarial_nli.language.sentences import split_sentences
from adversarial_nli.runtime.hashing import stable_random
from adversarial_nli.schema import Label, Pair

_BESIDE = range(40, 130)  # characters in a sentence that is put beside a caption


def with_twin(unit: Sequence[Pair]) -> list[Pair]:
    """A reversal beside the true sentence that it was made from, lest its words alone decide."""
    [row] = unit
    if not (row.contrast_hypothesis and row.contrast_label):
        return [row]
    twin = replace(
        row,
        id=f"{row.id}:twin",
        hypothesis=row.contrast_hypothesis,
        label=row.contrast_label,
        contrast_hypothesis=row.hypothesis,
        contrast_label=row.label,
    )
    return [row, twin]


def contradicting(row: Pair) -> Pair:
    """A set's false row contradicts, as the paper's reversals do, if it holds both things."""
    if {"same_order", "reversed_order"}.isdisjoint(row.tags):
        return row
    if row.label is Label.NOT_ENTAILMENT:
        return replace(row, label=Label.CONTRADICTION)
    return replace(row, contrast_label=Label.CONTRADICTION)


def reworded_first(sets: Iterable[list[Pair]]) -> list[list[Pair]]:
    """Then the shortest `verbatim` ones, since long ones teach a model to match strings."""
    return sorted(sets, key=lambda rows: ("verbatim" in rows[0].tags) * len(rows[0].hypothesis))


def in_prose(pairs: Iterable[Pair], prose: Iterable[Pair], seed: int) -> Iterator[Pair]:
    """Each pair with a sentence from the premises of `prose` before or after its own premise.

    The sets' true hypotheses stay close to their premises. Without looser pairs that look like
    them, a model learns to be strict wherever the text is prose.
    """
    found = {s for row in prose if "counterfactual" not in row.tags for s in _sentences(row)}
    sentences = sorted(text for text in found if len(text) in _BESIDE)
    for pair in pairs if sentences else ():
        random = stable_random(seed, "in prose", pair.id)
        premise = " ".join(random.sample([pair.premise, random.choice(sentences)], 2))
        yield replace(pair, id=f"{pair.id}:in_prose", premise=premise)


def _sentences(row: Pair) -> list[str]:
    return split_sentences(row.premise[split_title(row.premise)[1] :])


def trimmed(rows: Sequence[Pair]) -> list[Pair]:
    """A set from a passage, without the sentences before and after those that its edit changed."""
    one, other = split_sentences(rows[0].premise), split_sentences(rows[-1].premise)
    if len(one) != len(other):
        return list(rows)
    changed = [number for number, sentence in enumerate(one) if sentence != other[number]]
    kept = slice(changed[0], changed[-1] + 1)
    return [replace(row, premise=" ".join(split_sentences(row.premise)[kept])) for row in rows]
