"""Shuffle an epoch into batches of like length, and share a batch among processes."""

import numpy as np
from numpy.typing import NDArray

from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import SET_SIZE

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


def paired(halves: Rows, lengths: NDArray[np.int_]) -> Rows:
    """Half sets of like length, two by two. Of an odd number, the longest is left out."""
    order = np.argsort(lengths[halves].max(axis=(1, 2)), kind="stable")
    return halves[order[: len(order) // 2 * 2]].reshape(-1, SET_SIZE)


def whole_set_batches(
    lengths: NDArray[np.int_], sets: Rows, size: int, *, seed: int, epoch: int
) -> list[Rows]:
    """As `epoch_batches`, but the four rows of each of `sets` share a batch, if `size` allows.

    All that such rows have in common then cancels in the gradient, and their order remains.
    """
    if not len(sets) or size % SET_SIZE:
        return epoch_batches(lengths, size, seed=seed, epoch=epoch)
    others = np.setdiff1d(np.arange(len(lengths)), sets)
    bundles = [others[b] for b in epoch_batches(lengths[others], SET_SIZE, seed=seed, epoch=epoch)]
    fours = np.vstack([sets, *(bundle for bundle in bundles if len(bundle) == SET_SIZE)])
    chosen = epoch_batches(lengths[fours].max(axis=1), size // SET_SIZE, seed=seed, epoch=epoch)
    batches = [fours[batch].ravel() for batch in chosen]
    short = [rows for rows in batches if len(rows) < size]
    short += [rows for rows in bundles if len(rows) < SET_SIZE]
    full = [rows for rows in batches if len(rows) == size]
    return [*full, np.concatenate(short)] if short else full


def micro_batches(batch: Rows, *, rank: int, processes: int, most: int | None) -> list[Rows]:
    """One process's forward passes for a batch. With no rows left for it, one empty pass."""
    share = batch[rank::processes]
    return np.array_split(share, max(1, -(-len(share) // most)) if most else 1)
