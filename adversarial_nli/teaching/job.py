"""Score a model, train it on the lesson, score it again, and compare."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from pathlib import Path
from typing import Any

from adversarial_nli.api import score, train_and_score
from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.results import Results
from adversarial_nli.evaluation.run_folder import RunFolder
from adversarial_nli.evaluation.selection import RowSet, Selection
from adversarial_nli.models.checker import Traits
from adversarial_nli.models.settings import read_settings
from adversarial_nli.report.changes import what_changed
from adversarial_nli.report.compare import Comparison, compare
from adversarial_nli.report.page import comparison_page
from adversarial_nli.runtime.files import staged
from adversarial_nli.runtime.options import takes
from adversarial_nli.runtime.processes import on_main
from adversarial_nli.schema import DOCUMENTS, PROSE_CONFIG, TWO_WAY, Label, Pair
from adversarial_nli.teaching.card import model_card
from adversarial_nli.teaching.lesson import Lesson, check_lesson, make_lesson
from adversarial_nli.teaching.options import ADDED_ROWS, TeachOptions
from adversarial_nli.teaching.parts import PARTS
from adversarial_nli.teaching.threshold import Calibration, threshold_note
from adversarial_nli.teaching.trainable import check_trainable
from adversarial_nli.training.data import given_sets
from adversarial_nli.training.options import TrainOptions
from adversarial_nli.userdata.dataset import pairs_dataset
from adversarial_nli.userdata.documents import read_documents
from adversarial_nli.userdata.rows import as_sets
from adversarial_nli.userdata.values import to_json

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Taught:
    """What `teach` found. `changes` says in sentences what improved and what got worse."""

    before: Results
    after: Results
    changes: list[str]
    model: Path
    report: Path
    comparison: Comparison = field(repr=False)


@takes(TeachOptions)
def teach(options: TeachOptions) -> Taught:
    """Teach an NLI checkpoint to catch more mistakes, and compare it with what it was.

    The other keywords are those of `train`, and the same call again resumes.

    Args:
        model: An NLI classifier: a Hub id or a folder.
        output: The folder for the runs `before/` and `after/`, the model `after/model/`, the rows
            that were made (`lesson.jsonl`) and `report.html`.
        documents: Texts, files or folders of your own to learn from too. Some are held out.
        transforms: The sets to make: names, "FILE.py:NAME", `Transform`s or `Kind`s.
        train_on: Labelled pairs or logs to train on too. The supported ones also give sets.
        without: Kinds of set, or parts, to leave out of the lesson.
        distil_on: More pairs on which the model is to keep its present answers.
        validate_on: Labelled pairs or logs on which to choose the threshold that is saved.
        max_false_accepts: Choose it for this rate, and not for the best balanced accuracy.
        limit: Score at most this many rows of each set.

    Returns:
        `Taught`: the `Results` `before` and `after`, the `changes` in sentences, and the paths
        `model` and `report`.

    Example:
        >>> taught = teach("cross-encoder/nli-MiniLM2-L6-H768", output="runs/taught")
        >>> print(*taught.changes)
    """
    check_lesson(options)
    traits = check_trainable(options)
    folder = _Folder(Path(options.output).expanduser())
    folder.check(options)
    options = replace(
        options, configs=options.configs or [PROSE_CONFIG], long_premise=_reading(options, traits)
    )
    selection = _selection(options)
    added_train, added_distil = _added_sets(options)
    if "answers" in options.left_out or not any(rows.file for rows in added_train):
        options.check_transforms()  # only the user's own rows give sets
    documents = None
    if options.documents is not None:
        documents = read_documents(options.documents, options.options)
    calibration = Calibration(options, TrainOptions(**_arguments(options, TrainOptions)), traits)
    premises = (
        text for rows in chain(selection, calibration.sets) for text in rows.dataset["premise"]
    )
    lesson = on_main(lambda: make_lesson(options, documents, premises, added_train, added_distil))
    train_on = [*_row_sets(lesson.train, lesson), *_unscored(added_train, lesson)]
    distil_on = [*_row_sets(lesson.distil, lesson), *_unscored(added_distil, lesson)]
    if not train_on:
        raise UsageError("--without leaves nothing to train on")

    scored = as_sets(options.dataset)
    if documents is not None:
        scored = [_held_out(lesson, documents.tally.lines_with_causes()), *scored]
    logger.info("Scoring the model as it is")
    before = score(**_arguments(options, ScoreOptions, dataset=scored, output=folder.before.path))
    known = {rows.name for rows in train_on + distil_on}
    # One epoch leaves no weights to choose between, so it holds out no rows to choose them by.
    training = TrainOptions(
        **_arguments(
            options,
            TrainOptions,
            dataset=scored,
            output=folder.after.path,
            train_on=train_on,
            distil_on=distil_on,
            validate_on=[] if options.epochs == 1 else options.validate_on,
            mix={name: rows for name, rows in (options.mix or {}).items() if name in known},
        )
    )
    after = train_and_score(training, calibration.save)
    notes = [*lesson.notes, threshold_note(read_settings(folder.model))]
    found = compare(folder.before, folder.after)
    found = replace(found, notes=[*notes, *found.notes])
    changes = what_changed(found)
    card = model_card(after, changes, notes)
    on_main(lambda: folder.write(lesson, card, found, overwrite=options.overwrite))
    return Taught(before, after, changes, folder.model, folder.page, found)


class _Folder:
    def __init__(self, path: Path) -> None:
        self.before, self.after = RunFolder(path / "before"), RunFolder(path / "after")
        self.page, self.rows = path / "report.html", path / "lesson.jsonl"
        self.model = self.after.path / "model"
        self.card = self.model / "README.md"

    def check(self, options: TeachOptions) -> None:
        """Raise if teaching here would replace an input, or a file that no lesson wrote."""
        given = (options.model, options.train_on, options.distil_on, options.dataset)
        paths = (each for data in given for each in as_sets(data) if isinstance(each, str | Path))
        for path in paths:
            if Path(path).expanduser().resolve() in (self.rows.resolve(), self.model.resolve()):
                raise UsageError(f"teaching would replace {path}: choose another --output")
        for run in self.before, self.after:
            run.claim("", None, overwrite=True)  # whether it can be written at all
        if not (options.overwrite or self.before.results_file.exists()):
            for file in filter(Path.exists, (self.page, self.rows)):
                raise RunFolder(file.parent).taken(f"a {file.name} of its own")

    def write(self, lesson: Lesson, card: str, comparison: Comparison, *, overwrite: bool) -> None:
        """A card that is there stays, since its user may have added to it. A new model has none."""
        parts = lesson.train | lesson.distil
        rows = ({"part": name, **row.to_row()} for name, part in parts.items() for row in part)
        texts = {
            self.rows: "".join(f"{to_json(row)}\n" for row in rows),
            self.page: comparison_page([comparison]),
        }
        if overwrite or not self.card.exists():
            texts[self.card] = card
        for path, text in texts.items():
            with staged(path) as draft:
                draft.write_text(text, encoding="utf-8")


def _reading(options: TeachOptions, traits: Traits) -> str | None:
    """An NLI model is to read as little as the lesson's premises hold, unless it has a way."""
    has_way = options.chunk_words is not None or traits.long_premise or not traits.reads_sentences
    return options.long_premise or (None if has_way else "sentences")


def _selection(options: TeachOptions) -> Selection:
    """The sets to score, other than the lesson's own. No configuration is built yet."""
    if options.split == "train":
        raise UsageError("teach trains on the train split: score validation or test")
    options.check_reading()
    selection = Selection(ScoreOptions(**_arguments(options)))
    taken = {name.casefold() for name in selection.names}
    if options.documents is not None and DOCUMENTS in taken:
        raise UsageError(f"teach has a set called {DOCUMENTS!r}: rename that --dataset file")
    return selection


def _added_sets(options: TeachOptions) -> tuple[list[RowSet], list[RowSet]]:
    """What the user adds to train on and to distil on, with all their training data checked."""
    limit, mix = options.train_limit or ADDED_ROWS, options.mix or {}
    # An added set that has a part's name gets another, here and in `mix`.
    renamed = {name: f"added_{name}" for name in PARTS}
    own = {name: rows for name, rows in mix.items() if name not in PARTS}
    own |= {name: mix[new] for name, new in renamed.items() if new in mix}
    training = TrainOptions(**_arguments(options, TrainOptions, train_limit=limit, mix=own))
    train, distil = (
        [replace(s, name=renamed.get(s.name, s.name)) for s in given_sets(each, training)]
        for each in (options.train_on, options.distil_on)
    )
    known = dict.fromkeys([*PARTS, *(rows.name for rows in train + distil)])
    if unknown := [name for name in options.mix or () if name not in known]:
        raise UsageError(f"--mix {unknown[0]}: the training sets are {', '.join(known)}")
    return train, distil


def _unscored(sets: list[RowSet], lesson: Lesson) -> list[RowSet]:
    """The sets without the rows, and the contrast sets, that the lesson leaves out."""
    kept = []
    for rows in sets:
        columns = rows.dataset.select_columns(["id", "set_id", "premise"]).to_list()
        units = [row["set_id"] or row["id"] for row in columns]
        leaks = {row["set_id"] or row["id"] for row in columns if row["premise"] in lesson.left_out}
        chosen = [number for number, unit in enumerate(units) if unit not in leaks]
        if lost := len(units) - len(chosen):
            lesson.note(
                f"{lost:,} of the {len(units):,} rows of {rows.name} are not trained on, since "
                "their passages are scored."
            )
        if chosen:
            kept.append(replace(rows, dataset=rows.dataset.select(chosen, keep_in_memory=True)))
    return kept


def _arguments(options: TeachOptions, kind: Any = ScoreOptions, **changes: Any) -> dict[str, Any]:
    """The options that `kind` has too. The documents reach it as sets that are already made."""
    shared = (each.name for each in fields(kind) if each.name not in ("documents", "transforms"))
    return {name: getattr(options, name) for name in shared} | changes


def _row_sets(parts: dict[str, list[Pair]], lesson: Lesson) -> list[RowSet]:
    """A part may hold both contradictions and rows that are merely not entailed."""
    return [
        RowSet(
            name,
            pairs_dataset(((row, {}) for row in rows), tuple(Label), documents=False),
            PARTS[name].about,
            passages=lesson.passages[name],
        )
        for name, rows in parts.items()
    ]


def _held_out(lesson: Lesson, reading: Iterable[str]) -> RowSet:
    pairs = ((row, lesson.origins[row.id]) for row in lesson.held_out)
    rows = pairs_dataset(pairs, TWO_WAY, documents=True)
    about = PARTS[DOCUMENTS].about
    return RowSet(DOCUMENTS, rows, about, own_kinds=lesson.own_kinds, reading=tuple(reading))
