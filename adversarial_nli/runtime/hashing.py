"""Hashes that are the same in every process, for ids, cache keys and per-row randomness."""

import hashlib
import json
from random import Random

_to_json = json.JSONEncoder(sort_keys=True).encode


def stable_hash(*parts: object) -> str:
    """Sixteen hex digits that depend only on the JSON form of `parts`."""
    return hashlib.blake2b(_to_json(parts).encode(), digest_size=8).hexdigest()


def stable_random(*parts: object) -> Random:
    """A generator seeded by `parts`, so that worker count and row order never change a draw."""
    return Random(int(stable_hash(*parts), 16))
