"""Tune the garbage collector of a process that is ours alone."""

import gc


def seek_garbage_rarely() -> None:
    """At Python's own thresholds, importing torch and transformers spends a second on it."""
    gc.set_threshold(10_000, 30)
