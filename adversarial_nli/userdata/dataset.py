"""A user's own data as a `Dataset` in our schema."""

from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
import pyarrow.compute as pc
from datasets import Dataset, Features, Value

from adversarial_nli.runtime.scratch import scratch_table
from adversarial_nli.runtime.workers import batches
from adversarial_nli.schema import THREE_WAY, TWO_WAY, Label, Pair, features
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.pairs import PairReader
from adversarial_nli.userdata.rows import open_rows
from adversarial_nli.userdata.values import BATCH

_LABEL_COLUMNS = ("label", "contrast_label")


@dataclass(frozen=True)
class UserData:
    """The usable rows, a name for their results, and the count of other rows by reason."""

    name: str
    dataset: Dataset
    dropped: dict[str, int]


def read_dataset(
    data: str | Path | Dataset,
    *,
    split: str | None = None,
    options: ReadOptions = ReadOptions(),
) -> UserData:
    """Read a file, a dataset folder, a Hub id or a `Dataset`. A file ignores `split`.

    The labels are two-way if any row is `not_entailment`, and three-way otherwise.
    """
    rows = open_rows(data, split, options)
    reader = PairReader(rows, options)
    named = Features({**features(), **dict.fromkeys(_LABEL_COLUMNS, Value("string"))}).arrow_schema
    pairs = (row.outcome.to_row() for row in reader if isinstance(row.outcome, Pair))
    parts = (pa.RecordBatch.from_pylist(batch, named) for batch in batches(pairs, BATCH))
    table = scratch_table(parts, named)
    totals = reader.totals()

    labels = TWO_WAY if totals.two_way else THREE_WAY
    # Two-way data has one class for all that is not entailed.
    codes = pa.array([labels.index(label) if label in labels else 1 for label in Label])
    names = pa.array([label.value for label in Label])
    schema = features(labels).arrow_schema

    def coded(batch: pa.RecordBatch) -> pa.RecordBatch:
        columns = {name: batch[name] for name in schema.names}
        columns |= {name: codes.take(pc.index_in(batch[name], names)) for name in _LABEL_COLUMNS}
        return pa.record_batch(columns, schema=schema)

    # Given no fingerprint, datasets would copy the whole table to make one.
    dataset = Dataset(
        scratch_table(map(coded, table.to_batches()), schema), fingerprint=uuid4().hex
    )
    return UserData(rows.name, dataset, totals.dropped)
