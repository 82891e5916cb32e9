"""A user's own data as a `Dataset` in our schema."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from uuid import uuid4

import pyarrow as pa
from datasets import Dataset, Features, List, Value

from adversarial_nli.runtime.scratch import scratch_table
from adversarial_nli.runtime.workers import batches
from adversarial_nli.schema import CLAIMS, THREE_WAY, TWO_WAY, Label, Pair, features
from adversarial_nli.userdata.claims import claims_of
from adversarial_nli.userdata.columns import DOCUMENT, ORIGIN
from adversarial_nli.userdata.in_memory import BATCH
from adversarial_nli.userdata.options import ReadOptions
from adversarial_nli.userdata.pairs import PairReader
from adversarial_nli.userdata.row_blocks import RowBlock, UserRow
from adversarial_nli.userdata.rows import Data, open_rows
from adversarial_nli.userdata.values import Row, to_text


@dataclass(frozen=True)
class UserData:
    """The usable rows, a name for their results, and the count of other rows by reason.

    `notes` have been logged, and are worth keeping with the results.
    """

    name: str
    dataset: Dataset
    dropped: dict[str, int]
    notes: list[str]


def read_dataset(
    data: Data,
    *,
    split: str | None = None,
    options: ReadOptions = ReadOptions(),
    slice_by: str | Sequence[str] = (),
) -> UserData:
    """Read one set of pairs. A file ignores `split`.

    The labels are two-way if any row is `not_entailment`, and three-way otherwise. Of the data's
    other columns only `document`, with its `location`, is kept. Each column in `slice_by` gives a
    tag, `column=value`. A log's rows also get their answer's `claims`.
    """
    rows = open_rows(data, split, options)
    reader = PairReader(rows, options, slice_by=slice_by, keep=set(ORIGIN))
    labels = TWO_WAY if reader.totals.two_way else THREE_WAY
    claims = None
    if reader.is_log or options.split_answers:
        claims = partial(claims_of, whole=options.split_answers is False)
    documents = DOCUMENT in reader.other_columns
    dataset = _dataset(reader.blocks, labels, documents, claims)
    return UserData(rows.name, dataset, reader.totals.dropped, reader.totals.notes)


def pairs_dataset(
    pairs: Iterable[tuple[Pair, Row]], labels: tuple[Label, ...], *, documents: bool
) -> Dataset:
    """Pairs, each given with its other columns, of which only those of `ORIGIN` may be kept."""
    rows = (UserRow(pair.id, pair.premise, pair.hypothesis, pair, others) for pair, others in pairs)
    return _dataset(map(RowBlock.of, batches(rows, BATCH)), labels, documents, None)


def _dataset(
    blocks: Iterable[RowBlock],
    labels: tuple[Label, ...],
    documents: bool,
    claims: Callable[[str], list[str]] | None,
) -> Dataset:
    # Two-way data has one class for all that is not entailed.
    codes = {label.value: labels.index(label) if label in labels else 1 for label in Label}
    kept = dict.fromkeys(ORIGIN, Value("string")) if documents else {}
    kept |= {CLAIMS: List(Value("string"))} if claims else {}
    schema = Features(features(labels) | kept).arrow_schema

    def coded(block: RowBlock) -> pa.RecordBatch:
        columns = dict(block.pairs)
        for name in "label", "contrast_label":
            columns[name] = list(map(codes.get, columns[name]))
        for name in ORIGIN if documents else ():
            columns[name] = [to_text(others.get(name)) or None for others in block.others]
        if claims:
            columns[CLAIMS] = list(map(claims, columns["hypothesis"]))
        return pa.RecordBatch.from_pydict(columns, schema)

    parts = (coded(block) for block in blocks if block.others)
    # Given no fingerprint, datasets would copy the whole table to make one.
    return Dataset(scratch_table(parts, schema), fingerprint=uuid4().hex)
