"""Make adversarial rows from a user's own pairs, keeping their other columns, or from documents."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from datasets import Features, Value

from adversarial_nli.errors import UsageError
from adversarial_nli.generation.documents import DocumentSets
from adversarial_nli.generation.generate import generate
from adversarial_nli.generation.options import AugmentOptions
from adversarial_nli.schema import (
    SET_CONFIGS,
    SET_SIZE,
    THREE_WAY,
    TWO_WAY,
    Label,
    Pair,
    Skip,
    features,
)
from adversarial_nli.transforms.table import DEFAULT_TRANSFORMS, chosen_transforms
from adversarial_nli.userdata.dataset import DOCUMENT
from adversarial_nli.userdata.documents import read_documents
from adversarial_nli.userdata.output import row_writer
from adversarial_nli.userdata.pairs import PairReader, UserRow
from adversarial_nli.userdata.rows import Data, open_rows
from adversarial_nli.userdata.values import Row, column_types

_SKIPPED_COLUMNS = ("transform", "id", "premise", "hypothesis", "label", "reason")
# An input row, a transform's name, and one thing that it made. No name: the input itself.
_Outcomes = Iterator[tuple[UserRow, str | None, Pair | Skip]]


class Augmentation:
    """Reads and checks the whole of the data before any slow work; then streams the new rows."""

    def __init__(self, options: AugmentOptions) -> None:
        if (options.data is None) == (options.documents is None):
            raise UsageError("give either a file of labelled pairs or --documents")
        self._input = _Documents(options) if options.data is None else _Pairs(options.data, options)
        self.features = self._input.features
        self._made: Counter[str] = Counter()
        self._skips: dict[str, Counter[str]] = {t.name: Counter() for t in self._input.transforms}

    def rows(self, *, skipped: Path | None = None) -> Iterator[Row]:
        """The output in the input's order. `skipped` is a file for each skip and its reason."""
        columns = Features(dict.fromkeys(_SKIPPED_COLUMNS, Value("string")))
        with row_writer(skipped, columns) if skipped else nullcontext() as write_skip:
            for row, name, new in self._input.outcomes():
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
        """Each transform's yield and its skips by reason, once `rows` has run to its end."""
        total, lines = self._input.count, []
        for name, skips in self._skips.items():
            made, unit = self._made[name], ""
            if name in SET_CONFIGS:
                made, unit = made // SET_SIZE, " sets"
            lines.append(f"{name}: {made:,}{unit} made from {total:,} ({made / total:.1%})")
            lines += [f"{count:>11,}  {reason}" for reason, count in skips.most_common()]
        return "\n".join(lines)


class _Pairs:
    def __init__(self, data: Data, options: AugmentOptions) -> None:
        if options.limit is not None:
            raise UsageError("--limit is for --documents")
        self._options = options
        given = options.transforms
        self.transforms = chosen_transforms(DEFAULT_TRANSFORMS if given is None else given)
        rows = open_rows(data, options.split, options.options)
        makes_sets = [each.name in SET_CONFIGS for each in self.transforms]
        self._reader = PairReader(rows, options.options, makes_sets=any(makes_sets))
        totals = self._reader.totals
        self.count, self._two_way = totals.kept + sum(totals.dropped.values()), totals.two_way
        labels: tuple[Label, ...] = tuple(Label) if any(makes_sets) else THREE_WAY
        if totals.two_way or (all(makes_sets) and not options.keep_originals):
            labels = TWO_WAY
        others = column_types((row.others for row in self._reader), rows.features)
        self.features = Features(features(labels) | others)

    def outcomes(self) -> _Outcomes:
        options = self._options
        pairs = (row.outcome for row in self._reader if isinstance(row.outcome, Pair))
        generated = generate(
            # A row made from one row of a contrast set is not in that set.
            (replace(self._folded(pair), set_id=None) for pair in pairs),
            self.transforms,
            seed=options.seed,
            workers=options.workers,
            title="Transforming",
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
                yield from (
                    (row, name, self._folded(n) if isinstance(n, Pair) else n) for n in made
                )

    def _folded(self, pair: Pair) -> Pair:
        return pair.two_way() if self._two_way else pair


class _Documents:
    def __init__(self, options: AugmentOptions) -> None:
        chosen = chosen_transforms(
            SET_CONFIGS if options.transforms is None else options.transforms
        )
        if options.keep_originals or any(each.name in DEFAULT_TRANSFORMS for each in chosen):
            raise UsageError(
                f"documents have no labelled rows to keep or rewrite: they take "
                f"{' and '.join(SET_CONFIGS)}, without --keep-originals"
            )
        documents = read_documents(options.documents, options.options, split=options.split)
        self._sets = DocumentSets(
            documents, chosen, seed=options.seed, workers=options.workers, limit=options.limit
        )
        self.transforms = chosen
        self.features = Features(features(TWO_WAY) | {DOCUMENT: Value("string")})

    @property
    def count(self) -> int:
        return self._sets.sentences_read

    def outcomes(self) -> _Outcomes:
        for pair, name, new in self._sets.outcomes():
            row = UserRow(pair.id, pair.premise, pair.hypothesis, pair, {DOCUMENT: pair.source_id})
            yield row, name, new.two_way() if isinstance(new, Pair) else new
