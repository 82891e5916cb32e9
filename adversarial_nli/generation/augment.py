"""Make adversarial rows from a user's own pairs, keeping their other columns, or from documents."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import chain
from pathlib import Path

from datasets import Features, Value

from adversarial_nli.errors import UsageError
from adversarial_nli.generation.documents import DocumentSets
from adversarial_nli.generation.generate import generate
from adversarial_nli.generation.options import AugmentOptions
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.scratch import Spool
from adversarial_nli.runtime.work_folder import work_folder
from adversarial_nli.runtime.workers import batches
from adversarial_nli.schema import (
    SET_SIZE,
    THREE_WAY,
    TWO_WAY,
    Label,
    Pair,
    Skip,
    features,
)
from adversarial_nli.transforms.choice import chosen_transforms, for_documents, makes_sets
from adversarial_nli.transforms.protocol import Unit, rows_of
from adversarial_nli.transforms.registry import FOR_PAIRS, BuiltIn
from adversarial_nli.userdata.columns import ORIGIN
from adversarial_nli.userdata.documents import read_documents
from adversarial_nli.userdata.in_memory import BATCH
from adversarial_nli.userdata.output import row_writer
from adversarial_nli.userdata.pairs import PairReader
from adversarial_nli.userdata.row_blocks import UserRow
from adversarial_nli.userdata.rows import Data, open_rows
from adversarial_nli.userdata.values import Row, column_types

_SKIPPED_COLUMNS = ("transform", "id", "premise", "hypothesis", "label", "reason")
_SKIPS_NAMED = 2
# An input row, a transform's name, and one thing that it made. No name: the input itself.
_Outcomes = Iterable[tuple[UserRow, str | None, Pair | Skip]]


@contextmanager
def augmentation(options: AugmentOptions) -> Iterator["Augmentation"]:
    """Check all the data before any slow work, and keep that work until the block ends well."""
    if (options.data is None) == (options.documents is None):
        raise UsageError("give either a file of labelled pairs or --documents")
    given = _Documents(options) if options.data is None else _Pairs(options.data, options)
    with work_folder(given.key) as cache:
        yield Augmentation(given, *given.made(cache))


class Augmentation:
    """The new rows, as a stream, and the counts of what was made and skipped."""

    def __init__(self, given: "_Pairs | _Documents", features: Features, made: _Outcomes) -> None:
        self._input, self.features, self._outcomes = given, features, made
        self._made: Counter[str] = Counter()
        self._skips: dict[str, Counter[str]] = {t.name: Counter() for t in self._input.transforms}

    def rows(self, *, skipped: Path | None = None) -> Iterator[Row]:
        """The output in the input's order. `skipped` is a file for each skip and its reason."""
        columns = Features(dict.fromkeys(_SKIPPED_COLUMNS, Value("string")))
        with row_writer(skipped, columns) if skipped else nullcontext() as write_skip:
            for row, name, new in self._outcomes:
                source = row.outcome if isinstance(row.outcome, Pair) else None
                if isinstance(new, Pair):
                    if name and source:
                        self._made[name] += 1
                        new = replace(
                            new, tags=tuple(dict.fromkeys((name, *new.tags, *source.tags)))
                        )
                    yield new.to_row() | row.others
                elif name:
                    self._skips[name][new.reason] += 1
                    label = source and source.label.value
                    cells = (name, row.id, row.premise, row.hypothesis, label, new.reason)
                    if write_skip:
                        write_skip(dict(zip(_SKIPPED_COLUMNS, cells, strict=True)))

    def summary(self) -> str:
        """A line for each transform: its yield and its commonest skips, once `rows` has ended."""
        total, lines = self._input.count, []
        for transform in self._input.transforms:
            made, unit = self._made[transform.name], ""
            if makes_sets(transform):
                made, unit = made // SET_SIZE, " sets"
            line = f"{transform.name}: {made:,}{unit} made from {total:,} ({made / total:.1%})"
            if skips := self._skips[transform.name].most_common(_SKIPS_NAMED):
                line += f"; most skips: {', '.join(f'{n:,} {reason}' for reason, n in skips)}"
            lines.append(line)
        return "\n".join(lines)


class _Pairs:
    def __init__(self, data: Data, options: AugmentOptions) -> None:
        if options.limit is not None:
            raise UsageError("--limit is for --documents")
        self._options = options
        given = options.transforms
        self.transforms = chosen_transforms(FOR_PAIRS if given is None else given)
        rows = open_rows(data, options.split, options.options)
        of_sets = list(map(makes_sets, self.transforms))
        self._reader = PairReader(rows, options.options, makes_sets=any(of_sets))
        totals = self._reader.totals
        self.count, self._two_way = totals.kept + sum(totals.dropped.values()), totals.two_way
        self._labels: tuple[Label, ...] = tuple(Label) if any(of_sets) else THREE_WAY
        if totals.two_way or (all(of_sets) and not options.keep_originals):
            self._labels = TWO_WAY
        self._others = column_types((row.others for row in self._reader), rows.features)
        self.key = stable_hash(rows.title, self.count, [each.name for each in self.transforms])

    def made(self, cache: Path) -> tuple[Features, _Outcomes]:
        """The columns and the outcomes. A user's transform is run first, to learn its labels."""
        labels, outcomes = self._labels, self._outcomes(cache)
        if labels == THREE_WAY and not all(isinstance(each, BuiltIn) for each in self.transforms):
            spool = Spool(batches(outcomes, BATCH))
            rows = (new for batch in spool for _, _, new in batch if isinstance(new, Pair))
            if any(Label.NOT_ENTAILMENT in (row.label, row.contrast_label) for row in rows):
                labels = tuple(Label)
            outcomes = chain.from_iterable(spool)
        return Features(features(labels) | self._others), outcomes

    def _outcomes(self, cache: Path) -> _Outcomes:
        options = self._options
        pairs = (row.outcome for row in self._reader if isinstance(row.outcome, Pair))
        generated = generate(
            # A row made from one row of a contrast set is not in that set.
            (replace(self._folded(pair), set_id=None) for pair in pairs),
            self.transforms,
            seed=options.seed,
            workers=options.workers,
            title="Transforming",
            cache=cache,
            unlike_inputs=True,
        )
        for row in self._reader:
            if isinstance(row.outcome, Skip):
                yield from ((row, each.name, row.outcome) for each in self.transforms)
                continue
            source = self._folded(row.outcome)
            row = replace(row, outcome=source)
            if options.keep_originals:
                yield row, None, source
            for name, made in next(generated).items():
                for outcome in made:
                    yield from ((row, name, new) for new in _written(outcome, self._folded))

    def _folded(self, pair: Pair) -> Pair:
        return pair.two_way() if self._two_way else pair


class _Documents:
    def __init__(self, options: AugmentOptions) -> None:
        chosen = for_documents(options.transforms)
        if options.keep_originals:
            raise UsageError("documents have no labelled rows to keep: leave out --keep-originals")
        documents = read_documents(options.documents, options.options, split=options.split)
        self._sets = DocumentSets(
            documents, chosen, seed=options.seed, workers=options.workers, limit=options.limit
        )
        self.transforms, self.key = chosen, self._sets.digest

    @property
    def count(self) -> int:
        return self._sets.sentences_read

    def made(self, cache: Path) -> tuple[Features, _Outcomes]:
        origin = dict.fromkeys(ORIGIN, Value("string"))
        return Features(features(TWO_WAY) | origin), self._outcomes(cache)

    def _outcomes(self, cache: Path) -> _Outcomes:
        for pair, name, new in self._sets.outcomes(cache):
            for each in _written(new, Pair.two_way):
                origin = self._sets.origin(each) if isinstance(each, Pair) else {}
                yield UserRow(pair.id, pair.premise, pair.hypothesis, pair, origin), name, each


def _written(outcome: Unit | Skip, fold: Callable[[Pair], Pair]) -> list[Pair | Skip]:
    return [outcome] if isinstance(outcome, Skip) else [fold(row) for row in rows_of(outcome)]
