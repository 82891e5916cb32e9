"""Make adversarial rows from a user's own pairs, keeping their other columns."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from datasets import Features, Value

from adversarial_nli.generation.generate import generate
from adversarial_nli.generation.options import AugmentOptions
from adversarial_nli.schema import SET_CONFIGS, THREE_WAY, TWO_WAY, Pair, Skip, features
from adversarial_nli.transforms.table import chosen_transforms
from adversarial_nli.userdata.output import row_writer
from adversarial_nli.userdata.pairs import PairReader, UserRow
from adversarial_nli.userdata.rows import open_rows
from adversarial_nli.userdata.values import Row, column_types

_SKIPPED_COLUMNS = ("transform", "id", "premise", "hypothesis", "label", "reason")


class Augmentation:
    """Reads and checks the whole of the data before any slow work; then streams the new rows."""

    def __init__(self, options: AugmentOptions) -> None:
        self._options = options
        self._transforms = chosen_transforms(options.transforms)
        self._made: Counter[str] = Counter()
        self._skips: dict[str, Counter[str]] = {each.name: Counter() for each in self._transforms}
        rows = open_rows(options.data, options.split, options.options)
        makes_sets = any(each.name in SET_CONFIGS for each in self._transforms)
        self._reader = PairReader(rows, options.options, makes_sets=makes_sets)
        self._totals = self._reader.totals
        others = column_types((row.others for row in self._inputs()), rows.features)
        self.features = Features(features(TWO_WAY if self._totals.two_way else THREE_WAY) | others)

    def rows(self, *, skipped: Path | None = None) -> Iterator[Row]:
        """The output in the input's order. `skipped` is a file for each skip and its reason."""
        options = self._options
        pairs = (row.outcome for row in self._inputs() if isinstance(row.outcome, Pair))
        generated = generate(
            # A row made from one row of a contrast set is not in that set.
            (replace(self._folded(pair), set_id=None) for pair in pairs),
            self._transforms,
            seed=options.seed,
            workers=options.workers,
            title="Transforming",
            unlike_inputs=True,
        )
        columns = Features(dict.fromkeys(_SKIPPED_COLUMNS, Value("string")))
        with row_writer(skipped, columns) if skipped else nullcontext() as write_skip:
            for row in self._inputs():
                source = self._folded(row.outcome) if isinstance(row.outcome, Pair) else None
                if source and options.keep_originals:
                    yield source.to_row() | row.others
                made = next(generated) if source else {name: [row.outcome] for name in self._skips}
                for name, new in ((key, each) for key in made for each in made[key]):
                    if isinstance(new, Skip):
                        self._skips[name][new.reason] += 1
                        label = source and source.label.value
                        cells = (name, row.id, row.premise, row.hypothesis, label, new.reason)
                        if write_skip:
                            write_skip(dict(zip(_SKIPPED_COLUMNS, cells, strict=True)))
                    elif source:
                        self._made[name] += 1
                        tags = tuple(dict.fromkeys((name, *new.tags, *source.tags)))
                        yield self._folded(replace(new, tags=tags)).to_row() | row.others

    def summary(self) -> str:
        """Each transform's yield and its skips by reason, once `rows` has run to its end."""
        total, lines = self._totals.kept + sum(self._totals.dropped.values()), []
        for name, skips in self._skips.items():
            made = self._made[name]
            lines.append(f"{name}: {made:,} made from {total:,} ({made / total:.1%})")
            lines += [f"{count:>11,}  {reason}" for reason, count in skips.most_common()]
        return "\n".join(lines)

    def _inputs(self) -> Iterator[UserRow]:
        return iter(self._reader)

    def _folded(self, pair: Pair) -> Pair:
        return pair.two_way() if self._totals.two_way else pair
