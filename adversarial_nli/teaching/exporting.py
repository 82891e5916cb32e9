"""Export a checkpoint to ONNX, in int8 if that keeps its verdicts."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from pathlib import Path

from adversarial_nli.errors import ModelError, UsageError
from adversarial_nli.evaluation.answers import open_answers
from adversarial_nli.evaluation.checking import AnswerChecker, Verdict
from adversarial_nli.evaluation.options import JudgeOptions
from adversarial_nli.models.find import find_model, names_checkpoint
from adversarial_nli.models.huggingface.saved import PASSAGES, RECORD
from adversarial_nli.models.onnx.checker import NETWORK, TOKENIZER
from adversarial_nli.models.settings import SETTINGS, Settings
from adversarial_nli.runtime.files import claimed, expanded, staged
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.options import takes
from adversarial_nli.runtime.processes import on_device
from adversarial_nli.schema import DEFAULT_SEED
from adversarial_nli.teaching.draw import draw
from adversarial_nli.teaching.options import ExportOptions
from adversarial_nli.teaching.parts import genres
from adversarial_nli.userdata.logs import LogRow, read_log

logger = logging.getLogger(__name__)

KEPT = 0.99  # of the verdicts
_FEWEST = 100  # sentences; fewer could not show a loss of one in a hundred
_FILES = (NETWORK, TOKENIZER, SETTINGS, RECORD, PASSAGES)


@dataclass(frozen=True)
class Export:
    """`kept` has, for each precision that was tried, its share of the checkpoint's verdicts."""

    folder: Path
    precision: str
    kept: dict[str, float]


@takes(ExportOptions)
def export_onnx(options: ExportOptions) -> Export:
    """Export an NLI classifier, with its threshold and its way of reading, to run without torch.

    Args:
        model: A Hub id or a folder.
        output: The folder to write, which `load_checker`, `check` and `run` take as a model.
        dataset: Logs or pairs like those that it will meet, to compare verdicts on. They need no
            labels. The default is pairs that come with the package.
        precision: "auto" is int8 if that keeps 99% of the verdicts, and else "fp32".
        threshold: To save in place of the model's own.

    Returns:
        `Export`: its `folder` and `precision`, and the share of verdicts that each one `kept`.

    Example:
        >>> exported = export_onnx("runs/taught/after/model", output="runs/onnx")
    """
    from adversarial_nli.models.huggingface.checker import ClassifierChecker
    from adversarial_nli.models.onnx.export import check_installed, to_int8, to_onnx

    target = Path(options.output).expanduser()
    _check(options, target)
    check_installed()
    samples = _samples(options)
    with claimed(target), staged(target) as draft, on_device("cpu"):
        original = AnswerChecker(find_model(replace(options, precision="fp32")), options)
        draft.mkdir()
        logger.info("Exporting %s", options.model)
        assert isinstance(original.model, ClassifierChecker)
        exported = to_onnx(original.model.classifier, draft)
        settings = _settings(options, original, draft)
        expected = [_verdicts(original, rows) for rows in samples]
        full, kept = (draft / NETWORK).rename(draft.parent / "fp32.onnx"), {}
        for precision in ("int8", "fp32") if options.precision == "auto" else ("fp32",):
            (to_int8 if precision == "int8" else Path.replace)(full, draft / NETWORK)
            replace(settings, onnx=replace(exported, precision=precision)).write(draft)
            copy = AnswerChecker(find_model(JudgeOptions(draft)), JudgeOptions(draft))
            found = (_verdicts(copy, rows) for rows in samples)
            kept[precision] = min(map(_agreement, expected, found))
            if kept[precision] >= KEPT:
                shutil.rmtree(target, ignore_errors=True)
                return Export(target, precision, kept)
        raise ModelError(
            f"even in fp32, the export keeps only {kept['fp32']:.1%} of the verdicts of "
            f"{options.model}, so nothing was written"
        )


def _check(options: ExportOptions, target: Path) -> None:
    options.check_reading()
    options.refuse("an export", "device", "prompt")
    if options.precision not in ("auto", "fp32"):
        raise UsageError(f"--precision is auto or fp32 for an export, not {options.precision}")
    if options.limit < 1:
        raise UsageError(f"--limit must be 1 or more, not {options.limit}")
    if not names_checkpoint(options):
        raise UsageError("only a checkpoint can be exported: give a Hub id or its folder")
    if target.is_file() or target.is_symlink() or {p.name for p in target.glob("*")} - {*_FILES}:
        raise UsageError(f"{target} holds what is not an export: choose another --output")
    if any(target.glob("*")) and not options.overwrite:
        raise UsageError(f"{target} holds an export: choose another --output, or pass --overwrite")


def _samples(options: ExportOptions) -> list[list[LogRow]]:
    """Each must keep its verdicts: the user's rows, and ours if theirs are too few to tell."""
    samples = []
    if options.dataset is not None:
        rows = (row for row in read_log(options.dataset, None, options.options) if row.premise)
        claiming = (row for row in rows if row.claims)
        if own := nsmallest(options.limit, claiming, key=stable_hash):
            samples.append(own)
    if sum(len(row.claims) for rows in samples for row in rows) < _FEWEST:
        pairs = draw(genres(), max(options.limit, _FEWEST), DEFAULT_SEED)
        samples.append([LogRow(p.premise, p.hypothesis, [p.hypothesis]) for [p] in pairs])
    return samples


def _settings(options: ExportOptions, original: AnswerChecker, draft: Path) -> Settings:
    """Copy what the checkpoint records of its training, and return how it was asked to judge."""
    from adversarial_nli.models.huggingface.checkpoint import locate_checkpoint

    found = locate_checkpoint(
        expanded(options.model), options.revision, trust_remote_code=options.trust_remote_code
    )
    for name in (RECORD, PASSAGES):
        if (found.folder / name).is_file():
            shutil.copyfile(found.folder / name, draft / name)
    chosen = found.settings().chosen if options.threshold is None else {}
    return replace(original.windowing.saved(), threshold=original.threshold, chosen=chosen)


def _verdicts(checker: AnswerChecker, rows: list[LogRow]) -> list[Verdict]:
    with open_answers(len(checker.model.labels)) as answers:
        return [each for _, each in checker.verdicts([rows], checker.judge(answers), "comparing")]


def _agreement(expected: Sequence[Verdict], found: Sequence[Verdict]) -> float:
    """The share of answers, or that of sentences if it is less, with the same verdict."""
    answers = list(zip(expected, found, strict=True))
    sentences = [pair for a, b in answers for pair in zip(a.sentences, b.sentences, strict=True)]
    return min(
        sum(a.supported == b.supported for a, b in answers) / len(answers),
        sum(a.supported == b.supported for a, b in sentences) / len(sentences),
    )
