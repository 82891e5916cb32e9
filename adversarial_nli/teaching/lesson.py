"""The rows that `teach` trains on, and those that it holds out to score."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from adversarial_nli.errors import UsageError
from adversarial_nli.evaluation.selection import RowSet
from adversarial_nli.generation.documents import DocumentSets
from adversarial_nli.schema import DOCUMENTS, SET_SIZE, Label, Pair
from adversarial_nli.teaching import parts
from adversarial_nli.teaching.answers import answer_sets, supported_claims
from adversarial_nli.teaching.draw import draw, halved, kind_of, trimmed
from adversarial_nli.teaching.holding_out import HOLD_OUT_ONE_IN, hold_out, leaking, without
from adversarial_nli.teaching.options import TeachOptions
from adversarial_nli.teaching.parts import PARTS, Rows
from adversarial_nli.transforms.choice import for_documents, makes_sets, own_kinds
from adversarial_nli.transforms.registry import KINDS
from adversarial_nli.userdata.documents import Document
from adversarial_nli.userdata.values import Row

logger = logging.getLogger(__name__)

_DISTILLED = "genres"
_SHIPPED = {
    "prose": parts.prose_sets,
    "written": parts.written_sets,
    _DISTILLED: parts.genres,
}


@dataclass
class Lesson:
    """Rows by the name of their part; none is empty. `notes` say what it could not have.

    On the rows of `distil` the model is to keep its own answers, so their labels go unused.
    `passages` are each part's premises as they were before they were trimmed.
    `held_out` are the rows from the user's documents that are scored, and `origins` names, by id,
    the document and the page of each. `own_kinds` are the user's, among those that made them.
    `left_out` holds the premises of the user's added rows that must not be trained on.
    """

    train: dict[str, list[Pair]] = field(default_factory=dict)
    distil: dict[str, list[Pair]] = field(default_factory=dict)
    passages: dict[str, list[str]] = field(default_factory=dict)
    held_out: list[Pair] = field(default_factory=list)
    origins: dict[str, Row] = field(default_factory=dict)
    own_kinds: dict[str, dict[str, str]] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        logger.warning(text)
        self.notes.append(text)


def check_lesson(options: TeachOptions) -> None:
    """Raise unless `without` names only parts and kinds, and each part has room for a set."""
    own = (each.name for each in for_documents(options.transforms) if makes_sets(each))
    kinds = dict.fromkeys([*KINDS, *own])
    if unknown := sorted(options.left_out - {*PARTS, *kinds}):
        raise UsageError(
            f"--without {unknown[0]}: the parts are {', '.join(PARTS)}, "
            f"and the kinds are {', '.join(kinds)}"
        )
    if any(_most(name, options) < SET_SIZE for name in PARTS):
        raise UsageError(f"--train-limit and --mix must give a part {SET_SIZE} rows, for one set")


def make_lesson(
    options: TeachOptions,
    documents: Iterable[Document] | None,
    scored: Iterable[str],
    train_on: Sequence[RowSet] = (),
    distil_on: Sequence[RowSet] = (),
) -> Lesson:
    """A lesson with none of the `scored` premises, for a user who adds the other two arguments.

    The same arguments give the same rows, and a second time nothing is parsed.
    """
    lesson, seed, left_out = Lesson(), options.seed, options.left_out
    offered = {name: list(read()) for name, read in _SHIPPED.items() if name not in left_out}
    if documents is not None:
        own = _split_documents(documents, options, lesson)
        offered |= {} if DOCUMENTS in left_out else {DOCUMENTS: own}
    drawn = {name: _draw_part(name, units, options) for name, units in offered.items()}
    added = [text for rows in (*train_on, *distil_on) for text in rows.dataset["premise"]]
    made = (row.premise for unit in chain(*drawn.values()) for row in unit)
    held = (row.premise for row in lesson.held_out)
    scored = dict.fromkeys(chain(scored, held))
    leaks = leaking(dict.fromkeys(chain(made, added)), scored)
    lesson.left_out = leaks.intersection(added)
    drawn = {name: list(without(units, leaks)) for name, units in drawn.items()}
    claims = supported_claims(rows for rows in train_on if rows.file)
    if "answers" not in left_out and (safe := [c for c in claims if c.premise not in leaks]):
        sets = answer_sets(
            safe,
            [each for each in for_documents(options.transforms) if each.name not in left_out],
            most=_most("answers", options) // 2,
            seed=seed,
            workers=options.workers,
            output=Path(options.output).expanduser() / ".answers",
        )
        drawn["answers"] = _draw_part("answers", without(sets, leaks), options)
    short = {
        name: [_labelled(trimmed(unit, seed)) for unit in units] for name, units in drawn.items()
    }
    # What is left of a passage may repeat a scored one, though the whole did not.
    repeats = leaking({row.premise for unit in chain(*short.values()) for row in unit}, scored)
    for name, kept in short.items():
        units = halved(list(without(kept, repeats)), _most(name, options), seed)
        if rows := list(chain(*units)):
            (lesson.distil if name == _DISTILLED else lesson.train)[name] = rows
            lesson.passages[name] = [row.premise for unit in drawn[name] for row in unit]
        elif name not in _SHIPPED:
            lesson.note(
                f"The {name} give nothing to teach: they have no contrast set that is not scored, "
                "a repeat of one that is, or of a kind that is left out."
            )
    return lesson


def _split_documents(
    documents: Iterable[Document], options: TeachOptions, lesson: Lesson
) -> list[Rows]:
    """Hold out some of their sets in the lesson, and return the others."""
    seed = options.seed if options.sample_seed is None else options.sample_seed
    limit = max(SET_SIZE, _most(DOCUMENTS, options) * HOLD_OUT_ONE_IN // (HOLD_OUT_ONE_IN - 1))
    kinds = for_documents(options.transforms)
    sets = DocumentSets(documents, kinds, seed=seed, workers=options.workers, limit=limit)
    train, held = hold_out(list(sets.private_sets(options.output)), seed)
    lesson.held_out, lesson.own_kinds = list(chain(*held)), own_kinds(kinds)
    lesson.origins = {row.id: sets.origin(row) for row in lesson.held_out}
    return train


def _draw_part(name: str, offered: Iterable[Rows], options: TeachOptions) -> list[Rows]:
    left_out = options.left_out
    usable = (unit for unit in offered if kind_of(unit) not in left_out)
    return draw(usable, _most(name, options), options.seed)


def _most(name: str, options: TeachOptions) -> int:
    usual = PARTS[name].rows
    return (options.mix or {}).get(name, min(usual, options.train_limit or usual))


def _labelled(unit: Rows) -> Rows:
    """Swapped roles contradict, as in the paper. Other false rows are merely not entailed."""
    if kind_of(unit) != "role_swap":
        return unit
    return [
        replace(row, label=Label.CONTRADICTION)
        if row.label is Label.NOT_ENTAILMENT
        else replace(row, contrast_label=Label.CONTRADICTION)
        for row in unit
    ]
