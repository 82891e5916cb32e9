"""Change generated rows so that they teach word order, and nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from adversarial_nli.language.entities.names import NAME
from adversarial_nli.language.sentences import split_sentences
from adversarial_nli.schema import Label, Pair


def with_twin(unit: Sequence[Pair]) -> list[Pair]:
    """A reversal and its true sentence, side by side, lest their words alone decide."""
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


def telling_first(sets: Iterable[list[Pair]]) -> list[list[Pair]]:
    """Short premises, since they cost least; longer ones on people, or with both things claimed."""

    def cost(rows: list[Pair]) -> float:
        worth = 1 + len({"person", "same_order", "reversed_order"}.intersection(rows[0].tags))
        return len(rows[0].premise) / worth

    return sorted(sets, key=cost)


def crowded_first(facts: Iterable[Pair]) -> list[Pair]:
    """Premises with many names, where a taught model comes to reject what is true; and people."""

    def worth(row: Pair) -> int:
        weight = 3 if "person" in row.tags else 2 if row.contrast_hypothesis else 1
        return weight * len(NAME.findall(row.premise))

    return sorted(facts, key=worth, reverse=True)


def trimmed(rows: Sequence[Pair]) -> list[Pair]:
    """A set from a passage, without the sentences before and after those that its edit changed."""
    one, other = split_sentences(rows[0].premise), split_sentences(rows[-1].premise)
    if len(one) != len(other):
        return list(rows)
    changed = [number for number, sentence in enumerate(one) if sentence != other[number]]
    kept = slice(changed[0], changed[-1] + 1)
    return [replace(row, premise=" ".join(split_sentences(row.premise)[kept])) for row in rows]
