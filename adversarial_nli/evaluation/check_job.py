"""Check a file of logs, write a line for each answer, and go on from where a kill left it."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from heapq import heappush, heappushpop
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.answers import open_answers
from adversarial_nli.evaluation.checking import AnswerChecker, CheckedSentence, Verdict
from adversarial_nli.evaluation.options import CheckOptions
from adversarial_nli.models.checker import FoundModel
from adversarial_nli.runtime.files import claimed, sha256, staged
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.scratch import Spool
from adversarial_nli.runtime.workers import batches
from adversarial_nli.userdata.logs import LogRow, read_log
from adversarial_nli.userdata.values import to_json

logger = logging.getLogger(__name__)

SHOWN = 100  # sentences on the page
_ROWS_AT_ONCE = 256


@dataclass
class Checked:
    """What a log's verdicts add up to."""

    dataset: str
    model: str
    threshold: float | None
    answers: int = 0
    supported: int = 0
    without_claims: int = 0
    without_contexts: int = 0
    sentences: int = 0
    rejected: int = 0
    unreadable: int = 0
    _least: list[tuple[float, int, CheckedSentence, LogRow]] = field(default_factory=list)

    def add(self, row: LogRow, verdict: Verdict) -> None:
        self.answers += 1
        self.supported += verdict.supported
        self.without_claims += not row.claims
        self.without_contexts += not row.premise
        for sentence in verdict.sentences:
            self.sentences += 1
            self.rejected += not sentence.supported
            self.unreadable += sentence.unreadable is not None
            if row.premise and sentence.unreadable is None:
                push = heappush if len(self._least) < SHOWN else heappushpop
                push(self._least, (-sentence.support, -self.sentences, sentence, row))

    @property
    def least_supported(self) -> list[tuple[CheckedSentence, LogRow]]:
        """Of the sentences that the checker judged."""
        return [(sentence, row) for *_, sentence, row in sorted(self._least, reverse=True)]


class CheckJob:
    """Reads the whole log as it is made, so that a fault in it shows before a model is loaded."""

    def __init__(self, options: CheckOptions) -> None:
        options.check_reading()
        self._options, self.output = options, Path(options.output).expanduser()
        if self.output.suffix.lower() != ".jsonl":
            raise UsageError(f"--output {self.output}: the name must end in .jsonl")
        self.page = self.output.with_suffix(".html")
        self._work = self.output.with_name(f".{self.output.name}.work")
        self._record = self._work / "written.json"
        for path in self.output, self.page:
            if path.resolve() == Path(options.dataset).expanduser().resolve():
                raise UsageError(f"writing {path} would change the input: choose another --output")
            if path.exists() and not path.is_file():
                raise UsageError(f"{path} exists and is not a file")
        rows = read_log(options.dataset, options.split, options.options)
        self._blocks = Spool(batches(rows, _ROWS_AT_ONCE))

    def run(self, model: FoundModel, page: Callable[[Checked], str]) -> Checked:
        options = self._options
        reading = (options.threshold, options.long_premise, options.chunk_words)
        name = model.revision or str(options.model)
        traits = model.traits
        request = stable_hash(name, traits.details, traits.precision, options.label_order, reading)
        with claimed(self.output):
            self._check_outputs(request)
            checker = AnswerChecker(model, options)
            self._work.mkdir(mode=0o700, exist_ok=True)
            found = Checked(str(options.dataset), checker.model.name, checker.threshold)
            with staged(self.output) as lines, staged(self.page) as html:
                with lines.open("w", encoding="utf-8", newline="\n") as file:
                    for row, verdict in self._verdicts(checker):
                        found.add(row, verdict)
                        file.write(f"{_line(row, verdict)}\n")
                html.write_text(page(found), encoding="utf-8")
                self._note_written(request, found.answers, [lines, html])
        return found

    def _verdicts(self, checker: AnswerChecker) -> Iterator[tuple[LogRow, Verdict]]:
        """The saved answers outlast the run, so a log that has grown costs only its new rows."""
        model, traits = checker.model, checker.traits
        labels = [label.value for label in model.labels]
        key = stable_hash(model.fingerprint, labels, traits.details, version("adversarial-nli"))
        with open_answers(len(labels), self._work / "answers.sqlite", key) as answers:
            judge = checker.judge(answers)
            if self._options.overwrite or (traits.is_opaque and not judge.confirms_saved()):
                answers.forget()
            elif saved := len(answers.keys):
                logger.info(f"resuming with {saved:,} saved answers")
            yield from checker.verdicts(self._blocks, judge, "checking")
            if traits.is_opaque:  # it may have changed by the next run
                answers.forget()

    def _check_outputs(self, request: str) -> None:
        """Replace only what the same command wrote, of this log or of the start of it."""
        ours: list[str] = []
        with suppress(OSError, ValueError, KeyError, TypeError):
            earlier = json.loads(self._record.read_bytes())
            if earlier["key"] == self._key(request, earlier["rows"]):
                ours = earlier["files"]
        for path in self.output, self.page:
            if path.exists() and not self._options.overwrite and sha256(path) not in ours:
                raise UsageError(f"{path} exists: choose another --output, or pass --overwrite")

    def _note_written(self, request: str, rows: int, drafts: list[Path]) -> None:
        """Before the files appear. Those that they replace count too, in case of a kill between."""
        files: Iterable[Path] = filter(Path.exists, (*drafts, self.output, self.page))
        record = {"key": self._key(request, rows), "rows": rows, "files": list(map(sha256, files))}
        with staged(self._record) as draft:
            draft.write_text(json.dumps(record))

    def _key(self, request: str, rows: int) -> str:
        first = islice(chain.from_iterable(self._blocks), rows)
        return stable_hash(request, [stable_hash(each) for each in batches(first, _ROWS_AT_ONCE)])


def _line(row: LogRow, verdict: Verdict) -> str:
    return to_json(
        {
            "id": row.id,
            "question": row.question or None,
            "answer": row.answer,
            "supported": verdict.supported,
            "support": verdict.support,
            "sentences": list(map(asdict, verdict.sentences)),
        }
    )
