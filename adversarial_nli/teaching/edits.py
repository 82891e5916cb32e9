"""Change generated rows so that they teach word order, and nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from adversarial_nli.language.en.people.names import NAME
from adversarial_nli.schema import Label, Pair
from adversarial_nli.transforms.contrast_set import ContrastSet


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


def sort_reworded_first(sets: Iterable[ContrastSet]) -> list[ContrastSet]:
    """Then the shortest verbatim ones, since long ones teach a model to match strings."""
    return sorted(sets, key=lambda each: len(each.hypotheses[0]) if each.is_verbatim else 0)


def sort_by_training_value(sets: Iterable[ContrastSet]) -> list[ContrastSet]:
    """Sort sets by premise length, favouring those that swap people or claim both things."""

    def cost(each: ContrastSet) -> float:
        worth = 1 + (each.tag == "person") + (each.same_order is not None)
        return len(each.premises[0]) / worth

    return sorted(sets, key=cost)


def sort_crowded_first(facts: Iterable[Pair]) -> list[Pair]:
    """Premises with many names, where a taught model comes to reject what is true; and people."""

    def worth(row: Pair) -> int:
        weight = 3 if "person" in row.tags else 2 if row.contrast_hypothesis else 1
        return weight * len(NAME.findall(row.premise))

    return sorted(facts, key=worth, reverse=True)
