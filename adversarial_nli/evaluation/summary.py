"""Turn scored rows into figures: for the whole set, for each tag, and under shuffled premises."""

import math
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from adversarial_nli.evaluation.metrics import OUTCOME, Outcomes, Tally, codes
from adversarial_nli.evaluation.results import Columns, ConfigResult, ScoredRow, in_columns, in_rows
from adversarial_nli.evaluation.shortcuts import SetLedger
from adversarial_nli.schema import TWO_WAY, Label

# A view is the rows that one set of figures covers. Each tag is one, beside these;
# under shuffled premises, a tag's view has the negative of its number.
_ALL, _SHUFFLED = 0, 1
_SEEN = 1 << 30  # is added to the views of a row that the model was trained on
_RECORD = np.dtype([("view", "i4"), ("bucket", "u1"), ("outcome", OUTCOME)])
_BUCKETS = 255
_RECORDS_AT_ONCE = 100_000


def summarise(
    rows: Iterable[ScoredRow],
    labels: tuple[Label, ...],
    *,
    file: str | None,
    digest: str,
    n_dropped: int,
) -> ConfigResult:
    """Every figure for one set of rows, which were scored over `labels`. It reads them once."""
    return summarise_columns(
        in_columns(rows), labels, file=file, digest=digest, n_dropped=n_dropped
    )


def summarise_columns(
    blocks: Iterable[Columns],
    labels: tuple[Label, ...],
    *,
    file: str | None,
    digest: str,
    n_dropped: int,
) -> ConfigResult:
    """`summarise`, for rows that come a block at a time. Their outcomes wait on disk."""
    views, n_cut, n_chunked, n_seen = _Views(), 0, 0, 0
    with tempfile.TemporaryFile() as spool:
        for block in blocks:
            spool.writelines(records.tobytes() for records in views.records(block))
            n_cut += sum(block["cut"])
            n_chunked += sum(len(block[f]) - block[f].count(None) for f in ("evidence", "chunk"))
            n_seen += sum(block["seen"])
        spool.flush()
        tallies = _tallies(np.memmap(spool, _RECORD, "r"))
    figures = {view: views.sets.compared(view, tally.figures()) for view, tally in tallies.items()}
    confusion = tallies[_ALL if _ALL in tallies else _SEEN + _ALL].confusion(labels)
    if _ALL not in figures:  # every row is seen
        figures = {view - _SEEN: own for view, own in figures.items()}
    tags = sorted(views.tags.items())
    return ConfigResult(
        **vars(figures[_ALL]),
        confusion=confusion,
        file=file,
        digest=digest,
        two_way=labels == TWO_WAY,
        labels=labels,
        slices={tag: figures[view] for tag, view in tags if view in figures},
        shuffled=figures.get(_SHUFFLED),
        shuffled_slices={tag: figures[-view] for tag, view in tags if -view in figures},
        n_cut=n_cut,
        n_chunked=n_chunked,
        n_dropped=n_dropped,
        n_seen=n_seen,
        seen=figures.get(_SEEN + _ALL),
    )


class _Views:
    """Gives each row a record for each view that it is in."""

    def __init__(self) -> None:
        self.tags: dict[str, int] = defaultdict(count(_SHUFFLED + 1).__next__)
        self.sets = SetLedger()

    def records(self, block: Columns) -> Iterator[Outcomes]:
        rows = np.zeros(len(block["id"]), _RECORD)
        outcomes, groups = rows["outcome"], block["group_id"]
        if any(sets := block["set_id"]):
            groups = list(self._groups(block))
            outcomes["set"] = [hash(name or 0) for name in sets]
        outcomes["group"] = list(map(hash, groups))
        rows["bucket"] = outcomes["group"] % _BUCKETS
        rows["view"] = np.multiply(block["seen"], _SEEN)
        outcomes["gold"] = codes(block["label"])
        outcomes["twin_gold"] = codes(block["contrast_label"])
        yield (own := _answered(rows, block, _ALL, ""))
        if tagged := [(n, self.tags[t]) for n, tags in enumerate(block["tags"]) for t in {*tags}]:
            numbers, views = np.array(tagged).T
            slices = own[numbers]
            slices["view"] += views - _ALL
            yield slices
        if any(shuffled := list(map(bool, block["shuffled_premise"]))):
            yield (others := _answered(rows, block, _SHUFFLED, "shuffled_"))[shuffled]
            if tagged:
                slices = others[numbers]
                slices["view"] += -views - _SHUFFLED
                yield slices[np.array(shuffled)[numbers]]

    def _groups(self, block: Columns) -> Iterator[str]:
        """Enter the rows of sets. A set is resampled whole, in the group of its first row."""
        for row in in_rows([block]):
            if row.set_id:
                views = (_ALL, *map(self.tags.__getitem__, row.tags))
                yield self.sets.add(row, {view + row.seen * _SEEN for view in views})
            else:
                yield row.group_id


def _answered(rows: Outcomes, block: Columns, view: int, prefix: str) -> Outcomes:
    records = rows.copy()
    records["view"] += view
    outcomes, yes = records["outcome"], Label.ENTAILMENT
    outcomes["said"] = codes(block[f"{prefix}prediction"])
    outcomes["twin_said"] = codes(block[f"{prefix}contrast_prediction"])
    outcomes["support"] = [p[yes] if p else math.nan for p in block[f"{prefix}probabilities"]]
    return records


def _tallies(records: Outcomes) -> dict[int, Tally]:
    """Count a share of the groups at a time, so that memory does not grow with the rows."""
    tallies: dict[int, Tally] = defaultdict(Tally)
    shares = min(math.ceil(len(records) / _RECORDS_AT_ONCE), _BUCKETS)
    for share in range(shares):
        part = records[records["bucket"] % shares == share]
        part = part[part["view"].argsort(kind="stable")]
        views, starts = np.unique(part["view"], return_index=True)
        for view, rows in zip(views.tolist(), np.split(part["outcome"], starts)[1:], strict=True):
            tallies[view].add(rows)
    return tallies
