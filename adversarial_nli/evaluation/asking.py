"""Put pairs to a checker, each distinct one once in a whole run, and save each part as it comes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
from tqdm.auto import tqdm

from adversarial_nli.errors import ModelError
from adversarial_nli.evaluation.answers import Answers, Keys, Texts, keys_of, positions
from adversarial_nli.models.checker import Checker, Predictions, Traits
from adversarial_nli.runtime.processes import is_main, on_main
from adversarial_nli.runtime.scratch import Spool
from adversarial_nli.runtime.threads import as_finished
from adversarial_nli.runtime.workers import batches

TRIAL = 50  # a run stops if most of its first so many answers cannot be read
SAME_ANSWER = 0.05  # a probability may move this far by rounding, or with its batch
TRIES = 3  # for a saved answer to come again, since a hosted model does not always repeat itself


class Asker:
    """Only the main process touches `answers`."""

    def __init__(self, checker: Checker, traits: Traits, answers: Answers) -> None:
        self._checker, self._traits, self._answers = checker, traits, answers
        self._trial: list[str | None] | None = [] if len(answers.keys) < TRIAL else None

    def count(self, blocks: Iterable[Sequence[Texts]]) -> int:
        """How many distinct pairs lack an answer."""
        return sum(map(len, self._wanted(blocks)))

    def ask(
        self, title: str | None, blocks: Iterable[Sequence[Texts]], *, on_trial: bool = True
    ) -> int:
        """Have the pairs that lack an answer answered, and count them. Every process calls this."""
        work = partial(self._ask, title, blocks, on_trial)
        return work() if self._traits.shared else on_main(work)

    def repeats(self, pairs: list[Texts]) -> bool:
        """Whether the checker still gives these pairs their saved answers. For the main process."""
        for _ in range(TRIES):
            parts, differing = batches(pairs, self._traits.part), list[Texts]()
            for part, found in as_finished(self._answer, parts, self._traits.concurrency):
                self._answers.add_usage(found.usage)
                saved = self._answers[keys_of(part)].probabilities
                gaps = abs(found.probabilities - saved).max(axis=1)
                gaps[list(found.unreadable)] = 1
                differing += compress(part, gaps > SAME_ANSWER)
            if not (pairs := differing):
                return True
        return False

    def _ask(self, title: str | None, blocks: Iterable[Sequence[Texts]], on_trial: bool) -> int:
        queue: list[Sequence[list[Texts]]] = []

        def line_up() -> int:
            queue.append(Spool(self._wanted(blocks)))
            return sum(map(len, queue[0]))

        total = on_main(line_up)
        pairs = (pair for spool in queue for block in spool for pair in block)
        take = partial(next, batches(pairs, self._traits.part), None)
        parts = iter(lambda: on_main(take), None)
        quiet = title is None or not is_main() or None
        with tqdm(total=total, desc=title, unit="pair", leave=False, disable=quiet) as bar:
            for part, found in as_finished(self._answer, parts, self._traits.concurrency):
                on_main(partial(self._keep, part, found, on_trial))
                bar.update(len(part))
        return total

    def _wanted(self, blocks: Iterable[Sequence[Texts]]) -> Iterator[list[Texts]]:
        """The longest of a block come first, so that a part needs little padding."""
        seen: Keys = self._answers.keys
        for pairs in blocks:
            keys, firsts = np.unique(keys_of(pairs), return_index=True)
            new = positions(keys, seen) < 0
            seen = np.insert(seen, seen.searchsorted(keys[new]), keys[new])
            wanted = [pairs[number] for number in np.sort(firsts[new]).tolist()]
            if self._traits.part > 1:
                wanted.sort(key=lambda pair: -len(pair[0]) - len(pair[1]))
            yield wanted

    def _answer(self, part: list[Texts]) -> Predictions:
        checker = self._checker
        found = checker.answer(*zip(*part, strict=True))
        shape, expected = np.shape(found.probabilities), (len(part), len(checker.labels))
        if shape != expected:
            raise ModelError(f"{checker.name} gave probabilities of shape {shape}, not {expected}")
        if not np.isfinite(np.delete(found.probabilities, list(found.unreadable), axis=0)).all():
            raise ModelError(f"{checker.name} gave a probability that is NaN or infinite")
        return replace(found, cut=np.asarray(found.cut, np.bool_))

    def _keep(self, part: list[Texts], found: Predictions, on_trial: bool) -> None:
        keys = keys_of(part)
        self._answers.add(keys, found)
        if on_trial and self._traits.is_opaque:
            self._answers.offer_witnesses(part, keys, found)
        if self._trial is None or not on_trial:
            return
        # A premise that did not fit is asked again in windows, so its reply shows nothing.
        self._trial += map(found.unreadable.get, np.flatnonzero(~found.cut).tolist())
        replies = [reply for reply in self._trial[:TRIAL] if reply is not None]
        if 2 * len(replies) > TRIAL:
            self._answers.forget_unreadable()
            raise ModelError(
                f"{len(replies)} of the first {len(self._trial[:TRIAL])} answers of "
                f"{self._checker.name} are unreadable, such as {replies[0][:200]!r}: "
                "change --prompt, or the model, so that it answers yes or no"
            )
        if len(self._trial) >= TRIAL:
            self._trial = None
