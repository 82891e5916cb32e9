"""The words that are too common to tell one text from another."""

from pathlib import Path

STOP_WORDS = frozenset(Path(__file__).with_name("stop_words.txt").read_text().splitlines()[1:])
