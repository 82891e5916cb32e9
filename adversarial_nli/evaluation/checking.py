"""Check answers that have no labels, with the same judge and the same claims as `run`."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.answers import Answers, Texts, open_answers
from adversarial_nli.evaluation.judge import Judge
from adversarial_nli.evaluation.options import JudgeOptions
from adversarial_nli.evaluation.windows import windowing_for
from adversarial_nli.models.checker import FoundModel, HypothesisTooLong
from adversarial_nli.models.easy_pairs import doubt
from adversarial_nli.runtime.processes import process_count
from adversarial_nli.schema import Label
from adversarial_nli.userdata.logs import LogRow, log_row

logger = logging.getLogger(__name__)

_TOO_LONG = "it is too long for the model"


@dataclass(frozen=True, slots=True)
class CheckedSentence:
    """One claim. `support` is the probability of entailment, and `evidence` the text that gave it.

    If the checker gave no answer, `unreadable` has its reply or the cause, and `support` is 0.
    """

    text: str
    supported: bool
    support: float
    evidence: str
    unreadable: str | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    """An answer is `supported` if it has `sentences` and all are. Its `support` is their least.

    It is true if it is supported, so `assert checker.check(...)` tests the answer.
    """

    sentences: list[CheckedSentence]

    @property
    def supported(self) -> bool:
        return bool(self.sentences) and all(each.supported for each in self.sentences)

    @property
    def support(self) -> float:
        return min((each.support for each in self.sentences), default=0.0)

    @property
    def reason(self) -> str:
        """The verdict in words, with the sentences that failed."""
        if failed := [each.text for each in self.sentences if not each.supported]:
            return f"Not supported: {' | '.join(failed)}"
        return "Every claim is supported." if self.sentences else "The answer makes no claim."

    def __bool__(self) -> bool:
        return self.supported


class AnswerChecker:
    """A loaded model, with its threshold and its way of reading. Threads may share it.

    `threshold` is None if a claim is accepted when entailment is the likeliest label.
    """

    def __init__(self, model: FoundModel, options: JudgeOptions) -> None:
        if process_count() > 1:
            raise UsageError("checking answers takes one process: run it without a launcher")
        self.model, self.traits = model.load(), model.traits
        self.threshold = options.threshold_for(model.traits)
        self.windowing = windowing_for(model.traits, options.long_premise, options.chunk_words)
        self._lock = Lock()
        with open_answers(len(self.model.labels)) as answers:
            easy = self.judge(answers).easy_answers()
        if note := doubt(self.model.name, self.model.labels, easy, self.threshold, model.is_ours):
            logger.warning(note)

    def check(self, contexts: Any, answer: str, *, split: bool = True) -> Verdict:
        """Say whether the contexts support each claim of the answer.

        Args:
            contexts: A text, or a list of texts or of objects that hold them.
            answer: What your system said.
            split: If false, judge the answer whole.

        Returns:
            A `Verdict`, with `supported`, `support`, `reason` and `sentences`.
        """
        rows = [log_row(contexts, answer, split=split)]
        with self._lock, open_answers(len(self.model.labels)) as answers:
            [(_, verdict)] = self.verdicts([rows], self.judge(answers))
        return verdict

    def judge(self, answers: Answers) -> Judge:
        return Judge(self.model, self.traits, answers, self.threshold)

    def verdicts(
        self, blocks: Sequence[list[LogRow]], judge: Judge, title: str | None = None
    ) -> Iterator[tuple[LogRow, Verdict]]:
        """Each row with its verdict, once all have been asked about. A `title` shows progress."""
        too_long: set[str] = set()

        def fits(claim: str) -> bool:
            return claim.replace(" ", "") not in too_long  # a model may have put spaces in

        while True:
            try:
                judge.ask(title, lambda: (_pairs(rows, fits) for rows in blocks), self.windowing)
                break
            except HypothesisTooLong as error:
                if not fits(error.hypothesis):  # it is none of the claims
                    raise
                too_long.add(error.hypothesis.replace(" ", ""))
        said = [label.value for label in self.model.labels]
        for rows in blocks:
            pairs = _pairs(rows, fits)
            columns = judge.columns(pairs, self.windowing, said)
            judged = {pair: self._sentence(pair, columns, n) for n, pair in enumerate(pairs)}
            for row in rows:
                cause = _TOO_LONG if row.premise else None
                sentences = [
                    judged.get((row.premise, claim))
                    or CheckedSentence(claim, False, 0.0, "", cause)
                    for claim in row.claims
                ]
                yield row, Verdict(sentences)

    def _sentence(self, pair: Texts, columns: dict[str, list[Any]], row: int) -> CheckedSentence:
        windows = columns.get(self.windowing.field or "")
        return CheckedSentence(
            text=pair[1],
            supported=columns["prediction"][row] == Label.ENTAILMENT,
            support=columns["probabilities"][row].get(Label.ENTAILMENT, 0.0),
            evidence=(windows and windows[row]) or pair[0],
            unreadable=columns["unreadable"][row],
        )


def _pairs(rows: Iterable[LogRow], fits: Callable[[str], bool]) -> list[Texts]:
    """With no contexts there is nothing to ask, since nothing is supported."""
    return [(row.premise, c) for row in rows if row.premise for c in row.claims if fits(c)]
