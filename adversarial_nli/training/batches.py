"""Shuffle an epoch into batches of like length, and share a batch among processes."""

import numpy as np
from numpy.typing import NDArray

from adversarial_nli.runtime.hashing import stable_hash

Rows = NDArray[np.intp]

STRIP = 10  # batches of like first length, among which the second length is sorted
POOL = 10 * STRIP  # batches sorted together: more would pad less, and mix less


def epoch_batches(lengths: NDArray[np.int_], size: int, *, seed: int, epoch: int) -> list[Rows]:
    """Every row once, in an order that only the arguments decide. At most one batch is short.

    `lengths` has a column for each sequence that is padded on its own: one or two.
    """
    random = np.random.default_rng(int(stable_hash(seed, "epoch", epoch), 16))

    def cut(rows: Rows, length: int) -> list[Rows]:
        return [rows[start : start + length] for start in range(0, len(rows), length)]

    def sort(rows: Rows, column: int) -> Rows:
        return rows[np.argsort(lengths[rows, column], kind="stable")]

    batches = [
        batch
        for pool in cut(random.permutation(len(lengths)), POOL * size)
        for strip in cut(sort(pool, 0), STRIP * size)
        for batch in cut(sort(strip, -1), size)
    ]
    return [batches[index] for index in random.permutation(len(batches))]


def micro_batches(batch: Rows, *, rank: int, processes: int, most: int | None) -> list[Rows]:
    """One process's forward passes for a batch. With no rows left for it, one empty pass."""
    share = batch[rank::processes]
    return np.array_split(share, max(1, -(-len(share) // most)) if most else 1)
