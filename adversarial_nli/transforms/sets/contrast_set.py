"""Cross a premise and a hypothesis with their two edited forms."""

import re
from dataclasses import dataclass, replace

from adversarial_nli.schema import Label, Pair


@dataclass(frozen=True)
class ContrastSet:
    """Each of `premises` supports the hypothesis in its own place, and not the other one."""

    premises: tuple[str, str]
    hypotheses: tuple[str, str]
    kind: str
    same_order: bool | None  # of the two things, in the first hypothesis and in its premise

    @property
    def is_verbatim(self) -> bool:
        return is_piece(self.hypotheses[0], self.premises[0])

    def rows(self, source: Pair, number: int = 1) -> list[Pair]:
        order = {True: ["same_order"], False: ["reversed_order"], None: []}[self.same_order]
        tags = (self.kind, *order, *["verbatim"] * self.is_verbatim)
        labels = (Label.ENTAILMENT, Label.NOT_ENTAILMENT)
        return [
            replace(
                source,
                premise=premise,
                hypothesis=hypothesis,
                label=labels[row != column],
                contrast_hypothesis=self.hypotheses[1 - column],
                contrast_label=labels[row == column],
                tags=(*tags, *["counterfactual"] * row),
                set_id=str(number),
            )
            for row, premise in enumerate(self.premises)
            for column, hypothesis in enumerate(self.hypotheses)
        ]

    @property
    def is_sound(self) -> bool:
        """False if the edit changed nothing, or a premise spells out the wrong hypothesis."""
        crossed = zip(self.hypotheses, reversed(self.premises), strict=True)
        if self.kind == "attachment":  # whose point is that the premise does
            return self.hypotheses[0] != self.hypotheses[1]
        return not any(is_piece(hypothesis, premise) for hypothesis, premise in crossed)


def is_piece(text: str, whole: str) -> bool:
    """Whether `whole` holds the words of `text` in a row, case and punctuation aside."""
    part, everything = (" ".join(re.findall(r"\w+", each.casefold())) for each in (text, whole))
    return f" {part} " in f" {everything} "
