"""The lexicon's tables, as the entries that have each feature. A table's header defines them."""

from pathlib import Path


def _table(name: str) -> dict[str, frozenset[str]]:
    entries: dict[str, set[str]] = {}
    for line in Path(__file__).with_name(f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            entry, features = line.split("\t")
            for feature in features.split():
                entries.setdefault(feature, set()).add(entry)
    return {feature: frozenset(words) for feature, words in entries.items()}


NOUNS = _table("nouns")
VERBS = _table("verbs")
FUNCTION_WORDS = _table("function_words")
NAMES = _table("names")
NAME_CUES = _table("name_cues")
LOGIC = _table("logic")
PLACES = _table("places")
