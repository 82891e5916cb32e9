"""Apply transforms to a user's pairs a shard at a time, keeping what must be remembered on disk."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from tqdm.auto import tqdm

from adversarial_nli.dataset.conflicts import pair_key
from adversarial_nli.hashing import stable_hash
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import TWO_WAY, Label, Pair, Skip
from adversarial_nli.sources.user_pairs import Survey, UserRow
from adversarial_nli.sources.user_values import batches
from adversarial_nli.storage import cache_root
from adversarial_nli.transforms.table import apply_transform

Outcomes = dict[str, Pair | Skip]  # by transform


@dataclass
class Yield:
    """How many rows one transform made, and how many pairs it skipped for each reason."""

    rows: int = 0
    skips: Counter[str] = field(default_factory=Counter)


def transformed(
    rows: Iterable[UserRow], survey: Survey, transforms: Sequence[str], seed: int
) -> Iterator[tuple[UserRow, Outcomes]]:
    """Each row with what each transform made of it.

    Nothing is yielded until every row is done, because the last row may contradict the first.
    """
    total = survey.kept + sum(survey.dropped.values())
    tools = Tools(cache=cache_root())  # the transforms share one parse, and a rerun repeats none
    with closing(sqlite3.connect("")) as store:  # unnamed: a temporary file
        store.executescript(
            """
            CREATE TABLE shards (shard);
            CREATE TABLE labels (pair, label, PRIMARY KEY (pair, label)) WITHOUT ROWID;
            CREATE TABLE written (pair PRIMARY KEY) WITHOUT ROWID;
            CREATE TABLE ids (id PRIMARY KEY) WITHOUT ROWID;
            """
        )
        with tqdm(desc="Transforming", total=total, unit=" rows", disable=None) as progress:
            for shard in batches(rows):
                done = _transform(shard, transforms, tools, seed, survey.two_way)
                _remember(store, done)
                progress.update(len(shard))
        for (blob,) in store.execute("SELECT shard FROM shards ORDER BY rowid"):
            for row, outcomes in pickle.loads(blob):
                yield row, {name: _checked(store, made) for name, made in outcomes.items()}


def _transform(
    shard: list[UserRow], transforms: Sequence[str], tools: Tools, seed: int, two_way: bool
) -> list[tuple[UserRow, Outcomes]]:
    pairs = [row.outcome for row in shard if isinstance(row.outcome, Pair)]
    made = {name: iter(apply_transform(name, pairs, tools, seed=seed)) for name in transforms}
    done: list[tuple[UserRow, Outcomes]] = []
    for row in shard:
        if isinstance(row.outcome, Skip):
            done.append((row, dict.fromkeys(transforms, row.outcome)))
            continue
        outcomes = {name: next(made[name]) for name in transforms}
        for name, new in outcomes.items():
            if isinstance(new, Pair):
                tags = tuple(dict.fromkeys((name, *new.tags, *row.outcome.tags)))
                outcomes[name] = replace(_two_way(new) if two_way else new, tags=tags)
        done.append((replace(row, outcome=_two_way(row.outcome)) if two_way else row, outcomes))
    return done


def _two_way(pair: Pair) -> Pair:
    def merged(label: Label) -> Label:
        return label if label in TWO_WAY else Label.NOT_ENTAILMENT

    twin = pair.contrast_label and merged(pair.contrast_label)
    return replace(pair, label=merged(pair.label), contrast_label=twin)


def _remember(store: sqlite3.Connection, done: list[tuple[UserRow, Outcomes]]) -> None:
    store.execute("INSERT INTO shards VALUES (?)", (pickle.dumps(done),))
    for row, outcomes in done:
        store.execute("INSERT INTO ids VALUES (?)", (row.id,))
        if isinstance(row.outcome, Pair):
            store.execute("INSERT OR IGNORE INTO written VALUES (?)", (_key(row.outcome),))
        for pair in (row.outcome, *outcomes.values()):
            if isinstance(pair, Pair):
                store.execute("INSERT OR IGNORE INTO labels VALUES (?, ?)", _labelled(pair))


def _checked(store: sqlite3.Connection, made: Pair | Skip) -> Pair | Skip:
    """The new row, unless another row gives its pair another label, or has its pair or its id."""
    if isinstance(made, Skip):
        return made
    key, label = _labelled(made)
    if store.execute("SELECT 1 FROM labels WHERE pair = ? AND label != ?", (key, label)).fetchone():
        return Skip("conflicting_label")
    if not store.execute("INSERT OR IGNORE INTO written VALUES (?)", (key,)).rowcount:
        return Skip("duplicate")
    if store.execute("SELECT 1 FROM ids WHERE id = ?", (made.id,)).fetchone():
        return Skip("id_taken")
    return made


def _key(pair: Pair) -> str:
    return stable_hash(pair_key(pair))


def _labelled(pair: Pair) -> tuple[str, str]:
    return _key(pair), pair.label.value
