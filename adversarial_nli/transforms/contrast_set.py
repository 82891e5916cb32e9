"""Two premises crossed with two hypotheses, which stay together until they are written as rows."""

from dataclasses import dataclass, replace

from adversarial_nli.language.en.people.names import with_title
from adversarial_nli.language.en.words import is_piece
from adversarial_nli.schema import SET_SIZE, Label, Pair

TAGS = {
    "counterfactual": "the two rows under the second premise, which is always an edited one",
    "same_order": "the true hypothesis has the two things in its premise's order",
    "reversed_order": "the true hypothesis has the two things in the other order from its premise",
    "verbatim": "the true hypothesis is a piece of its premise, word for word",
    "reworded": "the true hypothesis is not a piece of its premise",
    "paraphrase": "the true hypothesis is a supported claim from the data, and not worded by rule",
    "reversible": "both hypotheses are believable without the premise",
}

Sentences = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ContrastSet:
    """Each premise supports the hypothesis in its own place, and not the other one.

    `passages` are the premises' sentences, before and after the edit, with "" for one that is left
    out. `titles` are their pages'.
    `edited` holds the words that the edit moved or replaced. If it exchanged two things that the
    hypotheses hold, `same_order` says whether the first has them in its premise's order.
    It `is_given` if the data gave the first hypothesis. `verb` is that whose roles were exchanged.
    It is the `number`th set that its `kind` made of `source`.
    """

    kind: str
    source: Pair
    number: int = 1
    passages: tuple[Sentences, Sentences]
    titles: tuple[str, str] = ("", "")
    hypotheses: tuple[str, str]
    edited: tuple[str, ...]
    tag: str
    same_order: bool | None = None
    is_given: bool = False
    is_reversible: bool = False
    verb: str = ""

    @property
    def premises(self) -> list[str]:
        sides = zip(self.titles, self.passages, strict=True)
        return [with_title(title, " ".join(filter(None, texts))) for title, texts in sides]

    @property
    def is_verbatim(self) -> bool:
        return is_piece(self.hypotheses[0], self.premises[0])

    def rows(self) -> list[Pair]:
        tags, name = [self.kind, self.tag], f"{self.source.id}:{self.kind}"
        if self.same_order is not None:
            tags.append("same_order" if self.same_order else "reversed_order")
        tags.append("verbatim" if self.is_verbatim else "reworded")
        if self.is_given:
            tags.append("paraphrase")
        if self.is_reversible:
            tags.append("reversible")
        labels = (Label.ENTAILMENT, Label.NOT_ENTAILMENT)
        return [
            replace(
                self.source,
                id=f"{name}:{SET_SIZE * (self.number - 1) + 2 * row + column + 1}",
                premise=premise,
                hypothesis=hypothesis,
                label=labels[row != column],
                contrast_hypothesis=self.hypotheses[1 - column],
                contrast_label=labels[row == column],
                tags=(*tags, "counterfactual") if row else tuple(tags),
                set_id=f"{name}:{self.number}",
            )
            for row, premise in enumerate(self.premises)
            for column, hypothesis in enumerate(self.hypotheses)
        ]
