"""The values of a user's rows as JSON, as text and as typed Arrow columns."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa
from datasets import ClassLabel, Dataset, Features

from adversarial_nli.runtime.workers import batches
from adversarial_nli.userdata.in_memory import BATCH

Row = dict[str, Any]


def to_json(value: object) -> str:
    """Strict JSON: a date becomes text, and NaN null."""
    return json.dumps(_finite(value), ensure_ascii=False, default=str)


def to_text(value: object) -> str | None:
    """A value for a column of text: lists and objects as JSON."""
    if (value := _finite(value)) is None:
        return None
    return to_json(value) if isinstance(value, list | dict | bool) else str(value)


def to_table(rows: Sequence[Row], features: Features) -> pa.Table:
    """The rows as typed columns, with label names turned into their numbers."""
    schema = features.arrow_schema
    columns = {}
    for name, feature in features.items():
        values = [row.get(name) for row in rows]
        if isinstance(feature, ClassLabel):
            values = [feature.str2int(v) if isinstance(v, str) else v for v in values]
        elif schema.field(name).type == pa.string():
            values = [to_text(value) for value in values]
        columns[name] = values
    return pa.table(columns, schema)


def to_dataset(rows: Iterable[Row], features: Features) -> Dataset:
    tables = [to_table(batch, features) for batch in batches(rows, BATCH)]
    return Dataset(pa.concat_tables(tables or [to_table([], features)]))


def column_types(rows: Iterable[Row], stated: dict[str, Any]) -> dict[str, Any]:
    """The feature of each column: as `stated`, or one that fits all its values, or else text."""
    types: dict[str, pa.DataType] = {}
    for batch in batches(rows, BATCH):
        for name in dict.fromkeys(name for row in batch for name in row):
            values = [] if name in stated else [row.get(name) for row in batch]
            types[name] = _widened(types.get(name, pa.null()), values)
    inferred = Features.from_arrow_schema(pa.schema(types))
    return {name: stated.get(name, feature) for name, feature in inferred.items()}


def _widened(known: pa.DataType, values: list[object]) -> pa.DataType:
    try:
        schemas = [pa.schema({"": kind}) for kind in (known, pa.array(values).type)]
        kind = pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError):
        return pa.string()
    return pa.string() if "struct<>" in str(kind) else kind  # Parquet cannot store {}


def _finite(value: object) -> object:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
