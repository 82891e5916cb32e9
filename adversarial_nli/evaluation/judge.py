"""Judge pairs, reading a long premise in windows. Both `run` and `check` do so through this."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, starmap

import numpy as np

from adversarial_nli.evaluation.answers import Answers, Texts, keys_of
from adversarial_nli.evaluation.asking import Asker
from adversarial_nli.evaluation.evidence import ChosenEvidence
from adversarial_nli.evaluation.results import Columns
from adversarial_nli.evaluation.windows import Windowing
from adversarial_nli.models.checker import Checker, Predictions, Traits, choose
from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES
from adversarial_nli.runtime.processes import on_main
from adversarial_nli.schema import Label

logger = logging.getLogger(__name__)

EASY = list(zip(PREMISES, HYPOTHESES, strict=True))
DECIMALS = 6


class Judge:
    """Remembers its answers, since one configuration's twins are another's rows."""

    def __init__(
        self, checker: Checker, traits: Traits, answers: Answers, threshold: float | None = None
    ) -> None:
        self._labels, self._answers, self._threshold = checker.labels, answers, threshold
        self._yes = checker.labels.index(Label.ENTAILMENT)
        self._asker = Asker(checker, traits, answers)
        self._easy = getattr(checker, "easy", None)  # if it was asked them as it loaded
        self._evidence = ChosenEvidence()

    def easy_answers(self) -> Predictions:
        """Every process calls this."""
        if isinstance(known := self._easy, Predictions):
            on_main(lambda: self._answers.add(keys_of(EASY), known))
        self._asker.ask("easy pairs", [EASY], on_trial=False)
        return on_main(lambda: self._answers[keys_of(EASY)])

    def confirms_saved(self) -> bool:
        """Whether the model still gives a sample of its saved answers. It warns either way."""
        if not (sample := self._answers.witnesses()):
            return False
        if is_same := self._asker.repeats(sample):
            logger.warning(f"resuming: a sample of {len(sample)} saved answers was confirmed")
        else:
            logger.warning("starting afresh: the model no longer gives the answers that were saved")
        return is_same

    def ask(
        self, title: str | None, blocks: Callable[[], Iterable[list[Texts]]], windowing: Windowing
    ) -> None:
        """Run the model on the new pairs, under a progress bar if there is a `title`."""
        # Only its answers show which windows did not fit, so those are asked in a next round.
        while self._asker.ask(title, self._pieces(blocks(), windowing)) and windowing.field:
            pass

    def _pieces(self, blocks: Iterable[list[Texts]], windowing: Windowing) -> Iterator[list[Texts]]:
        return (self._windows(pairs, windowing)[1] for pairs in blocks)

    def _windows(
        self, pairs: list[Texts], windowing: Windowing
    ) -> tuple[Sequence[int], list[Texts]]:
        """The pairs that stand for these, as far as is known, and the number of each one's own."""
        owners: Sequence[int] = range(len(pairs))
        pieces, windowing = pairs, replace(windowing, choose=self._evidence)
        if windowing.eager:
            owners, pieces = _divided(owners, pairs, starmap(windowing.first, pairs))
        while windowing.field and (cut := self._answers[keys_of(pieces)].cut).any():
            texts = (
                windowing.smaller(*piece) if too_long else piece[:1]
                for piece, too_long in zip(pieces, cut, strict=True)
            )
            coarser, (owners, pieces) = pieces, _divided(owners, pieces, texts)
            if pieces == coarser:
                break
        return owners, pieces

    def _best(self, owners: Sequence[int], found: Predictions) -> list[int]:
        """For each owner, the number of its window with the most support.

        A window with no readable answer might have been the best, unless another one accepts.
        """
        support, best = np.nan_to_num(found.probabilities[:, self._yes], nan=-1), []
        accepts = (support >= 0) & (choose(found.probabilities, self._labels) == self._yes)
        for _, group in groupby(range(len(owners)), owners.__getitem__):
            own = list(group)
            top, unread = max(own, key=support.item), [n for n in own if n in found.unreadable]
            best.append(unread[0] if unread and not accepts[top] else top)
        return best

    def columns(self, pairs: list[Texts], windowing: Windowing, said: list[str]) -> Columns:
        """The fields that the answers to these pairs give. `said` names the model's labels."""
        if not pairs:
            return {}
        columns: Columns = {"unreadable": [None] * len(pairs)}
        owners, pieces = self._windows(pairs, windowing)
        found = self._answers[keys_of(pieces)]
        if windowing.field and pieces != pairs:
            best, cut = self._best(owners, found), np.bincount(owners, found.cut) > 0
            chosen = [pieces[number] for number in best]
            found = replace(self._answers[keys_of(chosen)], cut=cut)
            columns[windowing.field] = [
                piece[0] if piece != pair else None
                for piece, pair in zip(chosen, pairs, strict=True)
            ]
        # A threshold applies to what is saved, so that a report finds the same.
        saved = found.probabilities.astype(np.float64).round(DECIMALS)
        judged = found.probabilities if self._threshold is None else saved
        choices = choose(judged, self._labels, self._threshold).tolist()
        names = [label.value for label in self._labels]
        columns["prediction"] = [said[choice] for choice in choices]
        columns["probabilities"] = [dict(zip(names, row, strict=False)) for row in saved.tolist()]
        columns["cut"] = found.cut.tolist()
        for row, reply in found.unreadable.items():
            columns["prediction"][row], columns["probabilities"][row] = None, {}
            columns["unreadable"][row] = reply
        return columns


def _divided(
    owners: Sequence[int], pairs: list[Texts], windows: Iterable[Sequence[str]]
) -> tuple[list[int], list[Texts]]:
    """A pair for each of the `windows` of each pair's premise, and its owner."""
    numbers, pieces = [], []
    for owner, (_, hypothesis), texts in zip(owners, pairs, windows, strict=True):
        for text in texts:
            numbers.append(owner)
            pieces.append((text, hypothesis))
    return numbers, pieces
