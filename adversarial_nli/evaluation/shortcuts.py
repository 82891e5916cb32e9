"""Hold a model's answers on contrast sets against those of the word rules, set by set."""

from array import array
from collections import defaultdict
from dataclasses import replace

import numpy as np

from adversarial_nli.evaluation import word_rules
from adversarial_nli.evaluation.intervals import interval
from adversarial_nli.evaluation.results import Figures, ScoredRow
from adversarial_nli.schema import SET_SIZE


class SetLedger:
    """Takes the rows of sets one at a time, and keeps a few numbers for each whole set.

    A view is a number for some of the rows. It holds the sets whose every row is in it.
    """

    def __init__(self) -> None:
        self._open: dict[str | None, list[tuple[ScoredRow, set[int]]]] = defaultdict(list)
        self._margins, self._passed, self._groups = array("f"), array("b"), array("q")
        self._members: dict[int, array[int]] = defaultdict(lambda: array("i"))

    def add(self, row: ScoredRow, views: set[int]) -> str:
        """Returns the group of the set's first row."""
        (members := self._open[row.set_id]).append((row, views))
        group = members[0][0].group_id
        if len(members) == SET_SIZE:
            rows, each_views = zip(*self._open.pop(row.set_id), strict=True)
            for view in views.intersection(*each_views):
                self._members[view].append(len(self._passed))
            self._margins.frombytes(word_rules.margin(rows).tobytes())
            self._passed.append(all(each.prediction == each.label for each in rows))
            self._groups.append(hash(group))
        return group

    def compared(self, view: int, figures: Figures) -> Figures:
        """The figures of a view, with what the rules get on its sets, if it has any."""
        if view not in self._members:
            return figures
        sets = np.asarray(self._members[view])
        rules = word_rules.passes(np.reshape(self._margins, (len(self._passed), 2, -1))[sets])
        lead = np.asarray(self._passed)[sets] - max(rules.values(), key=np.count_nonzero)
        ci95 = interval(lead.tolist(), np.asarray(self._groups)[sets].tolist(), bounds=(-1, 1))
        return replace(figures, shortcuts=word_rules.accuracies(rules), lead_ci95=ci95)
